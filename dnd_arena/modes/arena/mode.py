"""The arena's `Mode`, with its help."""

from functools import partial
from typing import TYPE_CHECKING

from dnd_arena.core.mode import AnyMode, ExactOdds, MatchSummary, Mode
from dnd_arena.modes.arena.help import HELP
from dnd_arena.modes.arena.rules import odds, sides
from dnd_arena.modes.arena.rules.as_used import side_as_used
from dnd_arena.modes.arena.rules.catalogue import STANDARD, Catalogue
from dnd_arena.modes.arena.rules.lab_profile import lab_profile
from dnd_arena.modes.arena.rules.narration import narrate
from dnd_arena.modes.arena.rules.ruleset import EXTENDED_RULES, RULES, rules_for

if TYPE_CHECKING:
    from dnd_arena.core.content import Section


# The main menu imports this module, so the content loader is imported only when it is needed.
def _add_content(catalogue: Catalogue, section: "Section") -> AnyMode:
    from dnd_arena.modes.arena.content import add_gear

    return mode_with(add_gear(catalogue, section))


def _content_text() -> str:
    from dnd_arena.modes.arena.content import content_text

    return content_text()


def mode_with(catalogue: Catalogue) -> AnyMode:
    """The mode in which the shop sells, and sides can name, this gear."""
    return Mode(
        title="Arena",
        rules=RULES,
        extended_rules=(EXTENDED_RULES,),
        version_for=lambda setup: rules_for(setup).version,
        help=HELP,
        fields=sides.side_fields(catalogue),
        parse_side=partial(sides.parse_side, catalogue=catalogue),
        add_content=partial(_add_content, catalogue),
        content_text=_content_text,
        content=catalogue,
        make_setup=sides.make_setup,
        side_as_used=side_as_used,
        side_names=lambda setup: setup.names,
        describe_setup=lambda setup: "Level " + " v ".join(str(f.level) for f in setup.fighters),
        setup_odds=lambda setup: odds.odds_in_steps(*map(sides.Side.of, setup.fighters)),
        narrate=narrate,
        measure=lambda aftermath: MatchSummary(aftermath.rounds, aftermath.winner_hp),
        exact_odds=ExactOdds(odds.odds, odds.outlook, odds.odds_in_steps, odds.outlook_in_steps),
        lab=lab_profile(catalogue.weapons, catalogue.armors),
    )


MODE = mode_with(STANDARD)
