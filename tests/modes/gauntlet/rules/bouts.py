"""Content, fighters, foes and runs for the Gauntlet's tests. None of it is the game's own."""

import tomllib
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from dnd_arena.core.content import Section
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.side_text import split_fields
from dnd_arena.modes.gauntlet.content.catalogue import with_content
from dnd_arena.modes.gauntlet.mode import MODE, mode_with
from dnd_arena.modes.gauntlet.rules.actions import Enlist, Place
from dnd_arena.modes.gauntlet.rules.bout import Bout, placings, preview
from dnd_arena.modes.gauntlet.rules.effects import Effect
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.setup import Setup, named
from dnd_arena.modes.gauntlet.rules.tricks import Trick
from dnd_arena.modes.gauntlet.sides import parse_fighter

REFERENCE_FILE = Path(__file__).with_name("reference.toml")
SMALL_FILE = Path(__file__).with_name("small.toml")
VETERAN = "hp=30,attack=4,ac=15,weapon=5 20/x2,damage=0,stamina=3"
NOVICE = "hp=12,attack=2,ac=12,weapon=6 19-20/x2,damage=0,stamina=2"


def _table(path):
    return tomllib.loads(path.read_text("utf-8"))["gauntlet"]


def _read(base, table):
    content = with_content(base, section := Section("a test", table, "gauntlet"))
    section.raise_mistakes()
    return content


def _small_foes():
    """In each act: four foes, two bosses and a ghost. No new gladiator kills one in a round."""
    intents = [
        {"name": "Nip", "threat": 16, "damage": 4, "ac": 14, "chip": 1, "next": {"Bite": 1}},
        {"name": "Bite", "threat": 21, "damage": 8, "ac": 12, "next": {"Nip": 1}},
    ]
    roles = dict.fromkeys(("Rat", "Dog", "Boar", "Wolf"), "regular")
    roles |= {"Bear": "boss", "Lion": "boss", "Shade": "ghost"}
    foes = {
        f"{age} {beast}": {"act": act, "role": role, "gold": 20 + 10 * place}
        for act, age in enumerate(("Young", "Grown", "Old"), 1)
        for place, (beast, role) in enumerate(roles.items())
    }
    foes["Hydra"] = {"act": 2, "role": "boss", "tier": 3}
    return {name: foe | {"hp": 16, "intents": intents} for name, foe in foes.items()}


_REFERENCE = _table(REFERENCE_FILE)
CONTENT = _read(
    None,
    _table(SMALL_FILE) | {"round": _REFERENCE["round"], "foes": _small_foes()},
)
BRUTE = named(_read(CONTENT, _REFERENCE).foes, "Brute")


def with_foes(hp=1, threat=0, damage=1, content=CONTENT):
    """Content whose foes are all alike. By default they fall to any blow."""
    poke = intent(name="Poke", threat=threat, damage=damage, ac=1, next={"Poke": 1})
    return replace(content, foes=tuple(replace(f, hp=hp, intents=(poke,)) for f in content.foes))


@contextmanager
def as_built_in(content):
    """Make the content the game's own, so that runs with it are ranked."""
    with mock.patch.dict(vars(MODE), vars(mode_with(content))):
        yield


def effect(*when, **changes):
    return Effect(when=when, **changes)


def trick(does, amount=0, cost=1):
    return Trick(name=does.title(), does=does, amount=amount, cost=cost)


def intent(**changes):
    """VETERAN hits it on 10 and holds it on 11."""
    usual = {"name": "Cut", "threat": 16, "damage": 9, "ac": 14, "next": {"Cut": 1}}
    return Intent(**usual | changes)


def foe(*intents, hp=40, **changes):
    return Foe(name="Dummy", hp=hp, intents=intents or (intent(),), **changes)


def fighter(*effects, tricks=(), side=VETERAN, **changes):
    who = parse_fighter(CONTENT, dict(split_fields(side)))
    return replace(who, effects=effects, tricks=(*who.tricks, *tricks), **changes)


def position(dice=(14, 6, 3), who=None, against=None, **changes):
    who, against = who or fighter(), against or foe()
    bout = Bout(who, against, who.max_hp, who.start_stamina, against.hp, 0, dice)
    return replace(bout, **changes)


def ahead(dice, *effects, against=None, **changes):
    """The preview of the dice placed in that order, by VETERAN with these effects."""
    return preview(position(dice, fighter(*effects), against, **changes), Place(*dice))


def sound_placing(bout):
    """One that loses the fewest hit points, and then deals the most."""

    def worth(place):
        after = preview(bout, place)
        return after.hp, -after.foe_hp

    return max(placings(bout.dice), key=worth)


def new_run(seed=1, tier=1, content=CONTENT, ghost=None):
    return MODE.new_match(Setup("Ada", tier, content, ghost), Seed.of(seed))


def play_until(match, done=lambda state: False):
    """Place soundly, use no trick, and otherwise take the first of what is offered."""
    while match.decision and not done(match.state):
        state = match.state
        match.act(sound_placing(state.bout) if state.phase == "bout" else match.decision.actions[0])
    return match


def play_at_random(match, seed, shunned=()):
    dice = Dice(seed)
    while match.decision:
        match.act(dice.choice([a for a in match.decision.actions if not isinstance(a, shunned)]))
    return match


def run_in_bout(seed=1, content=CONTENT, school="Fencer"):
    match = new_run(seed, content=content).play_back([Enlist(school, 0)])
    return play_until(match, lambda state: state.phase == "bout")
