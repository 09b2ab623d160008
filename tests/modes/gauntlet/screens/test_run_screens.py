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

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.modes.gauntlet.content.catalogue import built_in
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.saved_runs import finished_runs
from dnd_arena.modes.gauntlet.screens import starting
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from tests.modes.gauntlet.rules.bouts import CONTENT, SMALL_FILE, with_foes
from tests.modes.gauntlet.screens.runs import (
    at_gate,
    fight,
    finish_run,
    in_bout,
    next_round,
    rig,
    rig_state,
)
from tests.ui.harness import Player, Terminal, run_script

pytestmark = pytest.mark.usefixtures("small_gauntlet")


@pytest.fixture
def easy_foes(small_gauntlet):
    small_gauntlet(with_foes())


@pytest.fixture
def deadly_foes(small_gauntlet):
    small_gauntlet(with_foes(hp=16, threat=60, damage=50))


def foes_file(folder):
    """A content file in which every foe of the game falls to any blow."""
    poke = '[{ name = "Poke", threat = 0, damage = 1, ac = 1, next = { Poke = 1 } }]'
    foes = (
        f'"{foe.name}" = {{ act = {foe.act}, role = "{foe.role}", hp = 1, intents = {poke} }}'
        for foe in (*built_in().foes, *CONTENT.foes)
    )
    (path := folder / "foes.toml").write_text("\n".join(["[gauntlet.foes]", *foes]), "utf-8")
    return path


def test_a_number_only_points_at_a_ware_and_no_forecast_picks_one():
    player = at_gate()
    ware = player.screen.state.stock[0]
    assert f"need {ware.price} more gold" in player.press("m", "enter").text
    text = rig_state(player.press("esc"), gold=999).press("m", "1", "1").text
    assert "999 gold" in text and "Strikes for 5" in text and not re.search(r"\d\.\d|%", text)


def test_at_the_last_level_a_foe_offers_points_in_place_of_experience():
    player = at_gate()
    state = player.screen.state
    text = rig_state(player, gladiator=replace(state.gladiator, level=6)).text
    points = 20 * state.offers[0].experience
    assert f"{state.offers[0].gold} gold, {points} points" in text and " xp" not in text
    assert f"+{points} points" in next_round(rig(player.press("enter"), foe_hp=1)).text


def test_the_surgeon_and_the_market_take_gold():
    player = at_gate()
    rig_state(player, gold=50, gladiator=replace(player.screen.state.gladiator, wounds=9))
    state = player.press("s").screen.state
    assert (state.gladiator.wounds, state.gold) == (4, 40)
    assert "buys Axe for 40 gold" in player.press("m", "2", "enter").text
    assert "asks 2 gold a hit point" in player.press("esc", "s").text


def test_a_dare_can_be_backed_out_of_and_pays_its_charm(easy_foes):
    player = fight(in_bout()).press("enter", "enter")
    state = player.screen.state
    dare, foe = state.dare, state.offers[1]
    assert f"{dare.handicap.name}, for the {dare.prize.name}" in player.text
    assert player.press("2", "enter", "esc").screen.run.state == state
    assert perk_text(dare.prize)[:12] in player.press("enter").text
    assert f"{foe.name} ({dare.handicap.name})" in player.press("2", "enter").screen.title
    assert f"throws down the {dare.prize.name}" in fight(player).text


def test_a_restart_goes_back_to_the_same_dice_beside_a_classic_career():
    classic = Player(seed=None).press("a", "b", "y", "r")
    career = Careers(classic.app.store).living()
    player = next_round(in_bout(seed=None))
    again = Player(seed=None)
    assert again.screen.state == player.screen.state
    assert career is not None and Careers(again.app.store).living() == career
    assert "Continue your run" in again.press("esc", "a", "p").text
    assert again.press("c").screen.state == player.screen.state


def test_a_second_window_cannot_undo_a_death(deadly_foes):
    first = in_bout(seed=None)
    second = Player(seed=None)
    assert finish_run(first).screen.title == "Death"
    assert "got there first" in " ".join(
        next_round(second).press("y").text.replace("│", " ").split()
    )
    assert Player(seed=None).screen.title == "Death"
    assert [run.fate for run in finished_runs(second.app.store)] == ["dead"]


def test_a_death_is_entered_with_its_accuracy_and_haunts_the_run_that_one_key_starts(deadly_foes):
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


def test_the_daily_run_is_the_same_for_all_and_only_its_first_try_is_listed(
    tmp_path, monkeypatch, deadly_foes
):
    monkeypatch.setattr(starting, "today", lambda: "2027-03-01")
    player = finish_run(Player(seed=None).press("p", "d", "enter"))
    first, line = player.screen.state, player.screen.copyable()
    assert re.match(
        r"Gauntlet 2027-03-01 [oO]*[oO ]*X[. ]+[\d,]+ points, accuracy \d+%\. Race", line
    )
    assert line.split(". Race")[0] in player.text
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


def test_the_viewer_steps_by_bout_and_a_take_over_is_not_listed(easy_foes):
    player = finish_run(in_bout(seed=None)).press("w", "home", "n", "n", "n")
    assert player.screen.timeline.state.number == 3
    assert player.press("p").screen.timeline.state.number == 2
    assert isinstance(player.press("t").screen, BoutScreen)
    assert "taken over for practice" in " ".join(finish_run(player).text.split())
    assert len(finished_runs(player.app.store)) == 1


def test_the_daily_command_plays_through_a_pipe():
    said = run_script(["1", "1", "1", "reroll 99"], "daily").stdout
    assert "enters the run of" in said and "round 1 ==" in said and "Reroll takes one of" in said


@pytest.mark.posix("a pty")
def test_a_whole_run_on_a_real_terminal_with_a_kill_on_the_way(tmp_path):
    flags = ("--content", str(foes_file(tmp_path)), "--content", str(SMALL_FILE), "--seed", "1")
    with Terminal(*flags) as game:
        game.expect("Gauntlet")
        game.press("p", "n").expect("Choose a School")
        game.press("enter").expect("Choose Your Scores")
        game.click("1. ").expect("choose a foe")
        game.click("1. ").expect("round 1")
        dice = re.search(r" face .*", game.text)[0]
    with Terminal(*flags) as game:
        game.expect(dice)
        for number in range(2, 16):
            game.press("1", "2", "enter").expect("review the bout")
            gate, bout = f"bout {number} of", f"Bout {number} of"
            shown = game.insist(" ", "Take one trophy", "LEVEL", gate)
            if shown == "Take one trophy":
                shown = game.click("1. ").expect("LEVEL", gate)
            if shown == "LEVEL":
                game.click("1. ").expect(gate)
            if game.click(" 1 hp").expect("Take the dare", bout) != bout:
                game.click("1. ").expect(bout)
        game.press("1", "2", "enter").expect("Champion of the Gauntlet!")


class AnyKeys(RuleBasedStateMachine):
    """Whatever is pressed, the save has what is shown, and no roll is ever taken back."""

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        folder = self.cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        self.cleanup.enter_context(mock.patch.dict(os.environ, DND_ARENA_HOME=folder))
        self.player, self.actions = Player(), {}

    @rule(
        keys=st.lists(
            st.sampled_from([*"1212123abcdfimnrsuvy ", "enter", "enter", "right", "down", "esc"]),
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
            rolled = max(place for place, step in enumerate(run.match.steps) if step.final)
            self.actions[number] = saved[:rolled]

    def teardown(self):
        self.player.close()
        self.cleanup.close()


TestAnyKeys = AnyKeys.TestCase
TestAnyKeys.settings = settings(max_examples=settings().max_examples // 12, stateful_step_count=15)
