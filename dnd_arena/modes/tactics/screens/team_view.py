"""A character's sheet, and the team view that shows it over the battle."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Text, plural
from dnd_arena.core.typeset import width_of
from dnd_arena.modes.tactics.rules.actions import MELEE_STANDARD, RANGED_STANDARD
from dnd_arena.modes.tactics.rules.character import Trait
from dnd_arena.modes.tactics.rules.narration import effect
from dnd_arena.modes.tactics.rules.setup import Formulas, Setup
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import DOMAINS, POOLS, Hand, Skill, Stat
from dnd_arena.modes.tactics.rules.strikes import Strike, strikes_of
from dnd_arena.modes.tactics.rules.unit import UNREADY, Unit
from dnd_arena.modes.tactics.screens.labels import (
    FATE_LABELS,
    UnitTarget,
    badged_name,
    pip_count,
    span,
)
from dnd_arena.ui.commands import LEFT_RIGHT, Command, hints_of
from dnd_arena.ui.menus import next_option
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    Fill,
    Fixed,
    GridOrPlain,
    Lines,
    Overlay,
    Panel,
    Paragraphs,
    Row,
    Table,
    Widget,
)

SUBPANEL_STEPS = {"tab": 1, "backtab": -1, **LEFT_RIGHT}


class Subpanel(NamedTuple):
    """The target of a click on one of a character sheet's tabs."""

    place: int


class PoolGauge(Lines):
    """A pool's bar. It is as long for 99 hit points as for 100, so that bars line up."""

    def __init__(self, unit: Unit, pool: Stat, label: str = "") -> None:
        left, full = unit.left(pool), max(unit.full(pool), 0)
        super().__init__(f"{label} {left}/{full}".strip())
        self._label, self._left, self._full = label and f"{label:<9}", left, full

    def rows(self, width: int) -> Sequence[Text]:
        numbers = f"{self._left}/{self._full}".rjust(8)
        room = max(width - len(self._label) - len(numbers), 1)
        return [(self._label, bar(self._left, self._full, room), numbers)]


def _attributes_subpanel(unit: Unit, formulas: Formulas) -> Widget:
    def attribute(stat: Stat) -> Text:
        change = unit.stats[stat] - getattr(unit.character.attributes, stat)
        note = (Role.GOOD if change > 0 else Role.BAD)(f" {change:+}") if change else ""
        return f"{stat.label:<19}", Role.STRONG(f"{unit.left(stat):>2}"), note

    def domain(pool: Stat) -> Widget:
        hit_points = Column(Role.MUTED(f"{pool.capitalize()} hit points"), PoolGauge(unit, pool))
        return Row(Lines(*map(attribute, DOMAINS[pool])), hit_points, widths=(26, None))

    derived = (
        *("Initiative ", Role.STRONG(unit.initiative), "   Movement ", Role.STRONG(unit.movement)),
        *("   Pips a turn ", Role.STRONG(unit.full_pips)),
    )
    return Column(*(part for pool in POOLS for part in (domain(pool), "")), Lines(derived))


def _traits_subpanel(unit: Unit, formulas: Formulas) -> Widget:
    def lasting(trait: Trait) -> str:
        if trait.stat is Stat.AMMO:
            return "until reloaded"
        if trait.turns is None:
            return "permanent"
        return "until next turn" if trait.turns == 1 else plural(trait.turns, "turn")

    rows = [(trait.name, effect(trait), "inborn") for trait in unit.character.traits]
    rows += [(t.name, effect(t), lasting(t)) for t in unit.traits if t.name != UNREADY]
    if not rows:
        return Paragraphs(Role.MUTED("None yet. Wounds, spells and spent pips all show here."))
    return Table(rows, ("Trait", "Effect", "Lasts"))


def _skills(unit: Unit, formulas: Formulas) -> Widget:
    levels = {skill.label: unit.character.skills.of(skill) for skill in Skill}
    known = sorted(filter(levels.get, levels), key=lambda name: -levels[name])
    rows = [(name, str(levels[name]), bar(levels[name], 100, 20, Role.GOOD)) for name in known]
    untrained = ", ".join(name for name in levels if name not in known) or "nothing"
    table = GridOrPlain(Table(rows, align="<>"), Table([row[:2] for row in rows]))
    return Column(table, "", Role.MUTED(f"Untrained in {untrained}."))


def _strike(strike: Strike) -> str:
    harm = f"{span(strike.low, strike.high)} {strike.harms.label}"
    return f"{strike.percent}%, {harm}, range {span(strike.min_range, strike.max_range)}"


def _weapon(unit: Unit, hand: Hand, formulas: Formulas) -> list[tuple[Text, Text]]:
    """Return the table rows for a weapon, as this character would wield it now."""
    weapon = unit.character.weapon(hand)
    strikes = strikes_of(replace(unit, in_hand=hand, thrown=()), formulas)
    standard = strikes[MELEE_STANDARD if hand is Hand.MELEE else RANGED_STANDARD]
    place = ", thrown" if hand in unit.thrown else ", in hand" if hand is unit.in_hand else ""
    ammo = f", {unit.left(Stat.AMMO)}/{weapon.ammo} shots" if weapon.ammo else ""
    rows: list[tuple[Text, Text]] = [
        (Role.STRONG(weapon.name), Role.MUTED(f"{weapon.skill.label} skill{ammo}{place}")),
        ("  Standard", _strike(standard)),
    ]
    if spell := weapon.spell:
        rows.append((Role.MAGIC(f"  {spell.name}"), _strike(strikes[spell.name])))
    if boon := weapon.boon:
        gift = f"{effect(boon.trait)}, {plural(boon.trait.turns or 0, 'turn')}"
        rows.append((Role.MAGIC(f"  {boon.trait.name}"), f"{gift}, range {boon.max_range}"))
    return [*rows, ("", "")]


