"""The Laurels screen, and the text that describes a laurel."""

from collections.abc import Sequence

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import fit, joined, recolour
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.laurels import Laurel, best_tiers, laurel_groups, next_goal
from dnd_arena.modes.gauntlet.saved_runs import ranked_runs
from dnd_arena.modes.gauntlet.screens.big_numbers import big_number
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import UP_DOWN, Command
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import (
    Art,
    BySize,
    Centre,
    Clickable,
    Fill,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Row,
    Table,
    Widget,
)

LAURELS_HELP = (
    "# Laurels",
    "Laurels are goals across all of your runs. They unlock nothing, and change no run.",
    "A run counts once it has ended, even in a death, if it is ranked. The first try at a daily "
    "run is ranked.",
)

# This is the wreath's left branch, which turns green from the bottom as laurels are earned.
_BRANCH = (r"    \/  ", r"  \(/   ", r" \(/    ", r" \(/    ", r"  \(/   ", r"    `-._")
_RIBBON = "___.X.___"
_MIRRORED = str.maketrans("\\/(`", "/\\)'")
_TOP_ROWS = 7
_DETAIL_ROWS = 6
_WIDEST = 135


def goal_text(laurel: Laurel) -> Text:
    """Describes an unearned laurel: what it asks, and how near the player is."""
    progress = f" ({laurel.progress})" if laurel.progress else ""
    return Role.STRONG(laurel.name), f". {laurel.line.removesuffix('.')}", Role.MUTED(progress), "."


