"""The run around the bouts: offers, gold, wounds, levels, tiers, ghosts and the score."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.gauntlet.rules.actions import (
    Buy,
    Challenge,
    Heal,
    Learn,
    LeaveSand,
    TakeTrophy,
    Yield,
)
from dnd_arena.modes.gauntlet.rules.effects import Effect
from dnd_arena.modes.gauntlet.rules.ghosts import ghost_of
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import Handicap, Perk
from dnd_arena.modes.gauntlet.rules.offers import draw_boss, draw_talents, hardened
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.setup import Hardship, Setup, Terms, named
from dnd_arena.modes.gauntlet.rules.tricks import Trick
from dnd_arena.modes.gladiator.scores import modifier
from tests.modes.gauntlet.rules.bouts import BRUTE, CONTENT, new_run, play_until, with_foes

EASY = with_foes()
TERMS = Terms(
    hp=30,
    hp_per_constitution=5,
    hp_per_level=3,
    attack=2,
    stamina=3,
    rest=4,
    surgeon=2,
    levels=(2, 3, 50),
)


def at_gate(number, seed=1, **options):
    options.setdefault("content", EASY)
    return play_until(new_run(seed, **options), lambda s: (s.number, s.phase) == (number, "gate"))


def test_scores_and_gear_make_the_fighter():
    content = replace(CONTENT, terms=TERMS)
    school = replace(CONTENT.schools[0], weapon="Axe", armor="Mail", effects=(Effect(attack=1),))
    who = replace(Gladiator.recruit(content, school, (15, 18, 12)), level=4).fighter()
    assert (who.max_hp, who.attack, who.ac) == (30 + 5 + 3 * 3, 2 + 2 + 4 // 2 + 1, 10 + 5 + 2)
    assert (who.damage, who.critical_from, who.critical_strikes) == (5 + 2, 20, 3)
    assert ([each.name for each in who.tricks], who.effects) == (["Reroll", "Nudge"], ())


def test_a_gladiator_has_at_most_four_tricks_and_no_two_that_do_the_same():
    gladiator = at_gate(1).state.gladiator
    twin = Perk(name="Twin", trick=Trick(name="Prod", does="nudge", amount=2))
    mirror, heave, poise = CONTENT.talents[:3]
    assert not gladiator.has_room_for(twin) and gladiator.given(mirror).has_room_for(heave)
    assert not gladiator.given(mirror).given(heave).has_room_for(poise)


@given(st.integers(0, 2**32))
def test_the_three_rolls_differ_and_are_worth_the_same(seed):
    modifiers = {tuple(map(modifier, scores)) for scores in new_run(seed).state.rolls}
    assert len(modifiers) == 3 and {sum(each) for each in modifiers} == {6}


@given(st.integers(0, 2**32), st.integers(1, 5), st.sampled_from([CONTENT, EASY]))
def test_any_run_ends_with_everything_in_range(seed, tier, content):
    match, dice = new_run(seed, tier, content), Dice(seed)
    while match.decision:
        before = match.state
        state = match.act(action := dice.choice(match.decision.actions)).state
        assert 0 <= state.gold <= state.earned
        assert 1 <= state.gladiator.hp <= state.gladiator.max_hp
        assert len(set(state.gladiator.perks)) == len(state.gladiator.perks)
        if isinstance(action, Challenge):
            assert len(before.offers) == (1 if state.number % 5 == 0 else 3)
            assert (state.bout.foe == before.boss) == (state.number % 5 == 0)
            assert (state.bout.hp, state.bout.stamina) == (
                before.gladiator.hp,
                min(state.bout.fighter.stamina, 2),
            )
    assert (match.outcome.winner == 0) == (match.state.bout.hp > 0)
    assert match.outcome.winner == 1 or len(match.state.history) == 15


def test_how_a_bout_is_played_changes_no_later_offer():
    def offers(pick):
        match, seen = new_run(5, content=with_foes(hp=9, damage=0)), []
        while match.decision:
            state, actions = match.state, match.decision.actions
            if state.phase in ("gate", "talent", "trophy"):
                seen.append((state.boss, state.offers, state.dare, state.stock, state.talents))
            match.act(
                pick([a for a in actions if a != Yield()]) if state.phase == "bout" else actions[0]
            )
        return seen, len(match.steps)

    (first, short), (last, long) = offers(lambda plays: plays[0]), offers(lambda plays: plays[-1])
    assert first == last and len(first) > 15 and short != long


def test_wounds_carry_over_less_a_rest_and_the_surgeon_takes_gold():
    state = at_gate(1, content=replace(EASY, terms=TERMS)).state
    hurt = replace(state, gold=25, gladiator=replace(state.gladiator, wounds=20))
    assert [a for a in RULES.status(hurt).actions if isinstance(a, Heal)] == [Heal(5), Heal(12)]
    healed, _ = RULES.apply(hurt, Heal(12), Dice(1))
    assert (healed.gold, healed.gladiator.wounds) == (1, 8)
    for action in (Challenge(state.offers[0].name), Yield(), LeaveSand()):
        healed, _ = RULES.apply(healed, action, Dice(1))
    assert (healed.number, healed.gladiator.wounds, healed.gold, healed.experience) == (2, 4, 1, 0)


def test_a_ware_is_bought_once_at_its_price():
    state = at_gate(1).state
    ware = state.stock[0]
    assert Buy(ware.name) not in RULES.status(replace(state, gold=ware.price - 1)).actions
    after, _ = RULES.apply(replace(state, gold=1000), Buy(ware.name), Dice(1))
    assert (after.gold, after.gladiator.weapon) == (1000 - ware.price, ware)
    assert Buy(ware.name) not in RULES.status(after).actions


def test_one_may_yield_once_and_never_to_a_boss():
    def may_yield(match):
        match.act(match.decision.actions[0])
        return Yield() in match.decision.actions

    match = at_gate(1)
    assert may_yield(match)
    match.play_back([Yield(), LeaveSand()])
    assert not may_yield(match)
    boss = at_gate(5)
    assert not boss.state.has_yielded and not may_yield(boss)


def test_two_levels_at_once_offer_two_talents():
    foes = tuple(replace(foe, experience=3) for foe in EASY.foes)
    match = play_until(new_run(content=replace(EASY, terms=TERMS, foes=foes)), lambda s: s.talents)
    for level in (2, 3):
        assert (match.state.phase, match.state.gladiator.level) == ("talent", level)
        assert [type(action) for action in match.decision.actions] == [Learn] * 3
        match.act(match.decision.actions[0])
    assert (match.state.phase, len(match.state.gladiator.talents)) == ("gate", 2)


def test_each_tier_adds_its_hardship_to_those_below():
    hardships = (
        Hardship(name="A", surgeon=1),
        Hardship(name="B", foe_hp_percent=25),
        Hardship(name="C", foe_damage=2, foe_tax=1),
        Hardship(name="D", boss_threat=1),
    )
    setups = [
        Setup("Ada", tier, replace(CONTENT, terms=TERMS, hardships=hardships))
        for tier in range(1, 6)
    ]
    foes = [hardened(replace(BRUTE, role="boss"), setup) for setup in setups]
    assert [setup.surgeon_price for setup in setups] == [2, 3, 3, 3, 3]
    assert [foe.hp for foe in foes] == [48, 48, 60, 60, 60]
    assert [(i.damage, i.threat) for i in foes[-1].intents] == [(8, 15), (0, 0), (18, 23)]
    assert [[i.tax for i in foe.intents] for foe in foes[2:4]] == [[0, 0, 0], [1, 0, 0]]


@pytest.mark.parametrize(("fell_in", "waits_at"), [(3, 3), (10, 9)])
def test_a_ghost_waits_where_it_fell_and_leaves_its_weapon(fell_in, waits_at):
    match = at_gate(waits_at, ghost=ghost_of(EASY, "Odo", "Spear", fell_in, "The Twins"))
    match.act(Challenge("Ghost of Odo"))
    play_until(match, lambda state: state.phase == "gate")
    keepsake = named(match.state.stock, "Ghost's Spear")
    assert (keepsake.price, keepsake.damage) == (0, 1)
    assert read_record(write_record(match), find_rules).steps == match.steps


def test_the_score():
    foes = tuple(replace(foe, experience=2) for foe in EASY.foes)
    match = play_until(new_run(tier=3, content=replace(EASY, foes=foes, handicaps=())))
    points = 20 * 2 * 5 * (1 + 2 + 3) + 1000 + 10 * match.state.bout.hp
    assert (match.outcome.score, match.outcome.bouts_won) == (points * 3 // 2, 15)


def test_a_boss_leaves_a_choice_of_three_trophies_before_any_level():
    match = play_until(at_gate(5), lambda state: state.number == 6)
    before = match.state
    assert match.decision.actions == [TakeTrophy(each.name) for each in before.trophies]
    assert len(before.trophies) == 3 and before.act == 2
    after = match.act(match.decision.actions[1]).state
    assert after.gladiator.trophies == before.trophies[1:2] and not after.trophies
    assert after.next_level_at > after.experience


@pytest.mark.parametrize(("lean", "share"), [(0, 0.25), (70, 0.775)])
def test_offers_lean_towards_the_gladiators_themes_without_certainty(lean, share):
    """One talent of 12 has the school's theme, so an even draw of three holds it 1 time in 4."""
    state = at_gate(1, content=replace(EASY, terms=replace(EASY.terms, lean=lean))).state
    offers = [[talent.name for talent in draw_talents(state, Dice(seed))] for seed in range(400)]
    assert {len(set(names)) for names in offers} == {3}
    assert sum("Precision" in names for names in offers) / 400 == pytest.approx(share, abs=0.06)
    assert {names.index("Precision") for names in offers if "Precision" in names} == {0, 1, 2}


