"""Reading and checking skirmish content: the game's own in content.toml, and a user's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from math import ceil
from operator import or_
from pathlib import Path
from typing import Any

from dnd_arena.core.content import Section
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.grid import square_name
from dnd_arena.core.text import join_with_and, plural
from dnd_arena.modes.skirmish.rules.catalogue import (
    ArmorEntry,
    CampaignEntry,
    Catalogue,
    Character,
    Enemy,
    Scenario,
    ShieldEntry,
    WeaponEntry,
)
from dnd_arena.modes.skirmish.rules.forecast import CRITICAL_MULTIPLIER
from dnd_arena.modes.skirmish.rules.ground import (
    BIT,
    Ground,
    map_problem,
    ring,
    squares_in,
    steps_from,
)
from dnd_arena.modes.skirmish.rules.layout import lay_out, squares_of
from dnd_arena.modes.skirmish.rules.party import Market, carrying, check_armed
from dnd_arena.modes.skirmish.rules.state import Setup
from dnd_arena.modes.skirmish.rules.units import Kind, Weapon

ENTRY_LIMIT = 200  # in each table

_FILE = Path(__file__).with_name("content.toml")
_TABLES: Mapping[str, Any] = {
    "weapons": WeaponEntry,
    "armor": ArmorEntry,
    "shields": ShieldEntry,
    "characters": Character,
    "enemies": Enemy,
    "scenarios": Scenario,
    "campaigns": CampaignEntry,
}


def content_text() -> str:
    return _FILE.read_text(encoding="utf-8")


@cache
def built_in() -> Catalogue:
    """Return the game's own content. It skips the checks of `extended`; a test makes them."""
    section = Section.of_file(_FILE).sections("mode", ["skirmish"])["skirmish"]
    catalogue, _ = _read(Catalogue(), section)
    section.raise_mistakes()
    return catalogue


def extended(base: Catalogue, section: Section) -> Catalogue:
    """Return `base` with a file's entries added. Mistakes are noted in the section."""
    catalogue, broken = _read(base, section)
    _Checker(catalogue, section, broken).check()
    return catalogue


def _read(base: Catalogue, section: Section) -> tuple[Catalogue, set[str]]:
    """Return the merged catalogue, and the folded names of the entries with mistakes."""
    tables, broken = {name: getattr(base, name) for name in _TABLES}, set[str]()
    for name, table in section.sections("table", list(_TABLES)).items():
        entries = table.entries(_TABLES[name])
        broken |= {*map(fold_name, table.table)} - {*map(fold_name, entries)}
        added = section.added(name, tables[name], entries, ENTRY_LIMIT)
        if len(added) <= ENTRY_LIMIT:
            tables[name] = added
    return Catalogue(**tables), broken


