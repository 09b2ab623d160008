"""The panels that show orders: the action bar, an order's preview, and the menu for a target."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role, Text, plural, sentence
from dnd_arena.core.typeset import joined, recolour, width_of
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.forecast import Impact, forecast
from dnd_arena.modes.tactics.rules.narration import effect
from dnd_arena.modes.tactics.rules.orders import Order
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import POOLS, Stat
from dnd_arena.modes.tactics.rules.strikes import healing
from dnd_arena.modes.tactics.screens.aim import Aim, aims_at, can_target, keyed_orders, short_name
from dnd_arena.modes.tactics.screens.labels import badged_name, percent, pips, span
from dnd_arena.modes.tactics.screens.layout import CONSOLE_ROWS, Box
from dnd_arena.modes.tactics.screens.panels import ammunition, weapon_line
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.screen import Next
from dnd_arena.ui.terminal.canvas import Canvas, Grid
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Block,
    Choice,
    Column,
    Fixed,
    GridOrPlain,
    LabelledValues,
    Lines,
    Menu,
    Panel,
    Paragraphs,
    Row,
    Widget,
)


class ActionBar(Widget):
    """Each order with a dot for each pip that it costs, in brackets if it cannot be given now."""

    def __init__(self, state: State, live: bool, chosen: Order | None = None) -> None:
        self._state, self._live, self._chosen = state, live, chosen.name if chosen else None

    def height(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas) -> None:
        for key, x, y, picture in _buttons(self._state, self._live, self._chosen, canvas.width):
            canvas.stamp(x, y, picture, Key(key) if self._live else None)

    def blocks(self) -> Iterable[Block]:
        ready = ", ".join(
            f"{short_name(order.name).lower()} ({plural(order.pips, 'pip')})"
            for order in keyed_orders(self._state).values()
            if not order.refusal
        )
        return [Block([f"Orders: {ready}."])] if self._live else []


@lru_cache(maxsize=4)
def _buttons(
    state: State, live: bool, chosen: str | None, width: int
) -> list[tuple[str, int, int, Grid]]:
    """Lay the orders out in two rows of about equal length, each with its key and place."""
    labels = {
        key: _order_label(key, order, live, chosen) for key, order in keyed_orders(state).items()
    }
    keys, widths = list(labels), [width_of(text) for text in labels.values()]
    split = min(range(len(keys)), key=lambda n: abs(sum(widths[:n]) - sum(widths[n:])))
    buttons = []
    for y, row in enumerate((keys[:split], keys[split:])):
        spare = width - sum(width_of(labels[key]) for key in row)
        gap, x = min(max(spare // max(len(row) - 1, 1), 1), 3), 0
        for key in row:
            picture = Grid(max(min(width_of(labels[key]), width - x), 0), 1)
            picture.canvas().put(0, 0, labels[key])
            buttons.append((key, x, y, picture))
            x += picture.width + gap
    return buttons


def _order_label(key: str, order: Order, live: bool, chosen: str | None) -> Text:
    name, cost = short_name(order.name), "•" * order.pips
    if not live:
        return Role.MUTED(name + cost)
    text: Text = (Role.KEY(key), f" {name}", Role.GOLD(cost))
    if order.refusal:
        text = Role.MUTED(f"({key} {name})")
    return recolour(text, Role.SELECTED) if order.name == chosen else text


def damage_text(impact: Impact) -> str:
    return f"{span(impact.low, impact.high)} {impact.harms.label}"


def summary(state: State, action: Action) -> str:
    """Describe the effect of a legal action in a few words."""
    actor = state.actor
    match action:
        case actions.Attack():
            outlook = forecast(state, action)
            return f"{percent(outlook.hit)}, {damage_text(outlook.impact)}"
        case actions.Heal(target):
            restored = healing(actor, state.units[target], state.formulas)
            return ", ".join(f"+{amount} {stat.label}" for stat, amount in restored.items())
        case actions.Boost():
            assert actor.weapon is not None and actor.weapon.boon is not None
            trait = actor.weapon.boon.trait
            return f"{effect(trait)}, {plural(trait.turns or 0, 'turn')}"
        case actions.Move(to):
            steps = state.paths(state.active, actor.movement)[to]
            return f"{plural(steps, 'step')} to {square_name(to)}"
        case actions.Swap():
            armed = replace(actor, in_hand=actor.in_hand.other)
            return weapon_line(armed) + ammunition(armed)
        case actions.Reload():
            return f"back to {plural(actor.character.ranged.ammo, 'shot')}"
    return f"end turn, keep {plural(actor.pips, 'pip')}"


def preview(state: State, action: Action) -> Widget:
    """Return a panel of at most five rows that shows what a legal action would do."""
    actor = state.actor
    match action:
        case actions.Attack():
            return _attack_forecast(state, action)
        case actions.Move(to):
            return move_outlook(state, to, f"{summary(state, action)}.")
        case actions.Heal():
            left = actor.left(Stat.HEALS)
            charges = f"one of {left} charges" if left > 1 else "the last charge"
            return Paragraphs(Role.GOOD(summary(state, action)), f"Uses {charges}.")
        case actions.Swap():
            return Paragraphs(f"Draws the {summary(state, action)}.")
        case actions.Stance():
            kept = plural(actor.pips, "pip")
            return Paragraphs(f"Ends the turn and keeps {kept}. Each can answer one hit.")
    return Paragraphs(sentence(summary(state, action)))


def move_outlook(state: State, square: Square, verdict: Text) -> Widget:
    """Return a Move's `verdict` over a list of the enemies in range from its square."""
    enemies = (state.units[number] for number in state.standing(1 - state.actor.seat))
    names = [badged_name(enemy) for enemy in enemies if can_target(state, square, enemy.square)]
    standable = state.ground.terrain[square].passable
    targets = joined(names, " ") if names and standable else "nobody"
    heading = Role.MUTED("In range from there:")
    grid = Column(Fixed(2, verdict), Lines(heading), targets)
    return GridOrPlain(grid, Paragraphs(verdict, (heading, " ", targets)))


