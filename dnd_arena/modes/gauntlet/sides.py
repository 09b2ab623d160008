"""Parses a side, which says who runs the Gauntlet or who fights one bout."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name, fold_name, whole_number
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SIDE_A_STREAM
from dnd_arena.core.text import clean_name, join_with_and
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, School, WeaponWare, parse_strike
from dnd_arena.modes.gauntlet.rules.parts import MAX_HP, MAX_STAMINA
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.seeds import past_in
from dnd_arena.modes.gauntlet.rules.setup import Content, NamedT, Setup, named
from dnd_arena.modes.gladiator.names import NAMES

DEFAULT_LEVEL = "normal"
NO_REWARD = "none"
_REWARD_FIELDS = {"talents": "talent", "charms": "charm", "trophies": "trophy"}
_ALL_FIGURES = ("hp", "attack", "ac", "weapon", "damage", "stamina")
_FIGURES = {
    "hp": (1, MAX_HP),
    "attack": (-20, 60),
    "ac": (0, 60),
    "damage": (-20, 60),
    "stamina": (0, MAX_STAMINA),
}


class Side(Value, frozen=True):
    bot: str = DEFAULT_LEVEL
    school: str | None = None  # with None, the player chooses
    tier: int = 1
    name: str | None = None


def fields_of(content: Content) -> dict[str, tuple[str, ...]]:
    schools = tuple(school.name for school in content.schools)
    tiers = tuple(map(str, range(1, TIERS + 1)))
    return {"bot": BOT_LEVELS, "school": schools, "tier": tiers, "name": ()}


def parse_side(content: Content, fields: Fields) -> Side:
    schools = [school.name for school in content.schools]
    return Side(
        choose_name("computer player", fields.get("bot", DEFAULT_LEVEL), BOT_LEVELS),
        choose_name("school", fields["school"], schools) if "school" in fields else None,
        whole_number("tier", fields.get("tier", "1"), 1, TIERS),
        clean_name(fields["name"]) if "name" in fields else None,
    )


def make_setup(content: Content, side: Side | None, seed: Seed) -> Setup:
    side = side or Side()
    if side.school is not None:
        content = replace(content, schools=(named(content.schools, side.school),))
    name = side.name or drawn_name(content, seed.stream(SIDE_A_STREAM))
    return Setup(name, side.tier, content, *past_in(content, seed))


def drawn_name(content: Content, dice: Dice, rival: str = "") -> str:
    """Draws a name that no foe has, and that is not the rival's."""
    taken = {rival, *(word for foe in content.foes for word in foe.name.split())}
    return dice.choice([name for name in NAMES if name not in taken] or NAMES)


def recruit(content: Content, school: School) -> Gladiator:
    """Returns a new gladiator of that school, with a stat roll's modifiers shared out evenly."""
    total = content.terms.modifiers
    strength, dexterity, constitution = (10 + 2 * ((total + extra) // 3) for extra in (2, 1, 0))
    return Gladiator.recruit(content, school, (strength, dexterity, constitution))


def fighter_fields(content: Content) -> dict[str, tuple[str, ...]]:
    """Returns the fields of the gladiator in one bout, each with the values that `*` stands for."""
    return {
        "school": tuple(_by_name(content.schools)),
        "level": tuple(str(level + 1) for level in range(len(content.terms.levels) + 1)),
        **{field: (NO_REWARD, *_by_name(getattr(content, field))) for field in _REWARD_FIELDS},
        "weapon": tuple(_by_name(content.weapons)),
        "armor": tuple(_by_name(content.armors)),
        **dict.fromkeys(_FIGURES, ()),
    }


def parse_fighter(content: Content, fields: Fields) -> Fighter:
    """Parses the gladiator in one bout. Given figures replace its own, and perks add to them."""
    gladiator = _equipped(content, fields)
    weapon, armor = gladiator.weapon, gladiator.armor
    bare = gladiator.given(WeaponWare(name=weapon.name, price=0, weapon=weapon.weapon))
    bare = bare.given(ArmorWare(name=armor.name, price=0, armor=armor.armor))
    for field, what in _REWARD_FIELDS.items():
        for perk in _listed(what, fields.get(field, ""), _by_name(getattr(content, field))):
            gladiator = gladiator.given(perk)
    own, fighter = bare.fighter(), gladiator.fighter()

    def more(field: str, usual: int) -> int:
        return (
            whole_number(field, fields[field], *_FIGURES[field]) - usual if field in fields else 0
        )

    return replace(
        fighter,
        max_hp=min(max(fighter.max_hp + more("hp", own.max_hp), 1), MAX_HP),
        attack=fighter.attack + more("attack", own.attack),
        ac=fighter.ac + more("ac", own.ac),
        damage=fighter.damage + more("damage", bare.damage_bonus),
        stamina=min(max(fighter.stamina + more("stamina", own.stamina), 0), MAX_STAMINA),
    )


def _equipped(content: Content, fields: Fields) -> Gladiator:
    """Parses the gladiator's school, level and gear. With no school, every figure is needed."""
    if "ac" in fields and "armor" in fields:
        raise InputError("give ac or armor, not both")
    if "school" in fields:
        gladiator = recruit(content, choose("school", fields["school"], _by_name(content.schools)))
    else:
        given = {*fields, "ac"} if "armor" in fields else set(fields)
        if missing := [field for field in _ALL_FIGURES if field not in given]:
            example = "hp=40,attack=4,ac=15,weapon=5 19-20/x2,damage=0,stamina=3"
            lacking = join_with_and(missing)
            raise InputError(f"it lacks {lacking}; give a school, or every figure, as in {example}")
        if "level" in fields:
            raise InputError("a level needs a school; without one, hp and attack say it all")
        gladiator = recruit(content, content.schools[0])
        gladiator = replace(
            gladiator.given(ArmorWare(name="None", price=0, armor=gladiator.armor.armor)),
            school=School(name="None", weapon="None", armor="None"),
        )
    if "weapon" in fields:
        gladiator = gladiator.given(_weapon(content, fields["weapon"]))
    if "armor" in fields:
        gladiator = gladiator.given(choose("armor", fields["armor"], _by_name(content.armors)))
    top = len(content.terms.levels) + 1
    return replace(gladiator, level=whole_number("level", fields.get("level", "1"), 1, top))


def _weapon(content: Content, text: str) -> WeaponWare:
    """Finds a Gauntlet weapon by name, or else makes one from its stats or its arena name."""
    try:
        return choose("weapon", text, _by_name(content.weapons))
    except InputError:
        if not any(letter.isdigit() for letter in text):
            with suppress(InputError):
                return WeaponWare(name="Weapon", price=0, weapon=parse_strike(text))
            raise
    return WeaponWare(name="Weapon", price=0, weapon=parse_strike(text))


def _by_name(things: Iterable[NamedT]) -> dict[str, NamedT]:
    return {thing.name: thing for thing in things}


def _listed(what: str, text: str, known: Mapping[str, Perk]) -> list[Perk]:
    """Parses a list of rewards such as X+Y. A name that has a + in it can only be given alone."""
    with suppress(InputError):
        return [choose(what, text, known)]
    names = [name for name in text.split("+") if fold_name(name) not in ("", NO_REWARD)]
    perks = [choose(what, name, known) for name in names]
    if twice := [perk.name for perk in perks if perks.count(perk) > 1]:
        raise InputError(f"the {what} {twice[0]} is given twice")
    return perks