class LaurelsScreen(Screen):
    harmless = True
    title = "Laurels"
    fills_window = True
    help = LAURELS_HELP

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app)
        self._back = back
        # A ranked run has the game's own content, whatever is loaded now.
        content, runs = MODE.content, ranked_runs(app.store)
        self._groups, self._tiers = laurel_groups(content, runs), best_tiers(content, runs)
        self._laurels = [laurel for group in self._groups.values() for laurel in group]
        self._earned = sum(laurel.earned for laurel in self._laurels)
        self._goal = next_goal(content, runs)
        self._cursor = self._laurels.index(self._goal) if self._goal else 0

    def body(self) -> Widget:
        return GridOrPlain(BySize(self._layout), self._listing() if self.app.plain else None)

    def status(self) -> Text:
        if self._goal is None:
            return Role.GOLD("Every laurel is yours.")
        return Role.MUTED("Only ranked runs count. Next goal: "), self._goal.name, Role.MUTED(".")

    def commands(self) -> Sequence[Command]:
        across = len(self._laurels) // len(self._groups)
        steps = {**UP_DOWN, "backtab": -1, "tab": 1, "left": -across, "right": across}
        back = Command("Esc", "back", self._back, also="q r")
        return [Command("↑↓←→", "look", self._move, values=steps), back]

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._laurels)

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, int)
        self._cursor = target
        return None

    def on_wheel(self, steps: int) -> Next:
        self._cursor = min(max(self._cursor + steps, 0), len(self._laurels) - 1)
        return None

    def _layout(self, width: int, height: int) -> Widget:
        width = min(width, _WIDEST)
        # If there is room, each laurel has its description under its name, and then a gap.
        longest = max(map(len, self._groups.values()))
        spare = (height - _TOP_ROWS - _DETAIL_ROWS - 2) // longest
        column = width // len(self._groups) - 4
        line_rows = max(Paragraphs(each.line).height(column - 4) for each in self._laurels)
        rows = min(spare, line_rows + 2) if spare > line_rows else 1
        panels = [
            Panel(
                *(self._laurel_row(laurel, column, rows) for laurel in group),
                title=heading,
                note=f"{sum(laurel.earned for laurel in group)} of {len(group)}",
            )
            for heading, group in self._groups.items()
        ]
        top = Row(self._wreath(), self._schools(), widths=(width // len(panels), None))
        used = _TOP_ROWS + rows * longest + 2 + _DETAIL_ROWS
        parts = (
            Fixed(_TOP_ROWS, top),
            Row(*panels),
            Fixed(_DETAIL_ROWS, Fill(self._selected_laurel_panel())),
        )
        return Centre(Fixed(used, *parts), width=width)

    def _wreath(self) -> Widget:
        digits = map(Role.GOLD, big_number(self._earned, self.app.draws_ascii))
        inside: list[Text] = ["", *digits, f"of {len(self._laurels)}", Role.FRAME(_RIBBON)]
        green = -(-self._earned * len(_BRANCH) // len(self._laurels))
        rows: list[Text] = []
        for place, (branch, words) in enumerate(zip(_BRANCH, inside, strict=True)):
            leaf = Role.GOOD if len(_BRANCH) - place <= green else Role.FRAME
            mirrored = branch[::-1].translate(_MIRRORED)
            rows.append((leaf(branch), fit(words, len(_RIBBON), "^"), leaf(mirrored)))
        return Centre(Art(*rows))

    def _schools(self) -> Widget:
        rows: list[list[Text]] = [
            [school, joined(_pips(tier), " "), _tier_text(tier)]
            for school, tier in self._tiers.items()
        ]
        return Panel(Fill(Table(rows)), title="The best title of each school")

    def _laurel_row(self, laurel: Laurel, width: int, rows: int) -> Widget:
        place = self._laurels.index(laurel)
        role = Role.GOLD if laurel.earned else Role.PLAIN
        name: Text = role(f"{'♦' if laurel.earned else '·'} {laurel.name}")
        if chosen := place == self._cursor:
            name = recolour(name, Role.SELECTED)
        counted = laurel.need > 1 and laurel.progress and not laurel.earned
        count = f"{laurel.have}/{laurel.need}" if counted else ""
        head = (
            Role.KEY("► " if chosen else "  "),
            fit(name, width - 2 - len(count)),
            Role.MUTED(count),
        )
        line = Row("", Role.MUTED(laurel.line), widths=(4, None)) if rows > 1 else None
        return Clickable(place, Fixed(rows, Lines(head), line))

    def _selected_laurel_panel(self) -> Widget:
        laurel = self._laurels[self._cursor]
        lines: list[Text] = [laurel.line, _collected(laurel)]
        if laurel.earned:
            return Panel(Fill(*lines), title=laurel.name, note=Role.GOLD("Earned"), role=Role.GOLD)
        meter = (bar(laurel.have, laurel.need, 20, Role.GOLD), " ") if laurel.need > 1 else ""
        note = (meter, sentence(laurel.progress or "not yet earned").removesuffix("."))
        return Panel(Fill(*lines), title=laurel.name, note=note)

    def _listing(self) -> Widget:
        """Returns every laurel as one list of text, for plain mode."""
        lines: list[Text] = [f"{self._earned} of {len(self._laurels)} laurels earned."]
        for heading, group in self._groups.items():
            lines.append(f"{heading}:")
            for laurel in group:
                if laurel.earned:
                    lines.append(f"  Earned: {laurel.name}. {laurel.line}")
                else:
                    missing = f" Missing: {', '.join(laurel.missing)}." if laurel.found else ""
                    lines.append(("  Not yet: ", goal_text(laurel), missing))
        lines.append("The best title of each school:")
        lines += [f"  {school}: {_tier_text(tier)}" for school, tier in self._tiers.items()]
        return Paragraphs(*lines)


def _pips(tier: int) -> list[Text]:
    return [Role.GOLD("■") if each < tier else Role.FRAME("·") for each in range(TIERS)]


def _tier_text(tier: int) -> str:
    return f"tier {tier}" if tier else "no title yet"


def _collected(laurel: Laurel) -> Text:
    """Says which items of a collection are missing, and which are done."""
    missing = (Role.STRONG("Missing: "), ", ".join(laurel.missing), ". ")
    found = (Role.GOLD("Done: "), Role.MUTED(", ".join(laurel.found) + "."))
    return missing if laurel.missing and not laurel.earned else "", found if laurel.found else ""
