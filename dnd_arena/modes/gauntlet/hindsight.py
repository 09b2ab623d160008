"""Works out what each reward, ware and foe of a finished run was worth, taken or not."""

from collections.abc import Generator, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from dnd_arena.modes.gauntlet.review import RunSteps
from dnd_arena.modes.gauntlet.rules.actions import Buy, Challenge, Learn, TakeTrophy
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.solver.solutions import solution_in_steps

Kind = Literal["talent", "trophy", "ware", "foe"]


class JudgedOffer(NamedTuple):
    """One choice between bouts, with the worth of each option."""

    bout: int  # the number of the bout that followed the choice
    kind: Kind
    taken: str
    # For each option, the hit points that the foe would cost or the perk would save at the boss.
    worth: dict[str, float]
    boss: str


def offers_in_steps(steps: RunSteps) -> Iterator[tuple[JudgedOffer, ...] | None]:
    """Judges the choices between bouts. Yields None to pause, or the choices judged so far.

    A run of the first rules has none: it was shown a forecast with each.
    """
    known: dict[tuple[Fighter, Foe], float] = {}

    def wounds(gladiator: Gladiator, foe: Foe) -> Generator[None, None, float]:
        bout = fighter, _ = gladiator.fighter(), foe
        if bout not in known:
            solving = solution_in_steps(fighter, foe, fighter.max_hp, "wounds")
            while (solution := next(solving)) is None:
                yield None
            known[bout] = -solution.start_value(fighter.max_hp)
        return known[bout]

    judged: tuple[JudgedOffer, ...] = ()
    yield judged
    for before, step in pairwise(steps):
        state, gladiator = before.state, before.state.gladiator
        if not (gladiator.round and state.boss and (offer := _offer(state, step.action))):
            continue
        kind, taken, options = offer
        worth = {}
        for option in options:
            if isinstance(option, Foe):
                worth[option.name] = yield from wounds(gladiator, option)
            else:
                without = yield from wounds(gladiator, state.boss)
                worth[option.name] = without - (
                    yield from wounds(gladiator.given(option), state.boss)
                )
        judged += (JudgedOffer(state.number, kind, taken, worth, state.boss.name),)
        yield judged


def _offer(state: State, action: object) -> tuple[Kind, str, Sequence[Perk | Foe]] | None:
    """Returns the kind of choice, the name taken and all that was on offer, if it was a choice."""
    match action:
        case Learn(name):
            return "talent", name, state.talents
        case TakeTrophy(name):
            return "trophy", name, state.trophies
        case Buy(name):
            return "ware", name, [ware for ware in state.stock if ware.price <= state.gold]
        case Challenge(name) if len(state.offers) > 1:
            return "foe", name, state.offers
    return None
