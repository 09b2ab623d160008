"""A character's four subpanels, for the team view and for team management."""

from collections.abc import Callable
from typing import NamedTuple

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.rulesets.tactics.character import Blow, Trait
from dnd_arena.rulesets.tactics.narration import effect
from dnd_arena.rulesets.tactics.stats import DOMAINS, POOLS, Hand, Skill, Stat
from dnd_arena.rulesets.tactics.unit import UNREADY, Unit
from dnd_arena.ui.screens.tactics.marks import span
from dnd_arena.ui.typeset import fit, width_of
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    Either,
    Gauge,
    Lines,
    Row,
    Table,
    Widget,
    Words,
    bar,
)


class Subpanel(NamedTuple):
    """What a click on a tab points at."""

    place: int


def pool_gauges(unit: Unit) -> Widget:
    return Column(
        *(
            Gauge(fit(pool.capitalize(), 8), unit.left(pool), max(unit.full(pool), 0))
            for pool in POOLS
        )
    )


def _attributes(unit: Unit) -> Widget:
    def figure(stat: Stat) -> tuple[Text, Text]:
        change = unit.figures[stat] - getattr(unit.character.attributes, stat)
        note = (Role.GOOD if change > 0 else Role.BAD)(f" ({change:+})") if change else ""
        return stat.label, (Role.STRONG(unit.left(stat)), note)

    columns = [[figure(stat) for stat in domain] for domain in DOMAINS.values()]
    rows = [[cell for pair in row for cell in pair] for row in zip(*columns, strict=True)]
    header = [cell for pool in POOLS for cell in (pool.capitalize(), "")]
    derived = (
        *("Initiative ", Role.STRONG(unit.initiative), "   Movement ", Role.STRONG(unit.movement)),
        *("   Pips a turn ", Role.STRONG(unit.full_pips)),
    )
    return Column(Table(rows, header), "", Lines(derived), "", pool_gauges(unit))


def _traits(unit: Unit) -> Widget:
    def lasting(trait: Trait) -> str:
        if trait.stat is Stat.AMMO:
            return "until reloaded"
        if trait.turns is None:
            return "permanent"
        return "until next turn" if trait.turns == 1 else plural(trait.turns, "turn")

    rows = [(trait.name, effect(trait), "inborn") for trait in unit.character.traits]
    rows += [(t.name, effect(t), lasting(t)) for t in unit.traits if t.name != UNREADY]
    if not rows:
        return Words(Role.MUTED("None yet. Wounds, spells and spent pips all show here."))
    return Table(rows, ("Trait", "Effect", "Lasts"))


def _skills(unit: Unit) -> Widget:
    levels = {skill.label: unit.character.skills.of(skill) for skill in Skill}
    known = sorted(filter(levels.get, levels), key=lambda name: -levels[name])
    rows = [(name, str(levels[name]), bar(levels[name], 100, 20, Role.GOOD)) for name in known]
    untrained = ", ".join(name for name in levels if name not in known) or "nothing"
    table = Either(Table(rows, align="<>"), Table([row[:2] for row in rows]))
    return Column(table, "", Role.MUTED(f"Untrained in {untrained}."))


def _blow(blow: Blow, unit: Unit) -> str:
    kind = blow.harms.label if blow.harms in POOLS else f"{blow.harms.label} drain"
    reach = span(blow.min_range, blow.max_range)
    return f"{span(blow.low, blow.high)} {kind}, range {reach}"


def _weapon(unit: Unit, hand: Hand) -> list[tuple[Text, Text]]:
    weapon = unit.character.weapon(hand)
    place = ", thrown" if hand in unit.thrown else ", in hand" if hand is unit.in_hand else ""
    ammo = f", {unit.left(Stat.AMMO)}/{weapon.ammo} shots" if weapon.ammo else ""
    rows: list[tuple[Text, Text]] = [
        (Role.STRONG(weapon.name), _blow(weapon.blow, unit)),
        ("", Role.MUTED(f"{weapon.skill.label} skill{ammo}{place}")),
    ]
    if spell := weapon.spell:
        rows.append((Role.MAGIC(f"  {spell.name}"), _blow(spell.blow, unit)))
    if boon := weapon.boon:
        turns = plural(boon.trait.turns or 0, "turn")
        gift = f"{effect(boon.trait)} for {turns}, range {boon.max_range}"
        rows.append((Role.MAGIC(f"  {boon.trait.name}"), gift))
    return rows


def _equipment(unit: Unit) -> Widget:
    character = unit.character
    stops = [f"{unit.armor_against(pool)} {pool}" for pool in POOLS if unit.armor_against(pool)]
    rows = [row for hand in Hand for row in _weapon(unit, hand)]
    rows.append((Role.STRONG(character.armor.name), f"stops {', '.join(stops) or 'nothing'}"))
    if shield := character.shield:
        rows.append((Role.STRONG(shield.name), f"+{shield.block}% to Shield Block"))
    if character.heals:
        rows.append((Role.STRONG("Heal"), f"{unit.left(Stat.HEALS)}/{character.heals} charges"))
    return Table(rows)


SUBPANELS: dict[str, Callable[[Unit], Widget]] = {
    "Attributes": _attributes,
    "Traits": _traits,
    "Skills": _skills,
    "Equipment": _equipment,
}


def tabs(labels: dict[object, Text], current: object) -> Widget:
    """A row of labels to click, with an arrow at the current one."""
    texts = [
        (Role.KEY("►"), Role.SELECTED(label) if isinstance(label, str) else label)
        if target == current
        else (" ", label)
        for target, label in labels.items()
    ]
    buttons = (Clickable(target, Lines(text)) for target, text in zip(labels, texts, strict=True))
    return Either(Row(*buttons, widths=[width_of(text) for text in texts], gap=2))


def sheet(unit: Unit, place: int) -> Widget:
    """One subpanel under its tabs."""
    names = list(SUBPANELS)
    heading = tabs({Subpanel(n): name for n, name in enumerate(names)}, Subpanel(place))
    return Column(heading, "", SUBPANELS[names[place]](unit))


def whole_sheet(unit: Unit) -> Widget:
    """All four, one under another."""
    return Column(
        *(part for name, draw in SUBPANELS.items() for part in (Role.TITLE(name), draw(unit), ""))
    )
