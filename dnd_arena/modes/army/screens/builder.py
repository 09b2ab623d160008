"""The army builder: the units on offer at the left, and the line that they join at the right."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.modes.army.content import PRESETS
from dnd_arena.modes.army.mode import HELP
from dnd_arena.modes.army.rules.army import Army, Squad, cost_of
from dnd_arena.modes.army.rules.draft import Draft
from dnd_arena.modes.army.rules.sides import parse_count, parse_squads
from dnd_arena.modes.army.screens.settings import VARIANTS, ArmySettings
from dnd_arena.modes.army.screens.sheet import sprite, totals
from dnd_arena.ui.commands import UP_DOWN, Command, Guard
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.sides.draft_session import DraftSession
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Choice,
    Clickable,
    Column,
    Fill,
    Gauge,
    GridOrPlain,
    Lines,
    Menu,
    Panel,
    Row,
    Widget,
)

_HELP = (
    "# The builder",
    "A unit's number, or Enter on it, adds one at the rear. Neighbours of one kind are a squad. "
    "Left, Right and Tab move between the two lists. The squad marked ◄ is the one that + and -, "
    "c, m, u, d and x act on.",
    "The computer spends its whole budget. An army that leaves a quarter of it unspent gets a "
    "warning, but may still fight.",
    "t adds squads from text such as 1 goliath, 4 marines. In plain mode, type such text at any "
    "time, and #2 to mark the second squad.",
    *HELP,
)
_TEXT_LIMIT = 2000
_SQUADS_IN_VIEW = 13
_WIDE_COST = 100_000  # from here, prices would crowd out the squads' names
_LISTS = {"left": False, "right": True}  # whether each key moves the cursor into the line


def _buttons(title: str, commands: Sequence[Command]) -> Widget:
    buttons = [Clickable(Key(c.key), Lines((Role.KEY(c.key), f" {c.label}"))) for c in commands]
    widths = [len(command.label) + 4 for command in commands]
    return Row(Role.MUTED(f" {title}"), *buttons, widths=(8, *widths), gap=1)


class ArmyBuilder(Screen):
    harmless = True
    title = "Army Builder"
    help = _HELP

    def __init__(
        self,
        adapter: SideAdapter[Army],
        settings: ArmySettings,
        original: Army | None,
        done: Callable[[Army], Screen],
        back: ScreenFactory,
    ) -> None:
        super().__init__(adapter.app)
        start = Draft.of(original) if original else Draft(adapter.saved_sides.free_name("My Army"))
        self._adapter, self._settings = adapter, settings
        self._editing = DraftSession(adapter, start, original, done, back)
        self._units = {str(key): unit for key, unit in enumerate(settings.catalogue.values(), 1)}
        self._has_own_units = settings.catalogue != PRESETS
        self._unit = self._squad = 0  # the two cursors
        self._in_line = bool(original and self._editing.draft.line)  # which one the arrows move
        self.message = self._editing.greeting

    def body(self) -> Widget:
        width = 48 if self._has_own_units else 46  # for longer keys and numbers
        lists = Row(self._catalogue_panel(), self._squads_panel(), widths=(width, None))
        buttons = Column(
            _buttons("Squad", self._squad_commands()), _buttons("Army", self._army_commands())
        )
        return Column(
            lists, Row("", self._budget_gauge(), "", widths=(1, None, 1)), GridOrPlain(buttons)
        )

    def status(self) -> Text:
        terms = self._settings.terms
        if objection := terms.objection(self._editing.draft.squads):
            return Role.WARNING(f"This army cannot fight yet: {objection}.")
        if unspent := self._settings.unspent(self._editing.draft.squads):
            return Role.WARNING(
                f"{unspent:,} of the budget is unspent. Add units, or press m for max."
            )
        return Role.MUTED(VARIANTS[terms.variant])

    def commands(self) -> Sequence[Command]:
        plain, in_line = self.app.plain, self._in_line
        enter = self._ask_count if in_line else partial(self._add_one, str(self._unit + 1))
        buttons = [*self._squad_commands(), *self._army_commands()]
        leave = partial(self._editing.leave, self)
        return [
            Command("↑↓", "move", self.on_wheel, values=UP_DOWN, only="keys"),
            Command("Enter", "count" if in_line else "add", enter, only="keys"),
            Command("Tab", "other list", partial(self._focus, not in_line), "backtab", only="keys"),
            Command("←→", "", self._focus, values=_LISTS, only="keys"),
            Command("2", "add unit 2", only="lines"),
            Command("4 marines", "add these", only="lines"),
            Command("#1", "mark a squad", only="lines"),
            # The full screen shows these as buttons, and so leaves them out of the hint row.
            *(command if plain else command._replace(label="") for command in buttons),
            Command("esc" if plain else "Esc", "back", leave, guard=Guard.FINAL),
        ]

    def on_other_key(self, key: str) -> Next:
        if key in (squads := self._squad_keys()):
            self._squad, self._in_line = squads.index(key), True
        return self._add_one(key) if key in self._units else None

    def on_other_line(self, text: str) -> Next:
        word = text.strip().lower()
        if not word or word in (*self._units, *self._squad_keys()):
            return self.on_other_key(word)
        if word.isdecimal() or word.startswith("#") or len(word) == 1:
            raise InputError("there is no such unit, squad or command; ? shows help")
        return self._add_text(text)

    def on_paste(self, text: str) -> Next:
        prompt = self._ask_units()
        prompt.on_paste(text)
        return prompt

    def on_wheel(self, steps: int) -> Next:
        if self._in_line:
            self._squad = (self._squad + steps) % len(self._editing.draft.line)
        else:
            self._unit = (self._unit + steps) % len(self._units)
        return None

    def _catalogue_panel(self) -> Widget:
        budget, spent = self._settings.terms.budget, cost_of(self._editing.draft.squads)
        choices = []
        for key, unit in self._units.items():
            too_costly = budget is not None and spent + unit.cost > budget
            cost = (Role.MUTED if too_costly else Role.GOLD)(unit.cost)
            stats = map(str, (unit.hit_points, unit.attack, unit.cooldown))
            choices.append(Choice(key, unit.name, (*stats, cost), too_costly))
        header = ("Unit", "HP", "Atk", "Every", "Cost")
        menu = Menu(choices, None if self._in_line else self._unit, header, "<>>>>")
        unit = self._units[str(self._unit + 1)]
        facts = Lines(
            Role.STRONG(unit.name),
            f"Attack {unit.attack:,}, cooldown {unit.cooldown:,}",
            Role.MUTED(totals([Squad(unit, 1)])),
        )
        portrait = Row(sprite(unit, Role.SIDE_A), facts, widths=(10, None), gap=1)
        role = Role.FRAME if self._in_line else Role.KEY
        return Panel(_Scrolling(menu), GridOrPlain(Column("", portrait)), title="Units", role=role)

    def _squads_panel(self) -> Widget:
        draft = self._editing.draft
        priced = cost_of(draft.squads) < _WIDE_COST
        mark = Role.KEY("marked" if self.app.plain else "◄")
        choices = []
        for place, (key, (unit, size)) in enumerate(
            zip(self._squad_keys(), draft.squads, strict=True)
        ):
            price = Role.GOLD(f"{unit.cost * size:,}" if priced else "")
            choices.append(
                Choice(key, unit.counted(size), (price, mark if place == self._squad else ""))
            )
        # A long line needs the cursor, to scroll to the marked squad.
        cursor = self._squad if self._in_line or len(choices) > _SQUADS_IN_VIEW else None
        menu = Menu(choices, cursor, ("Front first", "Cost" * priced, ""), "<>")
        empty = Column("", Role.MUTED("No units yet. Press a unit's number to add one."))
        return Panel(
            _Scrolling(menu) if choices else Fill(empty),
            Lines(Role.MUTED(totals(draft.squads))) if choices else None,
            title=Role.SIDE_A(draft.name),
            note=f"variant: {self._settings.terms.variant}",
            role=Role.KEY if self._in_line else Role.FRAME,
        )

    def _budget_gauge(self) -> Widget:
        budget, spent = self._settings.terms.budget, cost_of(self._editing.draft.squads)
        if budget is None:
            return Lines(("Cost ", Role.GOLD(f"{spent:,}"), ", with no budget"))
        over = spent > budget
        left = Role.BAD(f"{spent - budget:,} over") if over else f"{budget - spent:,} left"
        gauge = Gauge("Cost", spent, budget, Role.BAD if over else Role.GOLD)
        room = len(f"{max(budget, spent):,}") + 7
        in_words = (f"Cost {spent:,} of {budget:,}: ", left)
        return GridOrPlain(Row(gauge, Lines(left, align=">"), widths=(None, room)), in_words)

    def _squad_keys(self) -> list[str]:
        return [f"#{place + 1}" for place in range(len(self._editing.draft.line))]

    def _squad_commands(self) -> list[Command]:
        """Returns the keys that resize, move or remove the marked squad."""
        return [
            Command("+", "more", partial(self._resize, 1), also="="),
            Command("-", "fewer", partial(self._resize, -1)),
            Command("c", "count", self._ask_count),
            Command("m", "max", self._fill),
            Command("u", "up", partial(self._shift, -1)),
            Command("d", "down", partial(self._shift, 1)),
            Command("x", "remove", self._remove, also="delete backspace"),
        ]

    def _army_commands(self) -> list[Command]:
        """Returns the keys that type, name or save the army, or change the budget or variant."""
        final = partial(Command, guard=Guard.FINAL)
        return [
            final("t", "" if self.app.plain else "type units", self._ask_units),
            final("n", "name", self._ask_name),
            final("b", "budget", partial(self._settings.ask_budget, self._adapter, self)),
            final("v", "variant", self._settings.switch_variant),
            final("s", "save and go on", self._save),
        ]

    def _focus(self, in_line: bool) -> None:
        self._in_line = in_line and bool(self._editing.draft.line)

    def _save(self) -> Screen:
        army = self._editing.draft.army(self._settings.terms)
        after = self._editing.finish(army)
        if unspent := self._settings.unspent(army.squads):
            warning = Role.WARNING(f" It leaves {unspent:,} of the budget unspent.")
            after.message = (after.message, warning)
        return after

    def _marked_squad(self) -> Squad:
        if not self._editing.draft.line:
            raise InputError("there are no units yet; add some first")
        return self._editing.draft.squads[self._squad]

    def _resize(self, change: int) -> Screen:
        size = self._marked_squad().size + change
        draft = self._editing.draft.resized(self._squad, size, self._settings.terms)
        return self._revise(draft, self._squad)

    def _remove(self) -> Screen:
        return self._resize(-self._marked_squad().size)

    def _fill(self) -> Screen:
        unit, squads = self._marked_squad().unit, self._editing.draft.squads
        return self._resize(max(self._settings.terms.affordable(unit, squads), 1))

    def _shift(self, step: int) -> Screen:
        self._marked_squad()  # which refuses an empty line
        draft = self._editing.draft
        other = min(max(self._squad + step, 0), len(draft.line) - 1)
        return self._revise(draft.swapped(self._squad, other), other)

    def _revise(self, draft: Draft, place: int) -> Screen:
        self._editing.revise(draft)
        self._squad = max(min(place, len(draft.line) - 1), 0)
        self._in_line &= bool(draft.line)
        return self

    def _add(self, recruits: Sequence[Squad]) -> Screen:
        draft = self._editing.draft.adding(recruits, self._settings.terms)
        return self._revise(draft, len(draft.line))

    def _add_one(self, number: str) -> Screen:
        self._unit, self._in_line = int(number) - 1, False
        return self._add([Squad(self._units[number], 1)])

    def _add_text(self, text: str) -> Screen:
        return self._add(parse_squads(self._settings.catalogue, text))

    def _ask_units(self) -> Screen:
        about = "The squads to add at the rear, such as: 1 goliath, 4 marines"
        return self._adapter.ask(self, "Units:", self._add_text, about, limit=_TEXT_LIMIT)

    def _ask_count(self) -> Screen:
        unit, size = self._marked_squad()

        def accept(text: str) -> Screen:
            return self._resize(parse_count(text, "the count") - size)

        about = f"How many {unit.plural_name}, at {unit.cost:,} each?"
        return self._adapter.ask(self, "Count:", accept, about, str(size))

    def _ask_name(self) -> Screen:
        def accept(text: str) -> Screen:
            return self._revise(replace(self._editing.draft, name=clean_name(text)), self._squad)

        about = "What is on the banner?"
        return self._adapter.ask(self, "Name:", accept, about, self._editing.draft.name)


class _Scrolling(Fill):
    """Gives a menu the height that is left, however many choices it has."""

    def height(self, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas) -> None:
        self.children[0].draw(canvas)
