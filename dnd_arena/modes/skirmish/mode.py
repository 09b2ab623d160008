"""The skirmish's `Mode`."""

from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from dnd_arena.core.mode import BOT_LEVELS, Bots, MatchSummary, Mode
from dnd_arena.modes.skirmish import bots, help
from dnd_arena.modes.skirmish.content import built_in, content_text, extended
from dnd_arena.modes.skirmish.rules.actions import Action, Event
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue
from dnd_arena.modes.skirmish.rules.goals import outcome
from dnd_arena.modes.skirmish.rules.narration import narrate
from dnd_arena.modes.skirmish.rules.observation import observe
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import DEFAULT_LEVEL, Setup, State
from dnd_arena.modes.skirmish.rules.version_1 import RULES_V1, sides_of, upgraded
from dnd_arena.modes.skirmish.sides import Side, make_setup, parse_side, side_as_used

SkirmishMode: TypeAlias = Mode[Side, Setup, State, Action, Event]


def summary(state: State) -> MatchSummary:
    setup, ended = state.setup, outcome(state)
    winners = setup.sides[ended.winner] if ended and ended.winner is not None else ()
    turns = min(state.turn, setup.last_turn or state.turn, setup.turn_limit)
    return MatchSummary(rounds=turns, margin=sum(state.pieces[unit].hp for unit in winners))


def _with_users_bot(setup: Setup, seat: int, name: str) -> Setup:
    """A setup names only the computer's levels, so a user's bot stands as a person does."""
    return replace(setup, bots=(None, setup.bots[1]) if seat == 0 else (setup.bots[0], None))


def _mode_with(catalogue: Catalogue) -> SkirmishMode:
    return Mode(
        title="Skirmish",
        rules=RULES,
        past_rules=(RULES_V1,),
        sides_of=sides_of,
        help=help.RULES,
        fields={"bot": BOT_LEVELS, "team": (), "gear": (), "scenario": tuple(catalogue.scenarios)},
        bare_field="bot",
        parse_side=lambda fields: parse_side(catalogue, fields),
        add_content=lambda section: _mode_with(extended(catalogue, section)),
        content_text=content_text,
        content=catalogue,
        make_setup=lambda a, b, variant, seed: make_setup(catalogue, a or Side(), b or Side()),
        side_as_used=partial(side_as_used, catalogue),
        side_names=lambda setup: setup.names,
        narrate=lambda setup, events, viewer: narrate(upgraded(setup), events, viewer),
        round_word="turn",
        measure=summary,
        progress=lambda setup, state: f"{state.setup.title}, turn {state.turn}",
        describe_setup=lambda setup: upgraded(setup).title.removeprefix("The "),
        bots=Bots(
            choose=bots.choose,
            level_of=lambda side: (side and side.bot) or DEFAULT_LEVEL,
            rename=_with_users_bot,
        ),
        observe=observe,
    )


MODE = _mode_with(built_in())
