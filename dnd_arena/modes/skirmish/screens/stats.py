"""A fighter's derived stats and gear, in words."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Weapon
from dnd_arena.ui.widgets import Table, Widget

SHORT_LABELS = ("HP", "Damage", "Hit", "Crit", "Def", "M.Def", "Avoid", "Dodge")


def derived_stats(fighter: Fighter) -> dict[str, tuple[int, ...]]:
    """Damage and Hit have a value for each weapon carried."""
    return {
        "HP": (fighter.stats.hp,),
        "Damage": tuple(map(fighter.damage, fighter.weapons)),
        "Hit": tuple(map(fighter.hit, fighter.weapons)),
        "Critical": (fighter.critical,),
        "Defence": (fighter.defense,),
        "Magic Def": (fighter.magic_defense,),
        "Avoid": (fighter.avoid,),
        "Dodge": (fighter.dodge,),
    }


def slashed(values: Sequence[int]) -> str:
    return "/".join(map(str, values)) or "-"


def stat_cells(fighter: Fighter) -> list[str]:
    """To go under SHORT_LABELS."""
    return [slashed(values) for values in derived_stats(fighter).values()]


def stats_table(rows: Sequence[tuple[Text, Fighter]]) -> Widget:
    """Each fighter's derived stats, after its label."""
    cells = [(label, *stat_cells(fighter)) for label, fighter in rows]
    return Table(cells, ("", *SHORT_LABELS), "<" + ">" * len(SHORT_LABELS))


def changes(before: Fighter, after: Fighter) -> dict[str, Text]:
    """Each stat that differs, as `old → new`."""
    found: dict[str, Text] = {}
    for (label, old), new in zip(
        derived_stats(before).items(), derived_stats(after).values(), strict=True
    ):
        if old != new:
            role = Role.GOOD if sum(new) > sum(old) else Role.BAD
            found[label] = (slashed(old), " → ", role(slashed(new)))
    return found


def reach_text(weapon: Weapon) -> str:
    return "-".join(map(str, sorted({weapon.reach[0], weapon.reach[-1]})))


def gear_text(fighter: Fighter) -> str:
    return ", ".join(item.name for item in fighter.gear if item != TUNIC) or "No gear"


def item_text(item: Item) -> str:
    if isinstance(item, Weapon):
        limit = "" if item.is_melee else ", not after a move"
        kind = item.kind.value.capitalize()
        return f"{kind}: damage {item.damage}, hit {item.hit}, range {reach_text(item)}{limit}."
    if isinstance(item, Armor):
        return f"Armor: defence {item.defense}, penalty {item.penalty}."
    return f"Shield: defence {item.defense}. It goes with a sword."