@given(st.integers(0, 2**32))
def test_a_dare_is_offered_twice_an_act_for_a_charm_to_be_had_no_other_way(seed):
    charms = tuple(replace(EASY.charms[0], name=f"Bead {n}") for n in range(40))
    match, dice, offered = new_run(seed, content=replace(EASY, charms=charms)), Dice(seed), set()
    while match.decision:
        state, actions = match.state, match.decision.actions
        if state.phase == "gate" and state.dare:
            offered.add(state.number)
            assert state.dare.prize not in (*state.stock, *state.gladiator.charms)
        assert (state.gladiator.handicap is not None) <= (state.phase == "bout")
        match.act(actions[0] if state.phase == "bout" else dice.choice(actions))
    assert offered == {n for n in (2, 4, 7, 9, 12, 14) if n <= match.state.number}


def test_a_dare_lasts_one_bout_and_pays_only_a_victor():
    shackles = Handicap(name="Shackles", stamina=-2)
    gate = at_gate(2, content=replace(EASY, handicaps=(shackles,))).state
    foe, stamina = gate.offers[0], gate.gladiator.fighter().stamina

    def after(dare, ending):
        state, _ = RULES.apply(gate, Challenge(foe.name, dare), Dice(1))
        began_with = state.bout.fighter.stamina
        state = replace(state, bout=replace(state.bout, foe_hp=1))
        state, _ = RULES.apply(state, ending or RULES.status(state).actions[0], Dice(1))
        assert state.gladiator.handicap is None
        return began_with, gate.dare.prize in state.gladiator.charms, state.score - gate.score

    points, shackled = 20 * foe.experience, max(stamina - 2, 1)
    assert after(False, None) == (stamina, False, points)
    assert after(True, None) == (shackled, True, 2 * points)
    assert after(True, Yield()) == (shackled, False, 0)