class _Checker:
    """Checks the references between entries, built-in too, since a file may replace any."""

    def __init__(self, catalogue: Catalogue, section: Section, broken: set[str]) -> None:
        self._catalogue, self._section, self._broken = catalogue, section, broken

    def check(self) -> None:
        catalogue = self._catalogue
        self._check_gear_names()
        for name, character in catalogue.characters.items():
            self._check_gear(f"characters.{name}.gear", character)
            self._check_names(f"characters.{name}.upgrades", character.upgrades, self._sold_item)
        for name, enemy in catalogue.enemies.items():
            self._check_gear(f"enemies.{name}.gear", enemy)
        # A scenario is laid out only from sound parts, so that one mistake is reported once.
        sound = not self._section.mistakes
        for name, scenario in catalogue.scenarios.items():
            if self._check_scenario(f"scenarios.{name}", scenario) and sound:
                with self._section.checking(f"scenarios.{name}"):
                    self._check_playable(f"scenarios.{name}", scenario)
        for name, campaign in catalogue.campaigns.items():
            self._check_names(f"campaigns.{name}.missions", campaign.missions, catalogue.scenario)

    def _check_names(self, key: str, names: Iterable[str], find: Callable[[str], object]) -> bool:
        """Note each name that `find` refuses as a mistake, and return whether all are good."""
        before, usable = len(self._section.mistakes), True
        for name in names:
            if fold_name(name) in self._broken:
                usable = False
                continue
            with self._section.checking(key):
                find(name)
        return usable and len(self._section.mistakes) == before

    def _check_gear_names(self) -> None:
        tables: dict[str, str] = {}
        for table in ("weapons", "armor", "shields"):
            for name in getattr(self._catalogue, table):
                if (first := tables.setdefault(fold_name(name), table)) != table:
                    self._section.note(f"{table}.{name}", f"{first} has an entry of this name")

    def _sold_item(self, name: str) -> None:
        (item,) = self._catalogue.items([name])
        if self._catalogue.gear[item.name].price is None:
            raise InputError(f"the {item.name} has no price, so a character cannot buy it")

    def _check_gear(self, key: str, owner: Character | Enemy) -> None:
        items = self._catalogue.items
        find = self._sold_item if isinstance(owner, Character) else lambda name: items([name])
        if self._check_names(key, owner.gear, find):
            with self._section.checking(key):
                check_armed((carrying(owner.unequipped(1), items(owner.gear)),))

    def _check_scenario(self, key: str, scenario: Scenario) -> bool:
        """Notes mistakes in a scenario's names, map and squares. Returns whether it has none."""
        catalogue, check = self._catalogue, self._check_names
        found = [check(f"{key}.party", scenario.party, catalogue.character)]
        squares = {f"{key}.starts": scenario.starts}
        for table in ("allies", "enemies"):
            for place, placed in enumerate(getattr(scenario, table), 1):
                found.append(check(f"{key}.{table}[{place}].unit", [placed.unit], catalogue.enemy))
                squares[f"{key}.{table}[{place}].at"] = placed.at
        if problem := map_problem(scenario.rows):
            self._section.note(f"{key}.map", problem)
            return False
        for at, names in squares.items():
            found.append(check(at, names, lambda name: squares_of(scenario, [name])))
        return all(found)

    def _check_playable(self, key: str, scenario: Scenario) -> None:
        market = Market(self._catalogue, scenario)
        names = market.suggested_names()
        if len(names) != market.party_size:
            given = f"party names {len(names)}" if scenario.party else f"{len(names)} can be hired"
            raise InputError(f"starts has {plural(market.party_size, 'square')}, but {given}")
        recruits = market.party_of(names)
        cost = sum(market.price(item) for name in names for item in market.usual_gear(name))
        if cost > scenario.gold:
            whose = (
                "its party" if scenario.party else "with no party given, the first characters go"
            )
            self._section.note(
                f"{key}.gold",
                f"{scenario.gold:,} does not buy the usual gear of "
                f"{join_with_and([recruit.name for recruit in recruits])} ({whose}); "
                f"set gold to {cost:,} or more, or set party to characters with cheaper gear",
            )
            return
        setup = lay_out(self._catalogue, scenario, market.suggested_party(), (None, None))
        to_exit = steps_from(setup.ground, setup.ground.exits)
        for unit in setup.units:
            if to_exit and unit.seat == 0 and unit.start not in to_exit:
                raise InputError(f"there is no way from {square_name(unit.start)} to an exit")
        for problem in goal_problems(setup, market):
            self._section.note_flaw(key, problem)


def goal_problems(setup: Setup, market: Market) -> Iterator[str]:
    """Yield the reasons why no party could reach the mission's goal.

    It is judged generously: nobody is in the way, the enemy comes to meet the party, and every
    attack is a critical hit with the best weapon on offer. `setup` has the suggested party.
    """
    if setup.goal == "hold":
        for enemy in setup.sides[1]:
            if setup.last_turn and (turn := setup.units[enemy].arrives) > setup.last_turn:
                yield f"{_unit_label(setup, enemy)} is due in turn {turn}, after last_turn"
        return
    leaders = [unit for unit in setup.sides[1] if setup.units[unit].vital]
    ways = [_escape_problem(setup)] if setup.goal == "escape" else []
    if leaders or not ways:
        arms = _BestWeapons(setup, market)
        targets = [[leader] for leader in leaders] or [list(setup.sides[1])]
        ways += [_defeat_problem(setup, arms, enemies) for enemies in targets]
    if all(ways):
        yield ways[0]


class _BestWeapons:
    """Finds the best weapon of each kind that a recruit or an ally could have."""

    def __init__(self, setup: Setup, market: Market) -> None:
        characters = market.catalogue.characters
        usual = (item for name in characters for item in market.usual_gear(name))
        weapons = [item for item in (*market.stock.values(), *usual) if isinstance(item, Weapon)]
        best = {weapon.kind: weapon for weapon in sorted(weapons, key=lambda each: each.damage)}
        recruits = [each.unequipped(market.scenario.level) for each in characters.values()]
        ours = [setup.units[unit].fighter for unit in setup.sides[0]]
        pairs = [(recruit, weapon) for recruit in recruits for weapon in best.values()]
        pairs += [(fighter, weapon) for fighter in ours for weapon in fighter.weapons]
        self.weapons = list({weapon.kind: weapon for _, weapon in pairs}.values())
        self.damage = dict.fromkeys(Kind, 0)
        for fighter, weapon in pairs:
            self.damage[weapon.kind] = max(self.damage[weapon.kind], fighter.damage(weapon))


