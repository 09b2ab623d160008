"""Reading a hero from a side's fields, and setting two of them against each other."""

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name
from dnd_arena.modes.heroes.rules.content import CLASSES, RACES
from dnd_arena.modes.heroes.rules.duel import VARIANTS, Duel
from dnd_arena.modes.heroes.rules.hero import LEVEL_UP_EXPERIENCE, Hero, Skill

_SKILL_CHOICES: dict[str, tuple[Skill, ...]] = {
    "none": (),
    "body": ("body", "body"),
    "mind": ("mind", "mind"),
    "split": ("body", "mind"),
}

FIELDS = {"class": [*CLASSES], "race": [*RACES], "name": [], "skills": [*_SKILL_CHOICES]}


def parse_side(fields: Fields) -> Hero:
    race = choose_name("race", fields.get("race", "Human"), RACES)
    skills = choose("skills", fields.get("skills", "none"), _SKILL_CHOICES)
    if "class" not in fields:
        raise InputError(f"the field class is missing; choose from {', '.join(CLASSES)}")
    class_name = choose_name("class", fields["class"], CLASSES)
    name = clean_name(fields.get("name", class_name))
    return Hero(name, class_name, race, LEVEL_UP_EXPERIENCE if skills else 0, skills=skills)


def duel_of(a: Hero, b: Hero, variant: str) -> Duel:
    known = choose_name("variant", variant, VARIANTS)
    return Duel(known, (a.combatant(known), b.combatant(known)))


def make_setup(a: Hero | None, b: Hero | None, variant: str, seed: Seed) -> Duel:
    a = a or Hero.drawn(seed.stream(SIDE_A_STREAM), unlike=b.name if b else "")
    b = b or Hero.drawn(seed.stream(SIDE_B_STREAM), unlike=a.name)
    return duel_of(a, b, variant)


def side_as_used(heroes: tuple[Hero | None, Hero | None], variant: str, seat: int) -> list[str]:
    if (hero := heroes[seat]) is None:
        return []
    used = hero.combatant(variant)
    attack, damage = used.weapon.attack_text, used.weapon.damage_text
    return [f"attack {attack}, armor {used.armor}, hp {used.hit_points}, damage {damage}"]
