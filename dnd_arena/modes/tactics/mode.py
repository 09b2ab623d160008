"""The `Mode` through which the rest of the game uses tactics."""

from functools import partial

from dnd_arena.core.mode import BOT_LEVELS, Bots, MatchSummary, Mode
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.content.catalogue import STANDARD, Catalogue, standard_text
from dnd_arena.modes.tactics.content.maps import NAME_PREFIX
from dnd_arena.modes.tactics.help import HELP
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.narration import narrate
from dnd_arena.modes.tactics.rules.objectives import VARIANTS, objective_of, variant_of
from dnd_arena.modes.tactics.rules.observation import observe
from dnd_arena.modes.tactics.rules.ruleset import OBJECTIVE_RULES, RULES, victory
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import POOLS
from dnd_arena.modes.tactics.sides import Side, make_setup, name_after_bot, parse_side, side_as_used


def measure(state: State) -> MatchSummary:
    """Return a game's rounds and margin: the sum of each surviving winner's weakest pool."""
    won = victory(state)
    winners = [] if won is None or won.winner is None else state.standing(won.winner)
    margin = sum(min(state.units[number].left(pool) for pool in POOLS) for number in winners)
    return MatchSummary(state.round, margin)


def progress(setup: Setup, state: State) -> str:
    return f"Round {state.round} on {setup.map.name}"


def describe_setup(setup: Setup) -> str:
    """Return the map's name, followed by the objective if there is one."""
    place = setup.map.name.removeprefix(NAME_PREFIX)
    return f"{place}, {variant_of(setup)}" if objective_of(setup) else place


def _mode_with(catalogue: Catalogue) -> Mode[Side, Setup, State, Action, Event]:
    return Mode(
        title="Tactics",
        rules=RULES,
        extended_rules=(OBJECTIVE_RULES,),
        version_for=lambda setup: (OBJECTIVE_RULES if objective_of(setup) else RULES).version,
        variants=VARIANTS,
        help=HELP,
        fields={
            "bot": BOT_LEVELS,
            "team": tuple(catalogue.character_entries),
            "map": tuple(catalogue.drawings),
        },
        bare_field="bot",
        parse_side=partial(parse_side, catalogue=catalogue),
        add_content=lambda section: _mode_with(catalogue.extended(section)),
        content_text=standard_text,
        content=catalogue,
        make_setup=partial(make_setup, catalogue=catalogue),
        side_as_used=partial(side_as_used, catalogue=catalogue),
        side_names=lambda setup: setup.players,
        narrate=narrate,
        measure=measure,
        progress=progress,
        describe_setup=describe_setup,
        bots=Bots(choose, lambda side: (side or Side()).bot, name_after_bot),
        observe=observe,
    )


MODE = _mode_with(STANDARD)