def _equipment_subpanel(unit: Unit, formulas: Formulas) -> Widget:
    character = unit.character
    stops = [f"{unit.armor_against(pool)} {pool}" for pool in POOLS if unit.armor_against(pool)]
    rows = [row for hand in Hand for row in _weapon(unit, hand, formulas)]
    rows.append((Role.STRONG(character.armor.name), f"stops {', '.join(stops) or 'nothing'}"))
    if shield := character.shield:
        rows.append((Role.STRONG(shield.name), f"+{shield.block}% to Shield Block"))
    if character.heals:
        rows.append((Role.STRONG("Heal"), f"{unit.left(Stat.HEALS)}/{character.heals} charges"))
    return Table(rows)


SUBPANELS: dict[str, Callable[[Unit, Formulas], Widget]] = {
    "Attributes": _attributes_subpanel,
    "Traits": _traits_subpanel,
    "Skills": _skills,
    "Equipment": _equipment_subpanel,
}


def button_row(targets: Iterable[object], texts: Sequence[Text], gap: int = 0) -> Widget:
    """Return the texts side by side. A click on one points at its target."""
    buttons = (Clickable(target, Lines(text)) for target, text in zip(targets, texts, strict=True))
    return Row(*buttons, widths=[width_of(text) for text in texts], gap=gap)


def tabs(labels: dict[object, Text], current: object) -> Widget:
    """Return a row of labels to click, with an arrow at the current one."""
    texts = [
        (Role.KEY("►"), Role.SELECTED(label) if isinstance(label, str) else label)
        if target == current
        else (" ", label)
        for target, label in labels.items()
    ]
    return GridOrPlain(button_row(labels, texts, gap=2))


def sheet(unit: Unit, formulas: Formulas, place: int) -> Widget:
    """Return one page of a character's sheet under its tabs. Plain mode prints all four."""
    labels: dict[object, Text] = {Subpanel(n): name for n, name in enumerate(SUBPANELS)}
    pages = {name: draw(unit, formulas) for name, draw in SUBPANELS.items()}
    shown = Fill(tabs(labels, Subpanel(place)), "", list(pages.values())[place])
    return GridOrPlain(shown, Column(*(Panel(page, title=name) for name, page in pages.items())))


class TeamView:
    def __init__(self, setup: Setup) -> None:
        self._players = setup.players
        self._seats = [seat for seat, _ in setup.lineup]
        self.number: int | None = None  # of the character shown, while it is open
        self.subpanel = 0

    @property
    def is_open(self) -> bool:
        return self.number is not None

    def close(self) -> None:
        self.number = None

    def commands(self) -> Sequence[Command]:
        steps = {"c": 1, "down": 1, "up": -1}
        return [
            Command("c", "next character", self._step_through_team, values=steps),
            Command("Tab", "next subpanel", self._turn_subpanel, values=SUBPANEL_STEPS),
            Command("v", "other team", self._show_other_team),
            Command("Esc", "close", self.close),
            Command("q", "", lambda: None),  # it turns the hidden camera, and must not quit
        ]

    def point(self, target: object) -> None:
        if isinstance(target, Subpanel):
            self.subpanel = target.place
        elif isinstance(target, UnitTarget):
            self.number = target.number
        else:
            self.close()

    def over(self, scene: Widget, state: State, with_keys: bool = False) -> Widget:
        """Return the scene, under the team view if that is open. Its frame can list its keys."""
        if self.number is None:
            return scene
        unit = state.units[self.number]
        condition = Role.BAD(f"Out: {FATE_LABELS[unit.fate]}") if unit.fate else pip_count(unit)
        title = f"{unit.character.name} the {unit.character.role}"
        names: dict[object, Text] = {
            UnitTarget(n): badged_name(state.units[n]) for n in self._team(unit.seat)
        }
        panel = Panel(
            tabs(names, UnitTarget(self.number)),
            "",
            Lines((Role.STRONG(title), "   ", condition)),
            Fixed(16, sheet(unit, state.formulas, self.subpanel)),
            title=f"Team view: {self._players[unit.seat]}",
            note="  ".join(map(" ".join, hints_of(self.commands(), False))) if with_keys else "",
            role=SIDE_ROLES[unit.seat],
            padding=3,
        )
        return Overlay(scene, panel, 80)

    def _step_through_team(self, step: int) -> None:
        assert self.number is not None
        self.number = next_option(self._team(self._seats[self.number]), self.number, step)

    def _turn_subpanel(self, step: int) -> None:
        self.subpanel = (self.subpanel + step) % len(SUBPANELS)

    def _show_other_team(self) -> None:
        assert self.number is not None
        self.number = self._seats.index(1 - self._seats[self.number])

    def _team(self, seat: int) -> list[int]:
        return [number for number, owner in enumerate(self._seats) if owner == seat]
