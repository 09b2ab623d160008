"""The latest turns in a line each, so that the other side's round can be read at a glance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from dnd_arena.core.grid import square_name
from dnd_arena.core.text import Role, Span, Text, damage_role, plural
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.narration import FATES, narrate, unit_names
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.stats import Stat


@dataclass
class _Attacks:
    """One turn's attacks on one target."""

    made: int = 0
    damage: Counter[Stat] = field(default_factory=Counter)


def recap(setup: Setup, happened: Sequence[Event], viewer: int, whole_round: bool) -> list[Text]:
    """The turns before the one in progress, back to the same team's last turn.

    With `whole_round`, they go back to the same character's last turn, and include it.
    """
    starts = [(at, e.unit) for at, e in enumerate(happened) if isinstance(e, events.TurnBegan)]
    seats = [seat for seat, _ in setup.lineup]
    (end, active), lines = starts[-1], list[Text]()
    for start, unit in reversed(starts[:-1]):
        if not whole_round and seats[unit] == seats[active]:
            break
        lines[:0] = _turn_lines(setup, unit, happened[start + 1 : end], viewer)
        if unit == active:
            break
        end = start
    return lines


def _turn_lines(setup: Setup, unit: int, happened: Sequence[Event], viewer: int) -> list[Text]:
    names = unit_names(setup)
    role = damage_role(setup.lineup[unit][0], viewer)
    parts = [*_moves(happened), *_attacks(happened, names, role), *_others(happened, names)]
    counted = [event for event in happened if isinstance(event, events.ZoneCounted)]
    scores = [text for entry in narrate(setup, counted, viewer) for text in entry.lines]
    return [(names[unit], " ", joined(parts or ["waits"], "; "), "."), *scores]


def _moves(happened: Sequence[Event]) -> list[Text]:
    ends = [event.path[-1] for event in happened if isinstance(event, events.Moved)]
    return [f"moves to {square_name(square)}" for square in ends[-1:]]


def _attacks(happened: Sequence[Event], names: Sequence[Span], role: Role) -> Iterator[Text]:
    on: dict[int, _Attacks] = {}
    for event in happened:
        if isinstance(event, events.Attacked):
            on.setdefault(event.target, _Attacks()).made += 1
        elif isinstance(event, events.Damaged) and event.damage:
            on[event.unit].damage[event.stat] += event.damage
    for target, attacks in on.items():
        harm = [role(f"{amount} {stat.label}") for stat, amount in attacks.damage.items()]
        times = f" {attacks.made} times" if attacks.made > 1 else ""
        yield "attacks ", names[target], f"{times}: ", joined(harm or ["no damage"], ", ")


def _others(happened: Sequence[Event], names: Sequence[Span]) -> Iterator[Text]:
    for event in happened:
        match event:
            case events.WentOut(unit, fate):
                yield names[unit], " ", Role.CRITICAL(FATES[fate])
            case events.Healed(_, target):
                yield "heals ", names[target]
            case events.Boosted(_, target, trait):
                yield "casts ", Role.MAGIC(trait.name), " on ", names[target]
            case events.WeaponThrown():
                yield "throws a weapon"
            case events.Swapped():
                yield "swaps weapons"
            case events.Reloaded():
                yield "reloads"
            case events.StanceTaken(_, pips):
                yield f"keeps {plural(pips, 'pip')}"
