"""The tables and cards that describe a fighter, an item or a mission."""

from collections import Counter
from collections.abc import Sequence

from dnd_arena.core.grid import square_name
from dnd_arena.core.text import Role, Span, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC, Catalogue, Enemy, Scenario
from dnd_arena.modes.skirmish.rules.ground import GROUND_NAMES, OPEN
from dnd_arena.modes.skirmish.rules.layout import enemy_fighter, lay_out, squares_of
from dnd_arena.modes.skirmish.rules.party import Market
from dnd_arena.modes.skirmish.rules.ruleset import goal_text
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Weapon
from dnd_arena.modes.skirmish.screens.field import GROUND_ROLES
from dnd_arena.ui.widgets import (
    Column,
    Content,
    Fill,
    GridOrPlain,
    Lines,
    Panel,
    Row,
    Table,
    Widget,
)

SHORT_LABELS = ("HP", "Damage", "Hit", "Crit", "Def", "M.Def", "Avoid", "Dodge")


def derived_stats(fighter: Fighter) -> dict[str, tuple[int, ...]]:
    """Return a fighter's combat stats by label. Damage and Hit have a value a weapon."""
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
    """Return a fighter's combat stats as text, in the order of SHORT_LABELS."""
    return [slashed(values) for values in derived_stats(fighter).values()]


def stats_table(rows: Sequence[tuple[Text, Fighter]]) -> Widget:
    """Make a table with a row of combat stats for each labelled fighter."""
    cells = [(label, *stat_cells(fighter)) for label, fighter in rows]
    return Table(cells, ("", *SHORT_LABELS), "<" + ">" * len(SHORT_LABELS))


def changes(before: Fighter, after: Fighter) -> dict[str, Text]:
    """Return each combat stat that differs, written as `old → new`."""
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


def mission_card(catalogue: Catalogue, scenario: Scenario, *notes: Content) -> Widget:
    """Returns a panel with a mission's goal, its map with the units and a legend, and notes."""
    party = Market(catalogue, scenario).suggested_party()
    setup = lay_out(catalogue, scenario, party, (None, None))
    ground, counts = setup.ground, _enemy_counts(catalogue, scenario)
    letters = _letters(list(counts))
    marks = {square: GROUND_ROLES[mark](mark) for square, mark in ground.marks.items()}
    for number, square in enumerate(squares_of(scenario, scenario.starts), 1):
        marks[square] = Role.SIDE_A(number)
    for placed in scenario.allies:
        ally = Role.SIDE_A("*" if placed.vital else "+")
        marks |= dict.fromkeys(squares_of(scenario, placed.at), ally)
    for placed in scenario.enemies:
        if placed.arrives == 1:
            letter = letters[catalogue.enemy(placed.unit)]
            marks |= dict.fromkeys(squares_of(scenario, placed.at), letter)
    columns = range(ground.width)
    rows: list[Text] = [Role.MUTED("   " + " ".join(square_name((x, 0))[0] for x in columns))]
    for y in range(ground.height):
        rows.append((Role.MUTED(f"{y + 1:<3}"), joined((marks[x, y] for x in columns), " ")))
    legend: list[Text] = [
        (letters[enemy], f" {enemy.name}", Role.MUTED(f" x{count}" if count > 1 else ""))
        for enemy, count in counts.items()
    ]
    legend += [
        (GROUND_ROLES[mark](mark), Role.MUTED(f" {name}"))
        for mark, name in GROUND_NAMES.items()
        if mark != OPEN and mark in ground.marks.values()
    ]
    picture = Row(Lines(*rows), Lines("", *legend), widths=(2 * ground.width + 5,))
    goal = Role.STRONG(goal_text(setup))
    return Panel(goal, picture, GridOrPlain(""), Fill(*notes), title=scenario.name)


def enemy_table(catalogue: Catalogue, scenario: Scenario) -> Widget:
    """Show the stats and gear of each kind of enemy in the mission."""
    enemies = list(_enemy_counts(catalogue, scenario))
    fighters = [enemy_fighter(catalogue, scenario, enemy) for enemy in enemies]
    notes = [
        (
            Role.SIDE_B(f.name),
            f", {f.role}: {gear_text(f)}",
            f"; {e.steps} steps" if e.steps else "",
        )
        for e, f in zip(enemies, fighters, strict=True)
    ]
    return Column(stats_table([(Role.SIDE_B(f.name), f) for f in fighters]), "", Lines(*notes))


def _enemy_counts(catalogue: Catalogue, scenario: Scenario) -> Counter[Enemy]:
    return Counter(catalogue.enemy(placed.unit) for placed in scenario.enemies for _ in placed.at)


def _letters(enemies: Sequence[Enemy]) -> dict[Enemy, Span]:
    """Give each enemy a letter for the map: the first of its name that is still free."""
    letters: dict[Enemy, Span] = {}
    for enemy in enemies:
        taken = {letter.text for letter in letters.values()}
        options = (c for c in enemy.name.upper() + "ZYXWVUTSRQPONMLKJ" if "A" <= c <= "Z")
        letters[enemy] = Role.SIDE_B(next(c for c in options if c not in taken))
    return letters
