"""The bout's screen, by keys, by mouse and in plain mode.

The gladiator has +4 attack, +5 defence, Reroll, Nudge and Flip. The foe's Cut deals 9; a 10 hits it
and an 11 holds it.
"""

import re

import pytest
from msgspec.structs import replace

from dnd_arena.modes.gauntlet.review import review_run
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import choices
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.screens.tracks import TrackClick
from dnd_arena.modes.gauntlet.screens.tutorial import HINTS
from dnd_arena.modes.gauntlet.solver import exact, solutions
from dnd_arena.ui.terminal.inputs import Key
from tests.modes.gauntlet.rules.bouts import effect, fighter, foe, position, trick, with_foes
from tests.modes.gauntlet.screens.runs import (
    at_gate,
    fight,
    in_bout,
    next_round,
    play,
    rig_state,
)
from tests.ui.harness import Player

pytestmark = pytest.mark.usefixtures("small_gauntlet")
WHO = fighter(tricks=[trick("nudge", 2), trick("flip", cost=2)], max_hp=12)


def facing(dice=(15, 9, 3), options=(), **changes):
    bout = position(dice, changes.pop("who", WHO), foe(hp=14), **changes)
    return rig_state(in_bout(**dict(options)), bout=bout)


def last_action(player):
    return player.screen.run.match.actions[-1]


def words(player):
    return " ".join(player.text.replace("│", " ").split())


def track(player, label):
    row = next(row for row in player.grid.lines() if re.match(rf" +{label} ", row))
    return " ".join(re.findall(r"R\d*|\d+", row)[:20])


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (100, 33), (100, 37), (160, 48)])
def test_the_tracks_the_sum_and_the_tricks_are_shown_in_any_window(size):
    player = facing(options={"size": size})
    assert track(player, "deal") == "1 1 1 1 1 1 1 1 1 5 5 5 5 5 7 7 7 7 7 12"
    assert track(player, "take") == "9 9 9 9 9 9 5 5 5 5 0 0 0 0 R R R R R R"
    assert "Deal" not in player.text and "Which die attacks?" in player.text
    shown = words(player.press("1", "2"))
    for text in ("Deal 7, take 5, keep 3, 3 stamina", "r Reroll •", "f Flip ••", "Cut: 9 damage"):
        assert text in shown
    assert ("Fencer: " in shown) == (size[1] >= 37)  # the gladiator's sheet


@pytest.mark.parametrize("dice", [(15, 9, 3), (9, 9, 3)])
def test_every_choice_can_be_made_by_keys(dice):
    who = fighter(tricks=[trick("nudge", 3), trick("shift", 2), trick("copy")], max_hp=12)
    player = facing(dice, who=who)
    run, steps = player.screen.run, list(player.screen.run.match.steps)
    run.session = None  # so that the same position can be played again
    run.verdict = str
    for choice in choices(run.state.bout):
        assert last_action(play(player, choice)) == choice
        run.match.steps[:] = steps
        player.machine.screen = run.screen()


def test_enter_waits_for_a_placing_and_one_more_die_starts_it_again():
    player = facing()
    assert "First choose the die" in player.press("1", "enter").text
    assert last_action(player.press("2", "3", "1", "enter")) == Place(3, 15, 9)


def test_a_round_by_clicks_on_the_tracks():
    player = facing().point(TrackClick(9, 1)).point(TrackClick(3, 0))
    assert "No die shows 4" in player.point(TrackClick(4, 0)).text
    player.click("Nudge").point(TrackClick(9, None)).point(TrackClick(11, 1))
    assert last_action(player) == UseTrick("Nudge", (9,), (11,))
    assert last_action(player.click("Deal 1, take 0")) == Place(3, 11, 15)


def test_a_round_by_clicks_on_the_dice():
    player = facing().click("─ 2 ─").click("─ 1 ─").click("plays it")
    assert last_action(player) == Place(9, 15, 3)


