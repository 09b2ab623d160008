"""The `Mode` through which the rest of the game uses tactics."""

from dnd_arena.core.mode import Bots, MatchSummary, Mode
from dnd_arena.rulesets.tactics.actions import Action
from dnd_arena.rulesets.tactics.bots import choose
from dnd_arena.rulesets.tactics.events import Event
from dnd_arena.rulesets.tactics.help import HELP
from dnd_arena.rulesets.tactics.narration import narrate
from dnd_arena.rulesets.tactics.rules import RULES
from dnd_arena.rulesets.tactics.setup import Setup
from dnd_arena.rulesets.tactics.sides import FIELDS, Side, make_setup, parse_side
from dnd_arena.rulesets.tactics.state import State
from dnd_arena.rulesets.tactics.stats import POOLS


def measure(state: State) -> MatchSummary:
    """The margin adds up the weakest pool of each of the winner's characters still in."""
    standing = [state.standing(seat) for seat in (0, 1)]
    winners = [] if all(standing) else standing[0] + standing[1]
    margin = sum(min(state.units[number].left(pool) for pool in POOLS) for number in winners)
    return MatchSummary(state.round, margin)


MODE: Mode[Side, Setup, State, Action, Event] = Mode(
    title="Tactics",
    rules=RULES,
    help=HELP,
    fields=FIELDS,
    bare_field="bot",
    parse_side=parse_side,
    make_setup=make_setup,
    side_names=lambda setup: setup.players,
    narrate=narrate,
    measure=measure,
    bots=Bots(choose, lambda side: (side or Side()).bot),
)