def _attack_forecast(state: State, attack: actions.Attack) -> Widget:
    outlook, target = forecast(state, attack), state.units[attack.target]
    harms = outlook.impact.harms
    armor = target.armor_against(harms)
    rows: list[tuple[str, Text]] = [("Hits", Role.STRONG(percent(outlook.hit)))]
    if outlook.defence:
        rows.append((f"{outlook.defence} stops", percent(outlook.stopped)))
        rows.append(("Gets through", Role.STRONG(percent(outlook.lands))))
    else:
        rows.append(("Defence", "no pips"))
    kind = "Damage" if harms in POOLS else "Drains"
    rows.append((kind, Role.DAMAGE_DEALT(damage_text(outlook.impact))))
    if outlook.fells:
        rows.append(("Puts out", Role.CRITICAL(percent(outlook.fells))))
    elif attack.name == actions.THROW:
        rows.append(("The weapon", Role.WARNING("is lost")))
    elif armor:
        rows.append(("After armor of", str(armor)))
    lines = (
        Row(Lines(Role.MUTED(label)), Lines(value, align=">"), widths=(len(label), None))
        for label, value in rows
    )
    return GridOrPlain(Column(*lines), LabelledValues(*rows))


class KeyList:
    """The cursor of a menu inside the battle screen. `choose` is given the chosen entry's key."""

    def __init__(self, keys: Iterable[str], choose: Callable[[str], Next]) -> None:
        self.keys, self.cursor, self._choose = list(keys), 0, choose

    def commands(self, enter_guard: Guard | None = None) -> list[Command]:
        steps = {"up": -1, "backtab": -1, "down": 1, "tab": 1}
        places = {key: place for place, key in enumerate(self.keys)}
        return [
            Command("↑↓", "choose", self._move, values=steps),
            Command("Enter", "confirm", lambda: self._pick(self.cursor), guard=enter_guard),
            Command("", "", self._pick, values=places),
        ]

    def _move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.keys)

    def _pick(self, place: int) -> Next:
        self.cursor = place
        return self._choose(self.keys[place])


class TargetMenu(KeyList):
    """The menu of what the active character can do to whatever is on one square."""

    def __init__(self, state: State, square: Square, play: Callable[[Action], None]) -> None:
        self.aims = aims_at(state, square)
        super().__init__(self.aims, lambda key: play(self.aims[key].legal()))
        occupant = state.occupant(square)
        unit = None if occupant is None else state.units[occupant]
        self._name = unit.character.name if unit else square_name(square)
        target = badged_name(unit) if unit else self._name
        self._title = badged_name(state.actor), " ", pips(state.actor), " → ", target
        self._effects = {
            key: summary(state, aim.action) for key, aim in self.aims.items() if aim.action
        }

    @property
    def selected(self) -> Aim:
        return self.aims[self.keys[self.cursor]]

    def commands(self, enter_guard: Guard | None = None) -> list[Command]:
        sideways = Command("Left", "", self._switch_column, also="right")
        return [*super().commands(enter_guard), sideways]

    def _switch_column(self) -> None:
        if len(self.keys) > CONSOLE_ROWS:
            across = self._half if self.cursor < self._half else -self._half
            self.cursor = min(self.cursor + across, len(self.keys) - 1)

    def box(self) -> Box:
        """Return the menu for the full screen. A long one has two columns and shorter reasons."""
        if len(self.keys) <= CONSOLE_ROWS:
            return Box(self._title, Menu(self._choices(brief=False), self.cursor))
        choices, half = self._choices(brief=True), self._half
        columns = (
            Menu(choices[:half], self.cursor if self.cursor < half else None),
            Menu(choices[half:], None if self.cursor < half else self.cursor - half),
        )
        return Box(self._title, Row(*columns))

    def plain(self) -> Widget:
        rows = [
            (short_name(aim.order.name).lower(), self._effects.get(key, aim.refusal))
            for key, aim in self.aims.items()
        ]
        return Panel(LabelledValues(*rows), title=f"Orders for {self._name}")

    @property
    def _half(self) -> int:
        return (len(self.keys) + 1) // 2

    def _choices(self, brief: bool) -> list[Choice]:
        def choice(key: str, aim: Aim) -> Choice:
            reason = Role.MUTED(aim.refusal.partition(":")[0] if brief else aim.refusal)
            name = short_name(aim.order.name), Role.GOLD("•" * aim.order.pips)
            return Choice(key, name, [self._effects.get(key, reason)], dim=aim.action is None)

        return [choice(*pair) for pair in self.aims.items()]
