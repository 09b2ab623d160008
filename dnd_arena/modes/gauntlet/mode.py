"""Builds the Gauntlet's `Mode`."""

from functools import partial

from dnd_arena.core.content import Section
from dnd_arena.core.lab_profile import LabProfile
from dnd_arena.core.mode import Bots, MatchSummary, Mode
from dnd_arena.modes.gauntlet import bots, sides
from dnd_arena.modes.gauntlet.bout_odds import bout_odds
from dnd_arena.modes.gauntlet.content import catalogue
from dnd_arena.modes.gauntlet.help import HELP
from dnd_arena.modes.gauntlet.observation import observe
from dnd_arena.modes.gauntlet.rules.actions import Action
from dnd_arena.modes.gauntlet.rules.events import Event
from dnd_arena.modes.gauntlet.rules.narration import narrate
from dnd_arena.modes.gauntlet.rules.ruleset import FIRST_RULES, RULES
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Content, Setup
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.sides import Side


def _summary(state: State) -> MatchSummary:
    """Returns a run's rounds, score and bouts won, and its killer or a champion's hit points."""
    rounds = sum(past.rounds for past in state.history)
    margin = state.gladiator.hp if state.phase == "champion" else 0
    killer = state.history[-1].foe.name if state.phase == "dead" else None
    figures = {"score": state.score, "bouts_won": state.wins}
    return MatchSummary(rounds, margin, figures=figures, ending=killer)


def _progress(setup: Setup, state: State) -> str:
    return f"{setup.name}, bout {max(state.number, 1)} of {BOUTS}"


def mode_with(content: Content) -> Mode[Side, Setup, State, Action, Event]:
    """Returns the Gauntlet mode, playing with this content."""

    def add_content(section: Section) -> Mode[Side, Setup, State, Action, Event]:
        return mode_with(catalogue.with_content(content, section) or content)

    return Mode(
        title="The Gauntlet",
        rules=RULES,
        past_rules=(FIRST_RULES,),
        help=HELP,
        fields=sides.fields_of(content),
        bare_field="bot",
        sides_taken=1,
        parse_side=partial(sides.parse_side, content),
        add_content=add_content,
        content_text=catalogue.content_text,
        content=content,
        make_setup=lambda a, b, variant, seed: sides.make_setup(content, a, seed),
        side_names=lambda setup: (setup.name, "the Gauntlet"),
        narrate=narrate,
        measure=_summary,
        progress=_progress,
        describe_setup=lambda setup: f"Tier {setup.tier}",
        secret_seed=True,
        part_odds=bout_odds(content),
        lab=LabProfile(
            match_noun=("run", "runs"),
            outcome_labels=("Titles", "Deaths"),
            chance_label="Chance of the title",
            means={"score": "score", "bouts_won": "bouts won"},
            endings=("killers", "Deaths by foe"),
            default_matches=100,
            default_matches_per_cell=20,
        ),
        bots=Bots(bots.choose, lambda side: (side or Side()).bot),
        observe=observe,
    )


MODE = mode_with(catalogue.built_in())