def test_nothing_is_offered_twice_while_there_is_something_new():
    talents = tuple(Perk(name=f"Knack {n}", hp=1) for n in range(12))
    for seed in range(3):
        offered = play_until(
            new_run(seed, content=replace(EASY, handicaps=(), talents=talents))
        ).state.offered
        assert len(set(offered)) == len(offered) == 18


def bosses_met(seed, tier=1, last_bosses=()):
    setup = Setup("Ada", tier, EASY, None, last_bosses)
    state = replace(new_run(seed).state, setup=setup)
    return [draw_boss(replace(state, number=number), Dice(seed)).name for number in (1, 6, 11)]


def test_a_tier_brings_its_own_boss_and_no_run_repeats_the_last_ones():
    for tier in range(1, 6):
        later = {foe.name for foe in CONTENT.foes if foe.tier > tier}
        own = {foe.name for foe in CONTENT.foes if foe.tier == tier > 1}
        for seed in range(8):
            met = bosses_met(seed, tier)
            assert own <= set(met) and later.isdisjoint(met)
            assert set(met).isdisjoint(bosses_met(seed, tier, tuple(met)))


def test_a_ghost_that_died_with_a_ghosts_weapon_leaves_it_again():
    assert ghost_of(EASY, "Odo", "Ghost's Spear", 3, "Pip").weapon.name == "Ghost's Spear"


def test_gear_stays_for_an_act_and_charms_are_new_at_each_gate():
    match, stocks = at_gate(1), {}
    while match.state.number < 7:
        stocks[match.state.number] = match.state.stock
        match.act(match.decision.actions[0])
    assert {stocks[number][:4] for number in range(1, 6)} == {stocks[1][:4]} != {stocks[6][:4]}
    for number in range(1, 6):
        charms, following = set(stocks[number][4:]), set(stocks[number + 1][4:])
        assert len(charms) == 2 and charms <= set(EASY.charms) and charms.isdisjoint(following)
