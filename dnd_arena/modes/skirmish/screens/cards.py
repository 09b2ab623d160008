"""The panels beside the map, and the lines that stand for them in plain mode."""

from dnd_arena.core.grid import square_name
from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Text, join_with_and, plural
from dnd_arena.core.typeset import fit, joined
from dnd_arena.modes.skirmish.rules.danger import Danger
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN
from dnd_arena.modes.skirmish.rules.goals import goal_text
from dnd_arena.modes.skirmish.rules.narration import unit_name
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.screens.aims import Aim
from dnd_arena.modes.skirmish.screens.squares import SIDE_MARKS, death_text
from dnd_arena.modes.skirmish.screens.stats import derived_stats, reach_text, slashed
from dnd_arena.ui.widgets import Clickable, Gauge, LabelledValues, Lines, Panel, Widget


def exact_percent(chance: int) -> str:
    """Two decimals are exact for a chance out of CERTAIN."""
    return f"{100 * chance / CERTAIN:g}%"


def roster(state: State) -> Widget:
    """Everyone on the map, and the party's fallen."""
    rows: list[Widget] = []
    for unit, piece in enumerate(state.pieces):
        seat, fighter = state.seat_of(unit), state.fighter(unit)
        role = SIDE_ROLES[seat] if piece.on_map else Role.MUTED
        label = fit(role(f"{SIDE_MARKS[seat]} {fighter.name}"), 11)
        if piece.on_map:
            health = (
                bar(piece.hp, fighter.stats.hp, 6),
                fit(f"{piece.hp}/{fighter.stats.hp}", 8, ">"),
            )
            rows.append(Clickable(piece.square, Lines((label, health))))
        elif seat == 0:
            rows.append(Lines((label, Role.GOOD("escaped") if piece.hp else Role.MUTED("fallen"))))
    return Panel(*rows)


def roster_line(state: State, seat: int) -> str:
    units = ((state.fighter(unit), state.pieces[unit]) for unit in state.standing(seat))
    listed = (f"{f.name} {square_name(p.square)} {p.hp}/{f.stats.hp} HP" for f, p in units)
    return f"{state.setup.names[seat]}: {', '.join(listed) or 'none left'}"


def unit_card(state: State, unit: int) -> Widget:
    fighter = state.fighter(unit)
    weapons = [
        (fit(w.name, 13), f"{fighter.damage(w):4}{fighter.hit(w):4}{reach_text(w):>4}")
        for w in fighter.weapons
    ]

    def stat_row(*pairs: tuple[str, int]) -> Text:
        return joined(((Role.MUTED(label), f" {value}") for label, value in pairs), "  ")

    return Panel(
        Gauge("HP", state.pieces[unit].hp, fighter.stats.hp),
        Lines(
            Role.MUTED("Weapon        Dmg Hit Rng"),
            *weapons,
            stat_row(("Defence", fighter.defense), ("Magic Def", fighter.magic_defense)),
            stat_row(("Avoid", fighter.avoid), ("Dodge", fighter.dodge)),
        ),
        title=(unit_name(state.setup, unit), f", {fighter.role}"),
        note=", ".join([*_traits(state, unit), f"Crit {fighter.critical}"]),
    )


def unit_line(state: State, unit: int) -> str:
    fighter = state.fighter(unit)
    weapons = "/".join(f"{w.name} (range {reach_text(w)})" for w in fighter.weapons)
    listed = ", ".join(
        f"{label} {slashed(values)}" for label, values in derived_stats(fighter).items()
    )
    about = ", ".join((fighter.name, fighter.role, *_traits(state, unit)))
    return f"{about}, with {weapons}: {listed}."


def _traits(state: State, unit: int) -> list[str]:
    placed, shelter = state.setup.units[unit], state.setup.shelter_at(state.pieces[unit].square)
    traits = {
        "vital": placed.vital,
        f"{placed.steps} steps": placed.steps,
        f"trees +{shelter}": shelter,
        "guard": placed.guards,
    }
    return [trait for trait, holds in traits.items() if holds]


def goal_line(state: State) -> Text:
    turns = [state.setup.units[unit].arrives for unit in state.still_to_arrive()]
    coming = Role.WARNING(f" More come on turn {min(turns)}.") if turns else ""
    return (Role.STRONG(goal_text(state.setup)), coming)


def danger_text(state: State, danger: Danger) -> str:
    if not danger.attackers:
        return "out of every enemy's reach"
    names = [state.fighter(enemy).name for enemy in danger.attackers]
    who = join_with_and(names) if len(names) < 3 else plural(len(names), "enemy", "enemies")
    death = f", {death_text(danger.death)} to die" if danger.death else ""
    return f"open to {who}; about {danger.damage:.0f} damage{death}"


def _odds_rows(state: State, aim: Aim) -> list[tuple[str, str]]:
    odds = aim.odds
    return [
        ("Hit", f"{odds.hit_percent}%"),
        ("Critical", f"{odds.critical_percent}% of hits"),
        ("Kill", exact_percent(odds.kill_chance(state.pieces[aim.attack.target].hp))),
        ("Damage", f"{odds.damage}, crit {odds.critical_damage}"),
    ]


def _weapon_and_post(state: State, aim: Aim) -> str:
    unit = aim.attack.unit
    moving = "" if aim.origin == state.pieces[unit].square else f" from {square_name(aim.origin)}"
    return state.fighter(unit).weapons[aim.attack.weapon].name + moving


def forecast_card(state: State, aim: Aim) -> Widget:
    attack = aim.attack
    title = (unit_name(state.setup, attack.unit), " → ", unit_name(state.setup, attack.target))
    sheet = LabelledValues(
        *((label, Role.STRONG(value)) for label, value in _odds_rows(state, aim))
    )
    return Panel(sheet, title=title, note=_weapon_and_post(state, aim), role=Role.KEY)


def forecast_line(state: State, aim: Aim) -> str:
    attacker, target = (state.fighter(n).name for n in (aim.attack.unit, aim.attack.target))
    odds = "; ".join(f"{label.lower()} {value}" for label, value in _odds_rows(state, aim))
    return f"{attacker} can attack {target} ({_weapon_and_post(state, aim)}): {odds}"
