"""How the computer plays. `balance tactics` measures it over hundreds of games."""

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import Matchup, bot_action
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import Attack, Defence
from dnd_arena.modes.tactics.rules.character import Armor, Blow
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.sides import build_setup, draw_team
from tests.modes.tactics.rules.scenes import BOW, HIT, SWORD, Scene, at, enchanted, person, slow


def pick(scene, level="hard"):
    return choose(level, scene.state, scene.status, Dice(1))


def play_turn(scene, level="hard"):
    """The actions of the active character's whole turn."""
    played, active, dice = [], scene.state.active, Dice(1)
    while scene.state.active == active:
        played.append(pick(scene, level))
        scene.state, _ = MODE.rules.apply(scene.state, played[-1], dice)
    return played


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_bot_sees_no_future_dice(level, monkeypatch):
    """It plays the same opening whatever the match's dice are about to show."""
    setup = build_setup([["Edda", "Fenn"], ["Corvin", "Dara"]], "AB", "Courtyard")
    keyed = Seed.keyed

    def until_the_first_roll(future):
        def rigged(seed, purpose, step):
            return keyed(Seed.of(future) if purpose == "step" else seed, purpose, step)

        monkeypatch.setattr(Seed, "keyed", rigged)
        match = Match(MODE.rules, setup, Seed.of(1))
        while not match.act(bot_action(MODE, match, level)).final:
            pass
        return tuple(match.actions), tuple(match.steps[-1].events)

    openings, rolls = zip(*map(until_the_first_roll, range(4)), strict=True)
    assert len(set(openings)) == 1
    assert len(set(rolls)) == 4


@pytest.mark.parametrize(
    ("better", "worse"), [("easy", "random"), ("normal", "easy"), ("hard", "normal")]
)
def test_each_level_wins_a_short_series_against_the_one_below(better, worse):
    def wins(seed):
        common = {"team": "+".join(draw_team(seed.keyed("team"))), "map": "Courtyard"}
        matchup = Matchup.of(MODE, "standard", {"bot": better, **common}, {"bot": worse, **common})
        return matchup.play(seed).outcome.winner == 0

    assert sum(wins(Seed.of(game)) for game in range(11)) > 5


@pytest.mark.parametrize(
    ("pool", "attack"),
    [(Stat.MENTAL, "Hex"), (Stat.SOCIAL, actions.SLAP), (Stat.PHYSICAL, actions.MELEE_STANDARD)],
)
def test_hard_goes_for_the_weakest_pool_of_the_weakest_target(pool, attack):
    witch = person(melee=enchanted(Stat.MENTAL), magic=50)
    scene = Scene("aAb", [witch], [slow(), slow("Yan")]).wound(2, pool, 55)
    assert pick(scene) == Attack(attack, 2)


def test_hard_swings_heavily_at_thick_armor():
    scene = Scene("Aa", b=[slow(armor=Armor("Plate", 10, social=10))])
    assert Attack(actions.MELEE_HEAVY, 1) in play_turn(scene)


def test_hard_heals_a_friend_in_need_but_not_a_scratch():
    def turn(wound):
        scene = Scene("BAa", [person(magic=70, heals=1), slow("Bob")])
        return play_turn(scene.wound(1, Stat.MENTAL, wound))

    assert actions.Heal(1) in turn(60)
    assert actions.Heal(1) not in turn(3)


def test_only_hard_ends_its_turn_in_cover():
    picture = """
        A.........
        ..........
        .T.......a
    """
    marksman = slow(in_hand=Hand.RANGED, bow=100, ranged=replace(BOW, blow=Blow(20, 25, 2, 14)))

    def cover_after(level):
        scene = Scene(picture, [person(in_hand=Hand.RANGED)], [marksman])
        play_turn(scene, level)
        return scene.state.ground.cover(at("j3"), scene.units[0].square)

    assert cover_after("hard") == 80
    assert cover_after("normal") < 80


def test_only_hard_keeps_pips_against_a_deadly_enemy():
    giant = slow(melee=replace(SWORD, blow=Blow(30, 35)), armor=Armor("Plate", 6))

    def pips_after(level):
        scene = Scene("Aa", [person(karate=100)], [giant])
        play_turn(scene, level)
        return scene.units[0].pips

    assert pips_after("hard") > pips_after("normal") == 0


def test_hard_saves_its_last_pip_for_a_blow_that_matters():
    def answer(attack):
        scene = Scene("aAb", [person(armor=Armor("Mail", 6))], [slow(), slow("Yan")])
        scene.do(Attack(actions.MELEE_HEAVY, 1), 1000)
        scene.wait().do(Attack(attack, 0), HIT)
        return pick(scene)

    assert answer(actions.PUNCH) == actions.Decline()
    assert answer(actions.MELEE_HEAVY) == actions.Defend(Defence.MELEE_PARRY)


def test_hard_does_not_let_a_standoff_last():
    common = {"bot": "hard", "team": "Aldric", "map": "Courtyard"}
    match = Matchup.of(MODE, "standard", common, common).play(Seed.of(1))
    assert isinstance(match.events[-1], events.WentOut)
