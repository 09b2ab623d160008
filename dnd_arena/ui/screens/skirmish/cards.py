"""The panels beside the map, and the lines that stand for them in plain mode."""

from dnd_arena.core.grid import square_name
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.core.typeset import fit, joined
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.skirmish.forecast import CERTAIN
from dnd_arena.rulesets.skirmish.narration import unit_name
from dnd_arena.rulesets.skirmish.state import State
from dnd_arena.ui.screens.skirmish.aims import Aim
from dnd_arena.ui.screens.skirmish.squares import SIDE_MARKS
from dnd_arena.ui.screens.skirmish.stats import derived_stats, reach_text, shown
from dnd_arena.ui.widgets import Clickable, Gauge, LabelledValues, Lines, Panel, Table, Widget


def exact_percent(chance: int) -> str:
    """Two decimals are exact for a chance out of CERTAIN."""
    return f"{100 * chance / CERTAIN:g}%"


def roster(state: State) -> Widget:
    rows: list[Widget] = []
    for unit, piece in enumerate(state.pieces):
        seat, fighter = state.seat_of(unit), state.fighter(unit)
        role = SIDE_ROLES[seat] if piece.hp else Role.MUTED
        label = fit(role(f"{SIDE_MARKS[seat]} {fighter.name}"), 9)
        most = fighter.stats.hp
        health = (bar(piece.hp, most, 8), fit(f"{piece.hp}/{most}", 8, ">"))
        text = Lines((label, " ", health if piece.hp else Role.MUTED("fallen")))
        rows.append(Clickable(piece.square, text) if piece.hp else text)
    return Panel(*rows)


def roster_line(state: State, seat: int) -> str:
    units = ((state.fighter(unit), state.pieces[unit]) for unit in state.standing(seat))
    told = (f"{f.name} {square_name(p.square)} {p.hp}/{f.stats.hp} HP" for f, p in units)
    return f"{state.setup.names[seat]}: {', '.join(told) or 'all fallen'}"


def unit_card(state: State, unit: int) -> Widget:
    fighter = state.fighter(unit)
    weapons = [
        (weapon.name, str(fighter.damage(weapon)), str(fighter.hit(weapon)), reach_text(weapon))
        for weapon in fighter.weapons
    ]

    def told(*pairs: tuple[str, int]) -> Text:
        return joined(((Role.MUTED(label), f" {value}") for label, value in pairs), "  ")

    return Panel(
        Gauge("HP", state.pieces[unit].hp, fighter.stats.hp),
        Table(weapons, ("Weapon", "Dmg", "Hit", "Rng"), "<>>>"),
        Lines(
            told(("Defense", fighter.defense), ("Magic Def", fighter.magic_defense)),
            told(("Avoid", fighter.avoid), ("Dodge", fighter.dodge)),
        ),
        title=(unit_name(state.setup, unit), f", {fighter.role}"),
        note=f"Critical {fighter.critical}",
    )


def unit_line(state: State, unit: int) -> str:
    fighter = state.fighter(unit)
    weapons = "/".join(f"{w.name} (range {reach_text(w)})" for w in fighter.weapons)
    told = ", ".join(f"{label} {shown(values)}" for label, values in derived_stats(fighter).items())
    return f"{fighter.name}, {fighter.role}, with {weapons}: {told}."


def _odds(state: State, aim: Aim) -> list[tuple[str, str]]:
    blow = aim.blow
    return [
        ("Hit", f"{blow.hit_percent}%"),
        ("Critical", f"{blow.critical_percent}% of hits"),
        ("Kill", exact_percent(blow.kill_chance(state.pieces[aim.attack.target].hp))),
        ("Damage", f"{blow.damage}, critical {blow.critical_damage}"),
    ]


def _means(state: State, aim: Aim) -> str:
    unit = aim.attack.unit
    moving = "" if aim.post == state.pieces[unit].square else f" from {square_name(aim.post)}"
    return state.fighter(unit).weapons[aim.attack.weapon].name + moving


def forecast_card(state: State, aim: Aim) -> Widget:
    attack = aim.attack
    title = (unit_name(state.setup, attack.unit), " → ", unit_name(state.setup, attack.target))
    sheet = LabelledValues(*((label, Role.STRONG(value)) for label, value in _odds(state, aim)))
    return Panel(sheet, title=title, note=_means(state, aim), role=Role.KEY)


def forecast_line(state: State, aim: Aim) -> str:
    attacker, target = (state.fighter(n).name for n in (aim.attack.unit, aim.attack.target))
    odds = "; ".join(f"{label.lower()} {value}" for label, value in _odds(state, aim))
    return f"{attacker} can attack {target} ({_means(state, aim)}): {odds}"