def _escape_problem(setup: Setup) -> str:
    """Returns why the party cannot reach an exit in time, or "" if it can."""
    for unit in setup.sides[0]:
        start = setup.units[unit].start
        moves = _reach_by_moves(setup.ground, BIT[start], setup.steps_of(unit))
        count = next((n for n, squares in enumerate(moves) if squares & setup.ground.exits), None)
        if count is None:
            return f"{_unit_label(setup, unit)} has too few steps to cross the mud to an exit"
        if problem := _too_late(setup, 2 * count - 1, f"reach an exit from {square_name(start)}"):
            return problem
    return ""


def _defeat_problem(setup: Setup, arms: _BestWeapons, enemies: Sequence[int]) -> str:
    """Returns why the party cannot defeat these enemies in time, or "" if it might."""
    firsts, attacks = [], 0
    for enemy in enemies:
        fighter, who = setup.units[enemy].fighter, _unit_label(setup, enemy)
        if _out_of_reach(setup, enemy):
            return f"{who} is walled off from the party, and can stay out of its weapons' range"
        harm = max(
            damage - (fighter.magic_defense if kind is Kind.STAFF else fighter.defense)
            for kind, damage in arms.damage.items()
        )
        if harm <= 0:
            return f"no weapon on offer can harm {who}"
        attacks += ceil(fighter.stats.hp / (CRITICAL_MULTIPLIER * harm))
        firsts.append(_first_attack(setup, arms, enemy))
        if problem := _too_late(setup, firsts[-1], f"attack {who}"):
            return problem
    turn = min(firsts) + 2 * (ceil(attacks / len(setup.sides[0])) - 1)
    return _too_late(setup, turn, f"make the {plural(attacks, 'attack')} that it needs")


def _out_of_reach(setup: Setup, enemy: int) -> bool:
    """Return whether the enemy can stand where the party can neither walk nor shoot."""
    covered = 0
    for unit in setup.sides[0]:
        area = _reach_of(setup, unit)[-1]
        covered |= area
        for weapon in setup.units[unit].fighter.weapons:
            covered |= _in_range(area, weapon.reach)
    return bool(_reach_of(setup, enemy)[-1] & ~covered)


def _first_attack(setup: Setup, arms: _BestWeapons, enemy: int) -> int:
    """Return the earliest turn in which the party, whose turns are odd, could attack it."""
    arrives = setup.units[enemy].arrives
    turn = arrives | 1
    while True:
        theirs = _reach_after(setup, enemy, turn // 2 - arrives // 2)
        for unit in setup.sides[0]:
            for weapon in arms.weapons:
                ours = _reach_after(setup, unit, turn // 2 + weapon.is_melee)
                if _in_range(ours, weapon.reach) & theirs:
                    return turn
        if turn > (setup.last_turn or 0):
            return turn
        turn += 2


def _too_late(setup: Setup, turn: int, deed: str) -> str:
    if setup.last_turn is None or turn <= setup.last_turn:
        return ""
    return (
        f"last_turn is {setup.last_turn}, but the party cannot {deed} before turn {turn} "
        "(each side's turn counts as one)"
    )


def _unit_label(setup: Setup, unit: int) -> str:
    return f"{setup.units[unit].fighter.name} on {square_name(setup.units[unit].start)}"


def _reach_after(setup: Setup, unit: int, count: int) -> int:
    return _reach_of(setup, unit)[: count + 1][-1]


def _reach_of(setup: Setup, unit: int) -> list[int]:
    return _reach_by_moves(setup.ground, BIT[setup.units[unit].start], setup.steps_of(unit))


@lru_cache(maxsize=64)
def _reach_by_moves(ground: Ground, start: int, steps: int) -> list[int]:
    """Return masks of the squares within 0, 1, ... moves, until more moves add none."""
    found = [start]
    while (further := ground.reach(found[-1], steps, 0)) != found[-1]:
        found.append(further)
    return found


@lru_cache(maxsize=1024)
def _in_range(squares: int, reach: range) -> int:
    return reduce(or_, (ring(square, reach) for square in squares_in(squares)))
