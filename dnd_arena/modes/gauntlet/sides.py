"""Reading a side: who runs the Gauntlet, or who fights one bout."""

from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, whole_number
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SIDE_A_STREAM
from dnd_arena.core.text import clean_name, join_with_and
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import School, parse_strike, strike_of
from dnd_arena.modes.gauntlet.rules.parts import MAX_HP, MAX_STAMINA
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.seeds import past_in
from dnd_arena.modes.gauntlet.rules.setup import Content, Setup, named
from dnd_arena.modes.gladiator.names import NAMES

DEFAULT_LEVEL = "normal"
FIGHTER_FIELDS = ("hp", "attack", "ac", "weapon", "damage", "stamina")


class Side(Value, frozen=True):
    bot: str = DEFAULT_LEVEL
    school: str | None = None  # None leaves it to the player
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


def drawn_name(content: Content, dice: Dice) -> str:
    """A name that no foe has."""
    taken = {word for foe in content.foes for word in foe.name.split()}
    return dice.choice([name for name in NAMES if name not in taken] or NAMES)


def recruit(content: Content, school: School) -> Gladiator:
    """A new gladiator of that school, with the modifiers of a stat roll shared out evenly."""
    total = content.terms.modifiers
    strength, dexterity, constitution = (10 + 2 * ((total + extra) // 3) for extra in (2, 1, 0))
    return Gladiator.recruit(content, school, (strength, dexterity, constitution))


def parse_fighter(content: Content, fields: Fields) -> Fighter:
    """A gladiator given by its numbers, which has Reroll and nothing else."""
    if missing := [field for field in FIGHTER_FIELDS if field not in fields]:
        example = "hp=40,attack=4,ac=15,weapon=5 19-20/x2,damage=0,stamina=3"
        raise InputError(f"it lacks {join_with_and(missing)}; give all of them, as in {example}")
    assert content.round is not None
    weapon = parse_strike(fields["weapon"])
    return Fighter(
        rules=content.round,
        max_hp=whole_number("hp", fields["hp"], 1, MAX_HP),
        attack=whole_number("attack", fields["attack"], -20, 60),
        ac=whole_number("ac", fields["ac"], 0, 60),
        damage=strike_of(weapon) + whole_number("damage", fields["damage"], -20, 60),
        critical_from=weapon.critical_from,
        critical_strikes=weapon.critical_rolls,
        stamina=whole_number("stamina", fields["stamina"], 0, MAX_STAMINA),
        tricks=content.round.tricks,
        effects=(),
    )
