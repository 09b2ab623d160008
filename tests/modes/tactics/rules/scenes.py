"""Small drawn scenarios, with characters whose stats do not follow the roster's tuning."""

from msgspec.structs import replace

from dnd_arena.core.grid import parse_square
from dnd_arena.modes.tactics.content.catalogue import FORMULAS
from dnd_arena.modes.tactics.content.maps import draw_map
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.character import (
    Armor,
    Attributes,
    Blow,
    Boon,
    Character,
    Skills,
    Spell,
    Trait,
    Weapon,
)
from dnd_arena.modes.tactics.rules.objectives import HoldZone, ObjectiveSetup
from dnd_arena.modes.tactics.rules.ruleset import RULES
from dnd_arena.modes.tactics.rules.setup import Setup, Team
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, Skill, Stat

HIT, MISS = 1, 1000  # rolls under and over every chance
LEAST = 1  # the damage die's lowest face

SWORD = Weapon("Sword", Skill.SWORD, Blow(5, 10), Blow(8, 9, 2, 4, accuracy=-10))
BOW = Weapon("Bow", Skill.BOW, Blow(4, 7, 2, 9, power=Stat.DEXTERITY), Blow(1, 2, 2, 3), ammo=2)


def enchanted(harms, damage=10):
    """A sword whose spell, Hex, deals exactly that much for an ordinary character."""
    return replace(SWORD, spell=Spell("Hex", 1, Blow(damage - 5, damage - 5, harms=harms)))


def blessed(stat, amount, turns):
    return replace(SWORD, boon=Boon(1, 2, Trait("Blessing", stat, amount, turns)))


def person(name="Ann", **changes):
    """An ordinary person with Sword 50 and Bow 60. Takes attributes, skills and other fields."""
    attributes = {each.value: changes.pop(each.value, 25) for each in ATTRIBUTES}
    skills = {"sword": 50, "bow": 60}
    skills |= {s.value: changes.pop(s.value) for s in Skill if type(changes.get(s.value)) is int}
    fields = {"melee": SWORD, "ranged": BOW, "armor": Armor("Shirt", 0)}
    fields |= {"attributes": Attributes(**attributes), "skills": Skills(**skills)}
    return Character(name=name, role="Extra", **fields | changes)


def slow(name="Zed", **changes):
    """One who acts after an ordinary person."""
    return person(name, **{"intelligence": 10} | changes)


def at(name):
    return parse_square(name, 26, 26)


def setup_of(picture, a=None, b=None, round_limit=None, objective=None):
    """A, B and C in the picture start team `a`, and a, b and c start team `b`."""
    teams = (Team("Red", tuple(a or [person()])), Team("Blue", tuple(b or [slow()])))
    parts = (teams, draw_map("Scene", picture), FORMULAS, round_limit)
    return ObjectiveSetup(*parts, objective) if objective else Setup(*parts)


def hold(*squares, points=3):
    return HoldZone(tuple(map(at, squares)), points)


class Loaded:
    """Dice that show the given faces, in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return face


class Scene:
    """A match whose every roll the test gives."""

    def __init__(self, picture, a=None, b=None, *, round_limit=None, coin=0, objective=None):
        self.setup = setup_of(picture, a, b, round_limit, objective)
        self.state, self.events = RULES.start(self.setup, Loaded(coin + 1))

    @property
    def status(self):
        return RULES.status(self.state)

    @property
    def units(self):
        return self.state.units

    def do(self, action, *faces):
        """Play a legal action, which must roll exactly those dice, and return its events."""
        assert action in self.status.actions
        dice = Loaded(*faces)
        self.state, events = RULES.apply(self.state, action, dice)
        assert not dice.faces
        self.events += events
        return events

    def wait(self, turns=1):
        for _ in range(turns):
            self.do(actions.Stance())
        return self

    def wound(self, number, stat, amount):
        units = list(self.units)
        units[number] = units[number].suffer(stat, amount)
        self.state = replace(self.state, units=tuple(units))
        return self
