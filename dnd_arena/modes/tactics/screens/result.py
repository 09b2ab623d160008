"""The result of a finished game: who won and how, and what each character did."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.narration import unit_names
from dnd_arena.modes.tactics.rules.ruleset import KNOCK_OUT, LEADER_OUT, ZONE_HELD
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.labels import ENDS, player_name
from dnd_arena.ui.widgets import Column, GridOrPlain, Lines, Panel, Table, Widget

RESULT_WIDTH = 72


def headline(setup: Setup, outcome: Outcome, seat: int | None) -> Text:
    """`seat` is that of the one player at this keyboard, if there is just one."""
    if outcome.winner is None:
        return Role.TITLE("A draw")
    if seat is None:
        return player_name(setup, outcome.winner), Role.TITLE(" wins")
    return Role.GOOD("You win!") if seat == outcome.winner else Role.BAD("You lose")


def cause(setup: Setup, state: State, outcome: Outcome) -> str:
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
    totals = _totals(happened)
    best = max(totals[number]["dealt"] for number in range(len(state.units)))

    def row(number: int, name: Text) -> tuple[Text, ...]:
        total, fate = totals[number], state.units[number].fate
        return (
            name,
            (Role.GOLD if total["dealt"] == best > 0 else Role.PLAIN)(total["dealt"]),
            f"{total['landed']} of {total['attacks']}",
            *(str(total[key]) for key in ("felled", "taken", "healed")),
            Role.MUTED(ENDS[fate]) if fate else "standing",
        )

    header = ("", "Damage", "Landed", "Put out", "Took", "Healed", "")
    table = Table([row(*pair) for pair in enumerate(unit_names(setup))], header, "<>>>>><")
    said = Lines(headline(setup, outcome, seat), cause(setup, state, outcome), align="^")
    role = Role.FRAME if outcome.winner is None else SIDE_ROLES[outcome.winner]
    return Panel(Column(said, GridOrPlain(""), table), role=role)


def _totals(happened: Iterable[Event]) -> dict[int, Counter[str]]:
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
