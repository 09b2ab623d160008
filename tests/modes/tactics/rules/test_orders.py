"""Every action in a drawn scenario. An ordinary person adds 25 / 5 = 5 to damage."""

import pytest

from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import Attack, Boost, Heal, Move, Reload, Stance, Swap
from dnd_arena.modes.tactics.rules.character import Armor, Trait
from dnd_arena.modes.tactics.rules.orders import missing_orders, move_refusal, orders
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from tests.modes.tactics.rules.scenes import (
    HIT,
    LEAST,
    MISS,
    Scene,
    at,
    blessed,
    enchanted,
    person,
    slow,
)

SHOOT = Attack(actions.RANGED_STANDARD, 1)
SWING = Attack(actions.MELEE_STANDARD, 1)


def archer(**changes):
    return person(in_hand=Hand.RANGED, **changes)


def refusal(scene, name):
    return next(order.refusal for order in orders(scene.state) if order.name == name)


@pytest.mark.parametrize(
    ("name", "picture", "hand", "pips", "percent", "stat", "low", "high"),
    [
        # Sword 51, Bow 61, Brawling 31 and Karate 41 add 25, 30, 15 and 20 to the base of 35.
        # Strength 29, Dexterity 34 and Force of Character 19 add 5, 6 and 3 to damage.
        ("Melee: Standard", "Aa", Hand.MELEE, 1, 60, Stat.PHYSICAL, 10, 15),
        ("Melee: Aimed", "Aa", Hand.MELEE, 2, 85, Stat.PHYSICAL, 10, 15),
        ("Melee: Heavy", "Aa", Hand.MELEE, 2, 50, Stat.PHYSICAL, 20, 30),
        ("Ranged: Standard", "A.a", Hand.RANGED, 1, 65, Stat.PHYSICAL, 10, 13),
        ("Ranged: Aimed", "A.a", Hand.RANGED, 2, 90, Stat.PHYSICAL, 10, 13),
        ("Ranged: Throw", "A.a", Hand.MELEE, 2, 50, Stat.PHYSICAL, 13, 14),
        ("Punch", "Aa", Hand.RANGED, 1, 60, Stat.PHYSICAL, 7, 10),
        ("Kick", "Aa", Hand.MELEE, 1, 40, Stat.PHYSICAL, 10, 15),
        ("Slap", "Aa", Hand.MELEE, 1, 60, Stat.SOCIAL, 4, 7),
        ("Karate Chop", "Aa", Hand.MELEE, 1, 65, Stat.PHYSICAL, 12, 15),
        ("Karate Kick", "Aa", Hand.MELEE, 1, 45, Stat.PHYSICAL, 14, 19),
    ],
)
def test_each_attack_has_its_cost_chance_and_damage(
    name, picture, hand, pips, percent, stat, low, high
):
    skills = {"sword": 51, "bow": 61, "brawling": 31, "karate": 41}
    attacker = person(strength=29, dexterity=34, force=19, in_hand=hand, **skills)
    last_hit = percent * 10
    for rolls, damage in [
        ((last_hit, LEAST), low),
        ((last_hit, high - low + 1), high),
        ((last_hit + 1,), 0),
    ]:
        scene = Scene(picture, [attacker])
        scene.do(Attack(name, 1), *rolls)
        assert scene.units[0].pips == 3 - pips
        assert scene.units[1].left(stat) == 75 - damage


def test_no_attack_is_surer_than_95_percent():
    sure = Scene("Aa", [person(sword=100)]).do(Attack(actions.MELEE_AIMED, 1), MISS)
    assert sure[0].chance == 950


@pytest.mark.parametrize(("armor", "damage"), [(4, 6), (10, 0), (30, 0)])
def test_armor_comes_off_the_damage(armor, damage):
    scene = Scene("Aa", b=[slow(armor=Armor("Mail", armor))])
    assert scene.do(SWING, HIT, LEAST)[-1] == events.Damaged(
        1, Stat.PHYSICAL, 10, damage, 75 - damage
    )


@pytest.mark.parametrize(
    ("harms", "damage"), [(Stat.MENTAL, 8), (Stat.SOCIAL, 7), (Stat.CHARISMA, 10)]
)
def test_a_spell_uses_magic_and_meets_only_the_armor_of_its_kind(harms, damage):
    target = slow(armor=Armor("Robe", 9, mental=2, social=3))
    scene = Scene("Aa", [person(melee=enchanted(harms), magic=80)], [target])
    attacked, damaged = scene.do(Attack("Hex", 1), HIT, LEAST)
    assert (attacked.chance, damaged.stat, damaged.damage) == (750, harms, damage)


def test_a_move_goes_through_friends_and_round_enemies_and_obstacles():
    picture = """
        AB.a.
        ##.~.
        .....
    """
    walker = person(strength=15, dexterity=25, health=14)  # Movement 6
    scene = Scene(picture, [walker, slow("Bob")])
    reach = {action.to for action in scene.status.actions if isinstance(action, Move)}
    assert reach == set(map(at, ["c1", "c2", "a3", "b3", "c3", "d3", "e3"]))
    assert move_refusal(scene.state, at("e1")) == "it is 8 steps to e1; Movement is 6"
    assert move_refusal(scene.state, at("d2")) == "the water on d2 is in the way"
    assert move_refusal(scene.state, at("b1")) == "Bob stands on b1"
    assert all(move_refusal(scene.state, square) is None for square in reach)

    (moved,) = scene.do(Move(at("c2")))
    assert moved.path == tuple(map(at, ["a1", "b1", "c1", "c2"]))
    assert (scene.units[0].square, scene.units[0].pips) == (at("c2"), 2)


