"""A toy rule set with decisions: walk one square or roll a d6, and be first to square 20."""

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.ruleset import Decision, Outcome, Ruleset, Tagged, Value


class Track(Value, frozen=True):
    length: int


class Walk(Tagged, frozen=True, tag="walk"):
    """Keeps the turn."""


class Roll(Tagged, frozen=True, tag="roll"):
    """Passes the turn."""


class Fly(Tagged, frozen=True, tag="fly"):
    """Never legal."""


class Moved(Tagged, frozen=True, tag="moved"):
    squares: int


class Race(Value, frozen=True):
    left: tuple[int, int]
    seat: int


def _status(race):
    if min(race.left) <= 0:
        return Outcome(int(race.left[1] <= 0), "arrived")
    return Decision(race.seat, (Walk(), Roll()))


def _apply(race, action, dice):
    squares = dice.roll(6) if action == Roll() else 1
    left = tuple(far - squares * (seat == race.seat) for seat, far in enumerate(race.left))
    return Race(left, race.seat ^ (action == Roll())), [Moved(squares)]


RULES = Ruleset(
    name="race",
    version=1,
    setup_type=Track,
    action_types=(Walk, Roll, Fly),
    event_types=(Moved,),
    start=lambda track, dice: (Race((track.length, track.length), 0), []),
    status=_status,
    apply=_apply,
)


def race(*actions, length=20, seed="race"):
    return Match(RULES, Track(length), Seed.of(seed)).play_back(actions)


def find_race(name, version):
    return RULES
