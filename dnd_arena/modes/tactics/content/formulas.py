"""The numbers in the formulas, and the unarmed attacks."""

from dnd_arena.modes.tactics.rules.character import Blow
from dnd_arena.modes.tactics.rules.setup import Formulas
from dnd_arena.modes.tactics.rules.stats import Stat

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
    dodge_base=25,
    parry_base=30,
    heal_base=8,
    heal_attribute_divisor=3,
    punch=Blow(2, 5, accuracy=10),
    kick=Blow(5, 10, accuracy=-10),
    slap=Blow(1, 4, accuracy=10, harms=Stat.SOCIAL, power=Stat.FORCE),
    karate_chop=Blow(7, 10, accuracy=10),
    karate_kick=Blow(9, 14, accuracy=-10),
)
