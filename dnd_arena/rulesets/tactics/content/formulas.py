"""The numbers in the formulas, and the unarmed attacks."""

from dnd_arena.rulesets.tactics.character import Blow
from dnd_arena.rulesets.tactics.setup import Formulas
from dnd_arena.rulesets.tactics.stats import Stat

FORMULAS = Formulas(
    attack_base=35,
    skill_divisor=2,
    power_divisor=5,
    least_chance=5,
    greatest_chance=95,
    aimed_bonus=25,
    aimed_defence_divisor=2,
    heavy_penalty=10,
    heavy_multiplier=2,
    dodge_base=15,
    parry_base=20,
    heal_base=6,
    heal_attribute_divisor=3,
    punch=Blow(1, 4, accuracy=10),
    kick=Blow(3, 8, accuracy=-10),
    slap=Blow(1, 4, accuracy=10, harms=Stat.SOCIAL, power=Stat.FORCE),
    karate_chop=Blow(4, 7, accuracy=10),
    karate_kick=Blow(6, 11, accuracy=-10),
)
