"""Fighters, foes and runs for the Gauntlet's tests."""

from pathlib import Path

from msgspec.structs import replace

from dnd_arena.core.content import Section
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.side_text import split_fields
from dnd_arena.modes.gauntlet import bots
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.setup import Setup, named
from dnd_arena.modes.gauntlet.sides import parse_fighter

CONTENT = MODE.content
PERKS = (*CONTENT.schools, *CONTENT.weapons, *CONTENT.armors, *CONTENT.charms, *CONTENT.talents)
PERKS += (*CONTENT.trophies, *CONTENT.handicaps)
REFERENCE_FILE = Path(__file__).with_name("reference.toml")
VETERAN = "hp=40,attack=4,ac=15,weapon=1d8 19-20/x2,damage=2,stamina=3"
NOVICE = "hp=14,attack=2,ac=12,weapon=1d12 20/x3,damage=1,stamina=2"


def reference_foe(name):
    section = Section.of_file(REFERENCE_FILE).sections("mode", ["gauntlet"])["gauntlet"]
    return named(MODE.add_content(section).content.foes, name)


BRUTE = reference_foe("Brute")


def fighter(side=VETERAN):
    return parse_fighter(dict(split_fields(side)))


def gladiator_with(*perks):
    schools = [perk for perk in perks if perk in CONTENT.schools]
    gladiator = Gladiator.recruit(CONTENT, (*schools, CONTENT.schools[0])[0], (14, 14, 14))
    for perk in perks:
        gladiator = gladiator if perk in schools else gladiator.given(perk)
    return gladiator


def position(dice=(14, 6), intent="Jab", who=None, foe=BRUTE, **changes):
    who = who or fighter()
    return replace(
        Bout(who, foe, who.max_hp, who.stamina, foe.hp, foe.place_of(intent), dice), **changes
    )


def state_in(bout):
    state, _ = RULES.start(Setup("Ada", 1, CONTENT), Dice(1))
    return replace(state, phase="bout", number=1, bout=bout)


def new_run(seed=1, tier=1, content=CONTENT, ghost=None):
    return MODE.new_match(Setup("Ada", tier, content, ghost), Seed.of(seed))


def play_until(match, done, level="normal"):
    dice = Dice(7)
    while match.decision and not done(match.state):
        match.act(bots.choose(level, match.state, match.decision, dice))
    return match


def weakened(content=CONTENT):
    """Content in which any play takes the title, quickly."""
    foes = tuple(
        replace(
            foe,
            hp=5,
            fury=0,
            intents=tuple(
                replace(i, damage=min(i.damage, 1), chip=0, thorns=0) for i in foe.intents
            ),
        )
        for foe in content.foes
    )
    return replace(content, foes=foes)