def test_a_character_who_is_out_blocks_no_square():
    scene = Scene("Aa.b", b=[slow(), slow("Yan")])
    assert move_refusal(scene.state, at("c1")) == "no path leads to c1"
    scene.wound(1, Stat.SOCIAL, 75)
    assert {Move(at("b1")), Move(at("c1"))} <= set(scene.status.actions)
    assert SWING not in scene.status.actions


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("Aa", "too close: 1 away, range 2-9"),
        ("A. .a", None),
        ("A........a", None),
        ("A.........a", "too far: 10 away, range 2-9"),
        ("A.#a ....", "target in full cover"),
    ],
)
def test_a_shot_needs_its_range_and_a_line_of_fire(picture, reason):
    scene = Scene(picture, [archer()])
    assert refusal(scene, actions.RANGED_STANDARD) == reason
    assert (SHOOT in scene.status.actions) == (reason is None)


def test_shots_spend_ammunition_and_a_reload_refills_it():
    scene = Scene("A.a", [archer(traits=(Trait("Quick", Stat.PIPS, 1),))])
    assert refusal(scene, actions.RELOAD) == "fully loaded"
    scene.do(SHOOT, MISS)
    scene.do(SHOOT, HIT, LEAST)
    assert refusal(scene, actions.RANGED_STANDARD) == "out of ammunition; reload"
    assert scene.do(Reload()) == [events.Reloaded(0, 2)]
    assert scene.units[0].pips == 1
    assert SHOOT in scene.status.actions
    assert refusal(scene, actions.RANGED_AIMED) == "needs 2 pips, has 1"


def test_a_swap_changes_the_attacks_on_offer():
    scene = Scene("A.a")
    assert missing_orders(scene.state)[actions.RANGED_AIMED] == "needs a ranged weapon in hand"
    scene.do(Swap())
    assert scene.units[0].pips == 2
    assert SHOOT in scene.status.actions
    assert missing_orders(scene.state)[actions.MELEE_HEAVY] == "needs a melee weapon in hand"


def test_a_thrown_weapon_is_gone_even_if_it_misses():
    scene = Scene("A.a")
    scene.do(Attack(actions.THROW, 1), MISS)
    assert scene.units[0].weapon is None
    assert missing_orders(scene.state)[actions.THROW] == "needs a weapon in hand"
    scene.do(Swap())
    scene.wait()
    assert scene.units[0].weapon.name == "Bow"
    assert refusal(scene, actions.SWAP) == "the other weapon was thrown"


@pytest.mark.parametrize("character", [person(), archer(karate=1, magic=1)])
def test_every_action_in_the_rules_is_offered_or_says_what_it_needs(character):
    state = Scene("Aa", [character]).state
    offered, lacking = [order.name for order in orders(state)], missing_orders(state)
    assert sorted([*offered, *lacking]) == sorted(actions.PIP_COSTS)
    assert lacking.get(actions.KARATE_KICK) == (None if character.skills.karate else "needs Karate")
    assert lacking.get(actions.HEAL) == (None if character.skills.magic else "needs Magic")


def test_a_heal_offsets_every_kind_of_damage_and_no_more():
    scene = Scene("AB.a", [person(magic=64, heals=1), slow("Bob")])  # heals 8 + 12
    assert refusal(scene, actions.HEAL) == "no damage to heal"
    wounds = {Stat.MENTAL: 5, Stat.PHYSICAL: 30, Stat.SOCIAL: 21, Stat.CHARISMA: 10}
    for stat, amount in wounds.items():
        scene.wound(1, stat, amount)
    before = scene.units[1].traits
    scene.do(Heal(1))
    patient = scene.units[1]
    assert [patient.left(stat) for stat in wounds] == [75, 65, 74, 21]
    assert set(before) < set(patient.traits)
    assert scene.units[0].pips == 2
    assert refusal(scene, actions.HEAL) == "no charges left"


def test_a_heal_reaches_oneself_or_a_neighbour_who_is_still_in():
    team = [person(magic=10, heals=3), slow("Bob"), slow("Cy")]
    scene = Scene("BAa C..", team)
    for number in range(4):
        scene.wound(number, Stat.PHYSICAL, 5)
    assert [a for a in scene.status.actions if isinstance(a, Heal)] == [Heal(0), Heal(1)]
    scene.wound(1, Stat.PHYSICAL, 70)
    assert Heal(1) not in scene.status.actions


def test_a_boon_takes_effect_at_once_and_does_not_stack():
    scene = Scene("Aa", [person(melee=blessed(Stat.ACCURACY, 15, turns=2))])
    scene.do(Boost("Blessing", 0))
    assert refusal(scene, "Blessing") == "already in effect"
    assert scene.do(SWING, MISS)[0].chance == 750


def test_the_stance_ends_the_turn_and_keeps_the_pips():
    scene = Scene("Aa")
    scene.do(SWING, MISS)
    assert scene.do(Stance()) == [events.StanceTaken(0, 2), events.TurnBegan(1, 3)]
    assert (scene.status.seat, scene.units[0].pips) == (1, 2)
