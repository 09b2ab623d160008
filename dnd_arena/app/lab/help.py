"""What `?` says on each of the Lab's screens."""

from dnd_arena.core.mode import AnyMode

MENU_HELP = (
    "# The Lab",
    "Set up two sides and see who would win. Every chance is exact: it is worked out from the "
    "rules that the game plays, not sampled. The Lab saves your sides, and changes nothing else.",
    "Odds shows this matchup in full. The heat map shows many at once, as two fields vary. Rules "
    "switches to another mode, which has sides of its own.",
    "# More",
    "The commands dnd-arena simulate and dnd-arena sweep also cover the modes that have no exact "
    "odds, and write JSON, CSV and plots.",
)

RULES_HELP = (
    "# Rules",
    "Choose the mode, and its variant, that the two sides fight under. These are the modes with "
    "exact odds. The Lab remembers the sides that you set in each.",
)

ODDS_HELP = (
    "# Odds",
    "The bars are each side's exact chance to win. Only never and always show as 0% and 100%.",
    "The chart shows how close it will be. Each row is a range of hit points, with the chance that "
    "A, on the left, or B, on the right, wins with that many left.",
    "Some modes go on to list A's chance after each single change, such as another weapon. Points "
    "are the percentage points that the change gains or loses.",
)

HEAT_MAP_HELP = (
    "# The heat map",
    "Each cell is A's chance to win, in percent, as two fields vary and the rest stay as you set "
    "them. Only never and always show as 0 and 100.",
)
HEAT_MAP_CURSOR_HELP = (
    "The arrows move the cursor, and scroll a map that does not fit. The line under the map reads "
    "that cell more finely, and Enter opens its odds. Shades are narrower than numbers, so they "
    "show more of a wide map at once."
)

AXIS_HELP = (
    "# What the heat map varies",
    "a. is a field of side A, and b. one of side B. The map tries each value in the range shown. "
    "Choosing the field that is on the other axis swaps the rows and columns.",
    "Only that field changes. Hit points that you gave, for one, stay the same at every level.",
)


def side_help(mode: AnyMode, plain: bool) -> list[str]:
    """For a side's editor, and the lists and prompts that it opens."""
    arrows = "" if plain else ", or step through its values with the left and right arrows"
    paragraphs = [
        "# Changing a side",
        f"Choose a field to pick or type its value{arrows}. The odds follow each change. A value "
        "that the rules do not allow is refused, and changes nothing.",
    ]
    if mode.lab.averages_open_fields:
        paragraphs.append(
            "A field that is left open is generated as an opponent's would be, and the odds are "
            "averaged over all that it could be. A side with no level takes the other's."
        )
    examples = [
        f"{name} {guide.example}" for name, guide in mode.lab.guides.items() if guide.example
    ]
    if examples:
        paragraphs.append(f"You can also type your own, such as: {'; '.join(examples)}.")
    return [*paragraphs, *mode.help]
