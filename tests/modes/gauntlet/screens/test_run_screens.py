"""A run from its menu to the Hall of Fame, and the promises that it inherits."""

import os
import re
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from dnd_arena.core.text import percent
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.modes.gauntlet import mode as gauntlet
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.review import review_run
from dnd_arena.modes.gauntlet.rules.solutions import odds_against
from dnd_arena.modes.gauntlet.saved_runs import finished_runs
from dnd_arena.modes.gauntlet.screens import starting
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.ui.widgets import Paragraphs
from tests.modes.gauntlet.rules.bouts import CONTENT, weakened
from tests.modes.gauntlet.screens.runs import (
    at_gate,
    fight,
    finish_run,
    foes_file,
    in_bout,
    rig,
    rig_state,
)
from tests.ui.harness import Player, Terminal, run_script


@pytest.fixture
def easy_foes(monkeypatch):
    """Foes that anyone beats, as if they were the game's own."""
    monkeypatch.setattr(gauntlet, "MODE", gauntlet.mode_with(weakened()))
    monkeypatch.setattr("dnd_arena.ui.app.App.mode", lambda app, name: gauntlet.MODE)


def test_each_foe_and_ware_shows_best_plays_odds():
    player = at_gate()
    state = player.screen.state
    gladiator = state.gladiator
    for foe in state.offers:
        odds = odds_against(gladiator.fighter(), foe, gladiator.hp)
        assert f"Costs about {odds.hp_lost:.1f} hp" in player.text
        assert f"Risk of death {percent(odds.death)}" in player.text
    before, after = (
        odds_against(each.fighter(), state.boss, each.hp).hp_left
        for each in (gladiator, gladiator.given(state.stock[0]))
    )
    assert re.search(
        rf"{state.stock[0].name} .* {after - before:+.1f} hp".replace("+", r"\+"),
        player.press("m").text,
    )
    assert "more gold" in player.press("enter").text


def test_a_number_only_points_at_a_ware_and_wounds_count_only_just_before_the_boss():
    player = at_gate()
    state = player.screen.state
    hurt = replace(state.gladiator, wounds=20)
    whole, wounded = (odds_against(hurt.fighter(), state.boss, hp) for hp in (hurt.max_hp, hurt.hp))
    text = rig_state(player, gold=999, gladiator=hurt).press("m", "1", "1").text
    assert f"you'd lose {whole.hp_lost:.1f} hp" in text and "999" in text
    text = rig_state(player.press("esc"), number=5, offers=(state.boss,)).press("m").text
    assert f"would now cost {wounded.hp_lost:.1f} hp" in text


def test_at_the_last_level_a_foe_offers_points_in_place_of_experience():
    player = at_gate()
    state = player.screen.state
    text = rig_state(player, gladiator=replace(state.gladiator, level=6)).text
    points = 20 * state.offers[0].experience
    assert f"{state.offers[0].gold} gold, {points} points" in text and " xp" not in text
    assert f"+{points} points" in rig(player.press("enter"), foe_hp=1).press("1").text


def test_the_surgeon_and_the_market_take_gold(tmp_path):
    player = in_bout(content=[foes_file(tmp_path, hp=22, threat=60, damage=12)])
    fight(player, None).press("enter", "enter")
    before = player.screen.state
    after = player.press("s").screen.state
    assert (after.gladiator.hp - before.gladiator.hp, before.gold - after.gold) == (
        5,
        5 * before.setup.surgeon_price,
    )
    fight(player.press("enter", "enter"), None).press("enter", "m")
    place, ware = min(enumerate(after.stock, 1), key=lambda pair: pair[1].price)
    assert (
        f"buys {ware.name} for {ware.price} gold" in player.press("end", str(place), "enter").text
    )


def test_a_dare_shows_both_odds_can_be_backed_out_of_and_pays_its_charm(easy_foes):
    player = fight(in_bout()).press("enter", "enter")
    state = player.screen.state
    dare, gladiator, foe = state.dare, state.gladiator, state.offers[1]
    assert f"{dare.handicap.name}, for the {dare.prize.name}" in player.text
    assert player.press("2", "enter", "esc").screen.run.state == state
    player.press("enter")
    for each in (gladiator, gladiator.given(dare.handicap)):
        odds = odds_against(each.fighter(), foe, each.hp)
        assert f"Costs about {odds.hp_lost:.1f} hp" in player.text
    assert f"{foe.name} ({dare.handicap.name})" in player.press("2", "enter").screen.title
    assert f"throws down the {dare.prize.name}" in fight(player).text


def test_a_talent_is_weighed_from_full_health():
    player = rig(in_bout(), foe_hp=1, hp=1).press("1", "enter")
    state = player.screen.state
    healed = odds_against(state.gladiator.fighter(), state.boss, state.gladiator.max_hp)
    assert f"Healed, you'd lose {healed.hp_lost:.1f} hp" in player.text


