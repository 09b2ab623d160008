"""The skirmish's content: gear, characters, enemies, scenarios and campaigns, as files give it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from dnd_arena.core.fields import choose
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import SAFE_PATTERN, Name
from dnd_arena.modes.skirmish.rules.state import SIDE_LIMITS, Goal, Steps, Turn
from dnd_arena.modes.skirmish.rules.units import (
    Armor,
    Fighter,
    HitPoints,
    Item,
    Kind,
    Score,
    Shield,
    Stats,
    Weapon,
)

MAX_LEVEL = 30
TUNIC = Armor("Tunic", defense=0, penalty=0)  # worn by whoever has no armor

Gold = Annotated[int, Meta(ge=0, le=99_999)]
Price = Annotated[int, Meta(ge=0, le=9_999)]
FighterLevel = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
Tier = Annotated[int, Meta(ge=1, le=9)]
Blurb = Annotated[str, Meta(max_length=72, pattern=SAFE_PATTERN)]
Prose = Annotated[str, Meta(max_length=400, pattern=SAFE_PATTERN)]
Gear = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=4)]


class GearEntry(Value, frozen=True, kw_only=True):
    name: Name
    price: Price | None = None  # None for what no shop sells
    tier: Tier = 1  # a scenario's shop sells the tiers up to its own

    @property
    def item(self) -> Item:
        raise NotImplementedError


class WeaponEntry(GearEntry, frozen=True):
    kind: Kind
    damage: Score
    hit: Score

    @property
    def item(self) -> Item:
        return Weapon(self.name, self.kind, self.damage, self.hit)


class ArmorEntry(GearEntry, frozen=True):
    defense: Score
    penalty: Score = 0

    @property
    def item(self) -> Item:
        return Armor(self.name, self.defense, self.penalty)


class ShieldEntry(GearEntry, frozen=True):
    defense: Score

    @property
    def item(self) -> Item:
        return Shield(self.name, self.defense)


_SHORT_NAMES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
}


class StatsEntry(Value, frozen=True, rename=_SHORT_NAMES):
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    luck: Score
    hp: HitPoints


class Growth(Value, frozen=True, rename=_SHORT_NAMES):
    """Gives what ten levels add. Each level adds a tenth, and fractions carry over."""

    strength: Score = 5
    dexterity: Score = 5
    constitution: Score = 5
    intelligence: Score = 5
    wisdom: Score = 5
    luck: Score = 5
    hp: Score = 40


class FighterEntry(Value, frozen=True, kw_only=True):
    name: Name
    role: Name
    stats: StatsEntry  # at level 1
    growth: Growth = Growth()
    gear: Gear

    def stats_at(self, level: int) -> Stats:
        pairs = zip(astuple(self.stats), astuple(self.growth), strict=True)
        *scores, hp = (base + growth * (level - 1) // 10 for base, growth in pairs)
        return Stats(*[min(score, 200) for score in scores], *[min(hp, 999)])

    def unequipped(self, level: int) -> Fighter:
        """Return this character or enemy as a fighter of that level, with no gear."""
        return Fighter(self.name, self.role, self.stats_at(level), TUNIC)


class Character(FighterEntry, frozen=True):
    """Describes someone whom the party can recruit. `gear` is their usual gear."""

    upgrades: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()  # to that, as gold allows
    fee: Price = 500  # for joining a campaign after its first mission
    blurb: Blurb = ""


class Enemy(FighterEntry, frozen=True):
    """Describes a kind of unit that scenarios place, against the party or beside it."""

    steps: Steps | None = None


class Placement(Value, frozen=True):
    """Puts one unit of a kind on each square of `at`."""

    unit: Name
    at: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=SIDE_LIMITS[1])]
    arrives: Turn = 1
    vital: bool = False
    guards: bool = False


class Scenario(Value, frozen=True):
    """Describes one battle, which is played alone or as a campaign's mission."""

    name: Name
    map: Annotated[str, Meta(max_length=1000)]
    starts: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=6)]  # the party's squares
    enemies: Annotated[tuple[Placement, ...], Meta(min_length=1, max_length=SIDE_LIMITS[1])]
    allies: Annotated[tuple[Placement, ...], Meta(max_length=2)] = ()
    enemy_name: Name = "Enemies"
    goal: Goal = "defeat"
    last_turn: Turn | None = None
    party: Annotated[tuple[Name, ...], Meta(max_length=6)] = ()  # suggested; else the first few
    gold: Gold = 3300  # the purse when it is played alone, or opens a campaign
    level: FighterLevel = 1  # of anyone recruited for it
    enemy_level: FighterLevel = 1  # of its enemies and allies
    tier: Tier = 1
    reward: Gold = 1000
    par: Turn = 11  # the turn by which a win earns a star
    story: Prose = ""
    advice: Prose = ""
    ending: Prose = ""

    @property
    def rows(self) -> tuple[str, ...]:
        """Return the map's rows, without spaces or empty lines."""
        return tuple(filter(None, ("".join(row.split()) for row in self.map.splitlines())))


class CampaignEntry(Value, frozen=True):
    name: Name
    missions: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=12)]
    blurb: Prose = ""
    ending: Prose = ""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Holds all content by name. Entries may name each other in any letter case."""

    weapons: Mapping[str, WeaponEntry] = field(default_factory=dict)
    armor: Mapping[str, ArmorEntry] = field(default_factory=dict)
    shields: Mapping[str, ShieldEntry] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    enemies: Mapping[str, Enemy] = field(default_factory=dict)
    scenarios: Mapping[str, Scenario] = field(default_factory=dict)
    campaigns: Mapping[str, CampaignEntry] = field(default_factory=dict)

    @cached_property
    def gear(self) -> dict[str, GearEntry]:
        """Return all weapons, armor and shields by name, in the shop's order."""
        entries = (*self.weapons.values(), *self.armor.values(), *self.shields.values())
        return {entry.name: entry for entry in sorted(entries, key=lambda entry: entry.tier)}

    @property
    def first_scenario(self) -> Scenario:
        return next(iter(self.scenarios.values()))

    def items(self, names: Iterable[str]) -> list[Item]:
        return [(self.gear.get(name) or choose("item", name, self.gear)).item for name in names]

    def character(self, name: str) -> Character:
        return self.characters.get(name) or choose("character", name, self.characters)

    def enemy(self, name: str) -> Enemy:
        return self.enemies.get(name) or choose("unit", name, self.enemies)

    def scenario(self, name: str) -> Scenario:
        return choose("scenario", name, self.scenarios)
