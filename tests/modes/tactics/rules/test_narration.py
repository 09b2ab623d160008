from msgspec.structs import replace

from dnd_arena.core.text import Role, unstyled
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Attack, Defence
from dnd_arena.modes.tactics.rules.character import Armor
from dnd_arena.modes.tactics.rules.narration import narrate, unit_names
from dnd_arena.modes.tactics.rules.stats import Stat
from tests.modes.tactics.rules.scenes import (
    HIT,
    LEAST,
    MISS,
    Scene,
    at,
    blessed,
    enchanted,
    person,
    setup_of,
    slow,
)


def test_the_log_tells_every_kind_of_event():
    sword = replace(blessed(Stat.ARMOR, 2, turns=1), spell=enchanted(Stat.SANITY, 25).spell)
    ann = person(melee=sword, magic=10, heals=1)
    scene = Scene("A.=a ....", [ann], [slow(bow=64, armor=Armor("Mail", 3))])
    scene.do(actions.Boost("Blessing", 0))
    scene.wait().do(actions.Swap())
    scene.do(Attack(actions.RANGED_STANDARD, 0), HIT)
    scene.do(actions.Defend(Defence.DODGE), MISS, LEAST)
    scene.do(actions.Reload())
    scene.do(actions.Heal(0))
    scene.wait().do(Attack(actions.THROW, 0), MISS)
    scene.wait().do(actions.Move(at("d2")))
    scene.do(Attack("Hex", 1), HIT)
    scene.do(actions.Decline(), LEAST)
    entries = list(narrate(scene.setup, scene.events, 0))
    assert [unstyled(entry.lines) for entry in entries] == [
        "Red wins the toss and goes first in ties.",
        "Round 1",
        "Ann's turn, 3 pips.",
        "  Ann casts Blessing on Ann: +2 armor.",
        "  Ann takes the Defensive Stance with 2 pips.",
        "Zed's turn, 3 pips.",
        "  Zed draws the Bow.",
        "  Zed uses Ranged: Standard on Ann (67%): on target.",
        "  Ann tries Dodge (50%): fails.",
        "  Ann takes 7 physical damage (9 less 2 armor), 68 left.",
        "  Zed reloads: 2 shots.",
        "Round 2",
        "Ann's turn, 3 pips.",
        "  Ann's Blessing wears off.",
        "  Ann heals Ann: +7 physical.",
        "  Ann takes the Defensive Stance with 2 pips.",
        "Zed's turn, 3 pips.",
        "  Zed hurls the Bow, and it is gone.",
        "  Zed uses Ranged: Throw on Ann (67%): misses.",
        "  Zed takes the Defensive Stance with 1 pip.",
        "Round 3",
        "Ann's turn, 3 pips.",
        "  Ann moves from a1 to d2.",
        "  Ann uses Hex on Zed (40%): on target.",
        "  Zed does not defend.",
        "  Zed loses 25 Sanity, 0 left.",
        "  Zed dies!",
    ]
    assert [entry.round for entry in entries] == [0] + [1] * 10 + [2] * 9 + [3] * 7


def test_damage_is_dealt_or_taken_according_to_the_viewer():
    scene = Scene("Aa")
    happened = scene.do(Attack(actions.PUNCH, 1), HIT, LEAST)
    for viewer, role in enumerate((Role.DAMAGE_DEALT, Role.DAMAGE_TAKEN)):
        *_, entry = narrate(scene.setup, happened, viewer)
        assert role("7 physical damage") in entry.lines[0]


def test_a_character_on_both_teams_is_marked_with_its_side():
    setup = setup_of("ABa", [person("Ann"), person("Bob")], [person("Ann")])
    assert [name.text for name in unit_names(setup)] == ["Ann-A", "Bob", "Ann-B"]