@pytest.mark.parametrize("plain", [False, True])
def test_the_odds_of_rewards_can_be_hidden_for_good_and_shown_again(plain, tmp_path):
    def shown(player, *keys):
        return player.say(*keys) if plain else player.press(*keys).text

    player = in_bout(plain=plain, content=[foes_file(tmp_path)])
    assert "After boss" in shown(player, "1", "" if plain else "enter")
    assert "After boss" not in (text := shown(player, "o")) and "show odds" in text
    player = Player(plain=plain)
    shown(player, "1" if plain else "enter")
    assert "Hp after boss" not in (text := shown(player, "m")) and "Gold" in text
    assert "Hp after boss" in shown(player, "o")


def test_every_perk_fits_the_card_that_offers_it():
    def rows(width, *texts):
        return Paragraphs(*texts).height(width)

    assert max(rows(22, perk_text(each)) for each in (*CONTENT.talents, *CONTENT.trophies)) <= 7
    handicaps = (f"For this bout, {each.name}. {perk_text(each)}" for each in CONTENT.handicaps)
    prizes = (f"Win, and keep the {each.name}. {perk_text(each)}" for each in CONTENT.charms)
    assert sum(max(rows(50, text) for text in texts) for texts in (handicaps, prizes)) <= 5


def test_a_restart_goes_back_to_the_same_dice_beside_a_classic_career():
    classic = Player(seed=None).press("a", "b", "y", "r")
    career = Careers(classic.app.store).living()
    player = in_bout(seed=None).press("1")
    again = Player(seed=None)
    assert again.screen.state == player.screen.state
    assert career is not None and Careers(again.app.store).living() == career
    assert "Continue your run" in again.press("esc", "a", "p").text
    assert again.press("c").screen.state == player.screen.state


def test_a_second_window_cannot_undo_a_death():
    first = in_bout(seed=None)
    second = Player(seed=None)
    assert finish_run(first).screen.title == "Death"
    assert "got there first" in " ".join(second.press("1").text.replace("│", " ").split())
    assert Player(seed=None).screen.title == "Death"
    assert [run.fate for run in finished_runs(second.app.store)] == ["dead"]


def test_a_death_is_entered_with_its_accuracy_and_haunts_the_run_that_one_key_starts():
    player = finish_run(in_bout(seed=None))
    state = player.screen.state
    (run,) = finished_runs(player.app.store)
    assert (run.score, run.bout, run.foe, run.standing) == (
        state.score,
        state.number,
        state.bout.foe.name,
        "ranked",
    )
    assert f"Accuracy {int(run.accuracy * 100)}%" in player.text and "1 of 1" in player.text
    assert player.press("n").screen.title == "Choose a School"
    assert player.screen.state.setup.ghost.foe.name == f"Ghost of {state.setup.name}"


def test_a_title_opens_the_next_tier(easy_foes):
    player = finish_run(in_bout(seed=None))
    assert "Tier 2 of 5 is open" in player.text
    beaten = tuple(past.foe.name for past in player.screen.state.history[4::5])
    setup = player.press("n").screen.state.setup
    assert (setup.tier, setup.last_bosses) == (2, beaten)
    player.press("esc", "a")
    assert "Tier: 2 of 5" in player.text and "Tier: 1 of 5" in player.press("t").text
    assert player.press("h", "a").screen.title == "Champion of the Gauntlet!"


@pytest.mark.parametrize("standing", ["seeded", "custom"])
def test_a_given_seed_or_own_content_is_not_ranked(standing, tmp_path):
    player = in_bout(seed="1" if standing == "seeded" else None, content=[foes_file(tmp_path)])
    assert "Not ranked" in finish_run(player).text and "Tier 2" not in player.text
    assert [(run.fate, run.standing) for run in finished_runs(player.app.store)] == [
        ("champion", standing)
    ]


def test_giving_up_in_a_bout_dodges_no_death():
    player = Player(seed=None).press("p", "d", "enter", "enter", "enter", "esc", "b")
    assert "die on the sand" in player.text
    assert player.press("y").screen.title == "Death" and " X.... " in player.screen.copyable()
    assert [run.fate for run in finished_runs(player.app.store)] == ["dead"]


def test_starting_anew_asks_and_retires_the_run_in_progress():
    player = at_gate(seed=None).press("esc", "a", "n")
    assert "in progress" in player.text
    player.press("y")
    assert [run.fate for run in finished_runs(player.app.store)] == ["retired"]
    assert len(player.app.store.matches.unfinished("gauntlet")) == 1


def test_the_daily_run_is_the_same_for_all_and_only_its_first_try_is_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(starting, "today", lambda: "2027-03-01")
    player = finish_run(Player(seed=None).press("p", "d", "enter"))
    first, line = player.screen.state, player.screen.copyable()
    assert re.fullmatch(r"Gauntlet 2027-03-01 [oO]*[oO ]*X[. ]+[\d,]+ points, accuracy \d+%", line)
    assert line in player.text
    player.press("esc")
    again = finish_run(Player(seed="9", content=[foes_file(tmp_path)]).press("p", "d", "enter"))
    assert again.screen.state == first and "(again)" in again.screen.copyable()
    assert [run.day for run in finished_runs(again.app.store)] == ["2027-03-01"]


