"""The classes, races and stock names."""

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.heroes.rules.combatant import Weapon


class HeroClass(Value, frozen=True, kw_only=True):
    name: str
    body: int
    mind: int
    weapon: Weapon
    armor: int
    hit_points: int
    strength: str
    weakness: str


class Race(Value, frozen=True):
    name: str
    body: int
    mind: int
    nature: str


_CLASSES = (
    HeroClass(
        name="Fighter",
        body=3,
        mind=0,
        weapon=Weapon("Battleaxe", attack=10, bonus=10, low=1, high=10),
        armor=18,
        hit_points=15,
        strength="best armor and hit points",
        weakness="a dull mind",
    ),
    HeroClass(
        name="Wizard",
        body=-1,
        mind=4,
        weapon=Weapon("Magic Missile", attack=None, bonus=4, low=5, high=10),
        armor=10,
        hit_points=8,
        strength="never misses",
        weakness="falls to one good blow",
    ),
    HeroClass(
        name="Rogue",
        body=2,
        mind=1,
        weapon=Weapon("Dagger", attack=4, bonus=3, low=1, high=3, triple_percent=30),
        armor=15,
        hit_points=11,
        strength="30% of hits are tripled",
        weakness="poor aim, small blade",
    ),
    HeroClass(
        name="Ranger",
        body=2,
        mind=1,
        weapon=Weapon("Two Longswords", attack=6, bonus=7, low=1, high=8, blades=2),
        armor=17,
        hit_points=13,
        strength="the heaviest blows",
        weakness="often misses good armor",
    ),
)
_RACES = (
    Race("Human", 0, 0, "even in all things"),
    Race("Dwarf", 2, -2, "stout and stubborn"),
    Race("Elf", 1, 1, "lithe and keen"),
    Race("Half-Orc", 4, -4, "all muscle"),
)

CLASSES = {hero_class.name: hero_class for hero_class in _CLASSES}
RACES = {race.name: race for race in _RACES}
STOCK_NAMES = {"Ragnar": "male", "Elhonna": "female"}
COMPUTER_NAMES = ("Brannoc", "Isolde", "Thorgar", "Sable", "Maelis", "Korrin", "Yrsa", "Fenwick")