@pytest.mark.parametrize(
    ("keys", "changes", "cause"),
    [
        (["f"], {"stamina": 1}, "Flip costs 2 stamina, and you have 1"),
        (["d", "1"], {"who": fighter(tricks=[trick("double")])}, "can do nothing to the 15"),
        (["u"], {}, "nothing to take back"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(keys, changes, cause):
    player = facing(**changes)
    bout = player.screen.state.bout
    assert cause in player.press(*keys).text and player.screen.run.state.bout == bout


def test_esc_puts_a_trick_away_unused():
    player = facing().press("n", "2", "esc")
    assert "Which die attacks?" in player.text and player.screen.state.bout.stamina == 2


def test_undo_takes_back_the_placing_then_a_trick_and_never_a_reroll_also_after_a_restart():
    player = in_bout()
    start = player.screen.state
    play(player, choices(start.bout)[-1]).press("1", "2")
    assert "Which die attacks?" in player.press("u").text and player.screen.state != start
    assert Player().press("u").screen.state == start
    rerolled = Player().press("r", "1").screen.state
    player = Player().press("u")
    assert "nothing to take back" in player.text and player.screen.state == rerolled != start


def test_plain_mode_says_the_tracks_in_words_and_takes_faces():
    player = facing(options={"plain": True})
    said = " ".join(player.said)
    for text in ("Your dice: 15, 9 and 3.", "Hit on 10+", "1 on 1-9; 5 on 10-14", "Hold on 11+"):
        assert text in said
    assert "Deal 7, take 5, keep 3" in player.say("try 15 9")
    assert "no placing of 15, 9 and 3" in player.say("15 15")
    assert "Nudge takes one of: 15 13, " in player.say("nudge 9 12")
    assert "nearest: Nudge" in player.say("nudje 9 11")
    assert "15, 11 and 3" in player.say("NUDGE 9 to 11")
    assert "costs 2 stamina" in player.say("f 3")
    assert "round 2 ==" in player.say("15, 11") and last_action(player) == Place(15, 11, 3)


def test_plain_mode_can_undo():
    player = in_bout(plain=True)
    start, nudge = player.screen.state, choices(player.screen.state.bout)[-1]
    player.say(f"nudge {nudge.old[0]} {nudge.new[0]}")
    assert last_action(player) == nudge
    assert "Your dice" in player.say("undo") and player.screen.state == start


@pytest.mark.parametrize(
    ("dice", "stamina", "way_out"),
    [((15, 3, 2), 0, "Another placing"), ((3, 2, 1), 1, "a trick"), ((3, 2, 1), 0, "ask to yield")],
)
def test_it_asks_before_a_needless_death(dice, stamina, way_out):
    player = facing(dice, hp=9, stamina=stamina).press("1", "2")
    assert "and die" in player.text and way_out in words(player.press("enter"))
    assert player.press("n").screen.state.bout.round == 1
    assert player.press("enter", "y").screen.title == "Death"


def test_a_yield_is_asked_for_and_granted_once():
    player = in_bout().press("y", "y")
    assert player.screen.title == "Spared"
    assert "yielded once already" in player.press("enter", "enter", "enter", "y").text


def test_a_talent_lights_up_when_the_placing_meets_it_and_is_named_as_the_blow_lands():
    low_blow = Perk(name="Low Blow", effects=(effect("attack 1-3", hits=True),))
    player = facing(who=replace(WHO, effects=low_blow.effects), options={"speed": 1})
    rig_state(player, gladiator=player.screen.state.gladiator.given(low_blow))
    assert track(player, "deal").startswith("5 5 5 1 ") and "○ Low Blow" in player.text
    assert "♦ Low Blow" not in player.press("1", "2").text
    assert "♦ Low Blow" in player.press("3", "1").text
    assert "Low Blow!" in player.press("enter").text


def test_the_blow_is_counted_out_and_holds_up_no_key():
    player = facing((20, 15, 1), who=replace(WHO, damage=3), options={"speed": 1})
    counted = [re.search(r" -(\d+)\s", next_round(player).text)[1]]
    counted += [re.search(r" -(\d+)\s", player.wait(0.171).text)[1] for _ in range(2)]
    assert counted == ["3", "6", "11"] and player.screen.delay() > 0
    assert "Which die defends?" in player.press("1", after=0.01).text


def test_a_key_meant_for_the_bout_does_not_skip_its_result():
    player = next_round(facing(foe_hp=1))
    assert player.press("enter", after=0.05).screen.title == "Victory"


def test_each_round_of_a_first_bout_has_a_new_hint_and_none_comes_twice(small_gauntlet):
    small_gauntlet(with_foes(hp=60, damage=0))
    player, seen = in_bout(), []
    for _ in range(3):
        seen += [name for name, (_, text) in HINTS.items() if text in words(player)]
        player = next_round(player) and Player()
    assert len(seen) == len(set(seen)) == 3


def test_no_key_waits_for_the_solver():
    solutions._recent.clear()
    player = at_gate()
    for key in ("enter", "r", "1", "1", "2", "enter"):
        player.hurry(Key(key))
    assert "round 2" in player.text and not player.screen.tasks[0].done
    assert player.settle().screen.tasks[0].value is not None


@pytest.mark.parametrize("plain", [False, True])
def test_a_bout_too_large_to_solve_plays_and_holds_up_no_screen(plain, monkeypatch):
    monkeypatch.setattr(exact, "POSITION_LIMIT", 10)
    solutions._recent.clear()
    player = in_bout(plain=plain)

    def shown(*keys):
        return player.say(*keys) if plain else player.press(*keys).text

    while player.screen.run.state.phase == "bout":
        next_round(player)
    assert "too large for the solver" in ("\n".join(player.said) or player.text)
    assert "too large for the solver" in shown("v")
    shown("esc", "esc", "b", "y")
    assert player.screen.run.match.outcome and "too large for the solver" in shown("v")
    assert "too large for the solver" in shown("o") and player.screen.delay() is None


def test_a_review_explains_a_mistake_and_a_retry_judges_and_changes_nothing(small_gauntlet):
    small_gauntlet(with_foes(hp=20, threat=17, damage=4))
    player = fight(in_bout(), lambda bout: Place(*sorted(bout.dice)))
    assert re.search(r"Expected to lose [\d.]+ hp; .* mistakes cost [\d.]+ hp", player.text)
    run = player.screen.run
    saved = run.match.actions
    worst = max(review_run(run.match.steps)[0].choices, key=lambda each: each.cost)
    assert f"Yours: attack {worst.action.attack}, defend" in player.press("v").text
    assert player.press("1").screen.state.bout == worst.bout
    assert f"That cost {worst.cost:.1f} hp" in play(player, worst.action).text
    player.press("esc", "1")
    for action in worst.best_line:
        play(player, action)
    assert "That was best play." in player.text
    assert "You would have" in fight(player).text
    store = player.app.store
    assert store.matches.load(run.session.saved.id).match.actions == saved
    assert (store.matches.count_finished(), len(store.matches.unfinished())) == (0, 1)