def test_unfinished_daily_runs_never_crowd_the_players_own_run_off_the_menu(monkeypatch):
    player = in_bout(seed=None)
    own = player.screen.state
    player.press("esc", "a")
    for day in ("2027-03-01", "2027-03-02", "2027-03-03"):
        monkeypatch.setattr(starting, "today", lambda day=day: day)
        player.press("d", "d", "esc", "a")  # the first d only brings the new day's menu
    shown = re.findall(r"Continue (your run|[\d-]+)", player.text)
    assert shown == ["2027-03-03", "2027-03-02", "your run"]
    assert player.press("z").screen.state == own


def test_a_review_lists_mistakes_and_a_retry_changes_nothing(tmp_path):
    player = fight(in_bout(seed="2", content=[foes_file(tmp_path, 30, 18, 5)]), None)
    assert re.search(
        r"Expected to lose [\d.]+ hp; (bad )?luck \w+ [\d.]+ hp; mistakes cost", player.text
    )
    run = player.screen.run
    saved = run.match.actions
    assert "Best was" in player.press("v").text
    worst = max(review_run(run.match.steps)[0].choices, key=lambda each: each.cost)
    assert player.press("1").screen.state.bout == worst.bout
    assert f"That cost {worst.cost:.1f} hp" in player.press("1").text
    assert "Practice" in fight(player).screen.title
    store = player.app.store
    assert store.matches.load(run.session.saved.id).match.actions == saved
    assert (store.matches.count_finished(), len(store.matches.unfinished())) == (0, 1)


def test_the_viewer_steps_by_bout_and_a_take_over_is_not_listed(easy_foes):
    player = finish_run(in_bout(seed=None)).press("w", "home", "n", "n", "n")
    assert player.screen.timeline.state.number == 3
    assert player.press("p").screen.timeline.state.number == 2
    assert isinstance(player.press("t").screen, BoutScreen)
    assert "taken over for practice" in " ".join(finish_run(player).text.split())
    assert len(finished_runs(player.app.store)) == 1


def test_the_daily_command_plays_through_a_pipe():
    said = run_script(["1", "1", "1", "1"], "daily").stdout
    assert "enters the run of" in said and "round 2 ==" in said


@pytest.mark.posix("a pty")
def test_a_whole_run_on_a_real_terminal_with_a_kill_on_the_way(tmp_path):
    flags = ("--content", str(foes_file(tmp_path)), "--seed", "1")
    with Terminal(*flags) as game:
        game.expect("Gauntlet")
        game.press("p", "n").expect("Choose a School")
        game.press("enter").expect("Choose Your Scores")
        game.click("1. ").expect("choose a foe")
        game.click("Costs about").expect("round 1")
        dice = re.search(r"Attack with \d+, defend with \d+", game.text)[0]
    with Terminal(*flags) as game:
        game.expect(dice)
        for number in range(2, 16):
            game.press("1").expect("review the bout")
            game.press(" ")
            if number % 5 == 1:
                game.expect("Take one trophy")
                game.click("1. ")
            if game.expect("LEVEL", f"bout {number} of") == "LEVEL":
                game.click("1. ").expect(f"bout {number} of")
            game.click("Costs about")
            if number % 5 in (2, 4):
                game.expect("Take the dare")
                game.click("1. ")
            game.expect(f"Bout {number} of")
        game.press("1").expect("Champion of the Gauntlet!")


class AnyKeys(RuleBasedStateMachine):
    """Whatever is pressed, the save has what is shown, and nothing is ever taken back."""

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        folder = self.cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        self.cleanup.enter_context(mock.patch.dict(os.environ, DND_ARENA_HOME=folder))
        self.player, self.actions = Player(), {}

    @rule(
        keys=st.lists(
            st.sampled_from([*"1234567abcdefimnsvy ", "enter", "enter", "right", "down", "esc"]),
            max_size=8,
        )
    )
    def press(self, keys):
        for key in keys:
            if self.player.screen.title == "Main Menu":
                self.player.press("p", "n")
            self.player.press(key)

    @rule()
    def restart(self):
        self.player.close()
        self.player = Player()

    @invariant()
    def is_saved(self):
        assert self.player.text
        if (run := getattr(self.player.screen, "run", None)) and run.session:
            number = run.session.saved.id
            saved, before = (
                self.player.app.store.matches.load(number).match.actions,
                self.actions.get(number, []),
            )
            assert saved == run.match.actions and saved[: len(before)] == before
            self.actions[number] = saved

    def teardown(self):
        self.player.close()
        self.cleanup.close()


TestAnyKeys = AnyKeys.TestCase
TestAnyKeys.settings = settings(max_examples=settings().max_examples // 12, stateful_step_count=15)
