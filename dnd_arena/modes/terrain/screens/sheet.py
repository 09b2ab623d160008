"""A character's attributes, in brief and in full."""

from collections.abc import Sequence

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES, HIGHEST, Attribute, Character
from dnd_arena.ui.widgets import Column, Fixed, GridOrPlain, Table, Widget

SHORT_NAMES = (*(attribute.field.title() for attribute in ATTRIBUTES), "Sum")
HEADER = ("Attribute", "Score", "", "Terrain", "In complex, it")


def scores(who: Character) -> list[str]:
    """Return the six scores and their sum as text, in the order of SHORT_NAMES."""
    return [str(score) for score in (*who.scores, who.total)]


def attribute_cells(who: Character, attribute: Attribute, plain: bool) -> Sequence[Text]:
    """Return the cells that follow an attribute's name in a table under HEADER."""
    score = who.score(attribute)
    gauge = "" if plain else bar(score, HIGHEST, HIGHEST // 2, Role.SIDE_A)
    return Role.STRONG(score), gauge, attribute.terrain, Role.MUTED(attribute.use)


def backstory(who: Character, width: int, rows: int) -> Widget:
    """Show the backstory, cut short to fit. Plain mode prints all of it."""
    story = who.backstory or Role.MUTED("No backstory.")
    return GridOrPlain(Fixed(rows, clip(story, (width - 6) * rows)), story)


def card(who: Character) -> Widget:
    table = Table([[Role.STRONG(score) for score in scores(who)]], SHORT_NAMES, ">" * 7)
    return Column("", table, "", backstory(who, 36, 4))


def full_sheet(who: Character, plain: bool) -> Widget:
    rows = [(each.name, *attribute_cells(who, each, plain)) for each in ATTRIBUTES]
    table = Table([*rows, ("Sum", Role.STRONG(who.total))], HEADER, "<>")
    return Column(backstory(who, 74, 3), "", table)
