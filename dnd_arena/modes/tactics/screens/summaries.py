"""Summaries of what has happened: the last round in a few lines, and the result of a game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dnd_arena.core.grid import square_name
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text, damage_role, plural
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.narration import FATES, narrate, unit_names
from dnd_arena.modes.tactics.rules.ruleset import KNOCK_OUT, LEADER_OUT, ZONE_HELD
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Stat
from dnd_arena.modes.tactics.screens.labels import FATE_LABELS, player_name
from dnd_arena.ui.widgets import Column, GridOrPlain, Lines, Panel, Table, Widget

RESULT_WIDTH = 72


def recap(setup: Setup, happened: Sequence[Event], viewer: int, whole_round: bool) -> list[Text]:
    """Sum up in a line each the turns since the active character's team last acted.

    With `whole_round`, go back to that character's own last turn, and include it.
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
    ends = [square_name(event.path[-1]) for event in happened if isinstance(event, events.Moved)]
    moves = [f"moves to {ends[-1]}"] if ends else []
    parts = [*moves, *_attack_phrases(happened, names, role), *_other_phrases(happened, names)]
    counted = [event for event in happened if isinstance(event, events.ZoneCounted)]
    scores = [text for entry in narrate(setup, counted, viewer) for text in entry.lines]
    return [(names[unit], " ", joined(parts or ["waits"], "; "), "."), *scores]


def _attack_phrases(happened: Sequence[Event], names: Sequence[Span], role: Role) -> Iterator[Text]:
    made = Counter(event.target for event in happened if isinstance(event, events.Attacked))
    for target, count in made.items():
        damage = Counter[Stat]()
        for event in happened:
            if isinstance(event, events.Damaged) and event.unit == target and event.damage:
                damage[event.stat] += event.damage
        harm = [role(f"{amount} {stat.label}") for stat, amount in damage.items()]
        times = f" {count} times" if count > 1 else ""
        yield "attacks ", names[target], f"{times}: ", joined(harm or ["no damage"], ", ")


def _other_phrases(happened: Sequence[Event], names: Sequence[Span]) -> Iterator[Text]:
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


def headline(setup: Setup, outcome: Outcome, seat: int | None) -> Text:
    """Say who won. `seat` is that of the one player at this keyboard, if there is just one."""
    if outcome.winner is None:
        return Role.TITLE("A draw")
    if seat is None:
        return player_name(setup, outcome.winner), Role.TITLE(" wins")
    return Role.GOOD("You win!") if seat == outcome.winner else Role.BAD("You lose")


def how_it_ended(setup: Setup, state: State, outcome: Outcome) -> str:
    when = f"in round {state.round}"
    if outcome.winner is None:
        return f"Nobody had won after round {state.round}."
    loser = 1 - outcome.winner
    if outcome.reason == ZONE_HELD:
        return f"The zone was held, {max(state.score)} points to {min(state.score)}, {when}."
    if outcome.reason == LEADER_OUT:
        return f"{state.units[state.leaders[loser]].character.name}, the leader, fell {when}."
    if outcome.reason == KNOCK_OUT:
        return f"The last team standing, {when}."
    conceded = "resigned" if outcome.reason == "resigned" else f"forfeited ({outcome.reason})"
    return f"{setup.players[loser]} {conceded} {when}."


def result_panel(
    setup: Setup, state: State, outcome: Outcome, happened: Iterable[Event], seat: int | None
) -> Widget:
    totals = _totals_by_character(happened)
    best = max(totals[number]["dealt"] for number in range(len(state.units)))

    def row(number: int, name: Text) -> tuple[Text, ...]:
        total, fate = totals[number], state.units[number].fate
        return (
            name,
            (Role.GOLD if total["dealt"] == best > 0 else Role.PLAIN)(total["dealt"]),
            f"{total['landed']} of {total['attacks']}",
            *(str(total[key]) for key in ("felled", "taken", "healed")),
            Role.MUTED(FATE_LABELS[fate]) if fate else "standing",
        )

    header = ("", "Damage", "Landed", "Put out", "Took", "Healed", "")
    table = Table([row(*pair) for pair in enumerate(unit_names(setup))], header, "<>>>>><")
    said = Lines(headline(setup, outcome, seat), how_it_ended(setup, state, outcome), align="^")
    role = Role.FRAME if outcome.winner is None else SIDE_ROLES[outcome.winner]
    return Panel(Column(said, GridOrPlain(""), table), role=role)


def _totals_by_character(happened: Iterable[Event]) -> dict[int, Counter[str]]:
    totals = defaultdict[int, Counter[str]](Counter)
    attacker, previous = 0, None
    for event in happened:
        match event:
            case events.Attacked(attacker):
                totals[attacker]["attacks"] += 1
            case events.Damaged(unit=unit, damage=damage):
                totals[attacker].update(landed=1, dealt=damage)
                totals[unit]["taken"] += damage
            case events.WentOut() if isinstance(previous, events.Damaged):
                totals[attacker]["felled"] += 1
            case events.Healed(unit, _, traits):
                totals[unit]["healed"] += sum(trait.amount for trait in traits)
        previous = event
    return totals
