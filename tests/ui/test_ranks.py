"""What costs a rank and what does not, and that nothing unranked reaches a ranked run."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from msgspec import Struct

from dnd_arena.core.dice import Seed
from dnd_arena.modes.gauntlet.review import accuracy, review_run
from dnd_arena.modes.gauntlet.saved import DAYS_TRIED
from dnd_arena.modes.gauntlet.saved_runs import finished_runs
from dnd_arena.modes.gauntlet.screens import starting
from dnd_arena.modes.skirmish.saved import CAMPAIGN
from dnd_arena.storage import schema
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.sides import SavedSides
from tests.modes.arena.screens.careers import caspian, living, stored
from tests.modes.gauntlet.screens.runs import at_gate, in_bout, next_round, placed
from tests.storage.faults import full_disk
from tests.ui.harness import Player

pytestmark = pytest.mark.usefixtures("small_gauntlet")


@pytest.fixture(autouse=True)
def drawn_seed(monkeypatch):
    monkeypatch.setattr(Seed, "draw", lambda: Seed.of("fig"))


@pytest.fixture
def locked(home, monkeypatch):
    monkeypatch.setattr(schema, "LOCK_SECONDS", 0.01)

    @contextmanager
    def lock(kind="IMMEDIATE"):
        with closing(sqlite3.connect(home / "saves.sqlite3")) as other:
            other.execute(f"BEGIN {kind}")
            yield

    return lock


def after_a_restart():
    run = Player(seed=None).screen.run
    return run.state.bout.round, run.context.standing


def ranked_bout(**options):
    player = in_bout(seed=None, **options)
    player.app.store.finish_writing()
    return player if player.app.plain else placed(player)


def campaign(player):
    return player.app.store.notes.get(CAMPAIGN).campaign


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_ranked_run_waits_for_a_lock_and_goes_on_by_itself(locked, kind):
    player = ranked_bout()
    with locked(kind):
        waiting = player.press("enter", "w", "?", "esc").wait(1.5).text
        assert "Waiting to Save" in waiting and "locked" in waiting and "round 2" not in waiting
    assert "round 2" in player.wait(1.5).text and "NOT SAVING" not in player.text
    assert after_a_restart() == (2, "ranked")


def test_a_run_that_goes_on_unranked_is_saved_at_the_first_action_that_can_be(locked, home):
    player = ranked_bout()
    with locked():
        assert "round 2" in player.press("enter", "u").text
    assert "NOT SAVING" not in player.press("esc", "a").text
    assert [path.name for path in home.iterdir()] == ["saves.sqlite3"]
    run = Player(seed=None).press("p", "c").screen.run
    assert (run.state.bout.round, run.context.standing) == (2, "unsaved")


@pytest.mark.parametrize("choice, standing", [("u", "unsaved"), ("q", "ranked")])
def test_dice_that_were_seen_unsaved_come_again_only_in_an_unranked_run(locked, choice, standing):
    player = ranked_bout()
    with locked():
        player.press("enter", choice).close()
    assert after_a_restart() == (1, standing)


def test_plain_mode_prints_nothing_of_the_round_until_it_is_saved(locked):
    player = ranked_bout(plain=True)
    with locked():
        asked = player.say("{} {}".format(*player.screen.state.bout.dice))
    assert asked.lstrip().startswith("== Waiting to Save ==") and "round 2" not in asked
    assert "round 2" in player.say("w")


@pytest.mark.parametrize("choice, ranked", [("w", True), ("u", False)])
def test_the_end_of_a_run_is_ranked_only_if_it_was_waited_for(locked, choice, ranked):
    player = ranked_bout().press("esc", "b")
    with locked():
        player.press("y", choice)
    assert ("Not ranked" not in player.wait(1.5).text) == ranked
    player.press("esc")
    (run,) = finished_runs(Player().app.store)
    assert (run.standing == "ranked") == ranked


def test_a_career_that_went_on_unsaved_is_unranked_after_a_restart(locked):
    stored(caspian())
    player = Player(seed=None).press("d")
    with locked():
        assert player.type("1").screen.title == "Waiting to Save"
        player.press("u").close()
    Player()
    assert (living().fights, living().ranked) == (0, False)


@pytest.mark.parametrize("choice, reason", [("w", ""), ("u", "unsaved")])
def test_a_campaigns_battle_waits_too(locked, choice, reason):
    player = Player(seed=None).press("l", "e", "b", "a")
    with locked():
        player.press("esc", "b", "y")
        assert "Your campaign is ranked" in player.text
        player.press(choice)
    player.wait(1.5).close()
    assert (campaign(Player()).stage, campaign(Player()).unranked) == ("beaten", reason)


@pytest.mark.posix("a limit on file size")
def test_unranked_play_does_not_wait():
    player = placed(in_bout(seed="1"))
    player.app.store.finish_writing()
    with full_disk(at=0):
        assert "Cannot save" in player.press("enter").text
        assert "round 2" in player.press("enter").text


@pytest.fixture
def pike(tmp_path):
    path = tmp_path / "pike.toml"
    path.write_text(
        '[skirmish.weapons]\nPike = { kind = "spear", damage = 9, hit = 80, price = 1 }',
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize("flag", ["content", "seed"])
def test_a_campaign_keeps_its_rank_when_it_is_played_with_a_flag(pike, flag):
    Player(seed=None).press("l", "e", "b")
    player = Player(seed=None, content=[pike]) if flag == "content" else Player(seed="7")
    player.press("l", "e", "b", "u", "u", "esc", "a")
    assert player.app.store.notes.get(CAMPAIGN).battle is not None
    assert campaign(player).unranked == ""


def test_a_ranked_campaign_gets_the_players_content_only_after_a_question(pike):
    Player(seed=None).press("l", "e", "b")
    player = Player(seed=None, content=[pike]).press("l", "e", "h", "n")
    assert campaign(player).unranked == "" and "Pike" not in player.screen._draft.catalogue.weapons
    player.press("h", "y")
    assert campaign(player).unranked == "content"
    assert "Pike" in player.screen._draft.catalogue.weapons


@pytest.mark.parametrize("kind", ["ranked", "custom", "seeded"])
def test_only_a_ranked_run_leaves_a_ghost_to_a_ranked_one(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(Seed, "draw", lambda: Seed.of(7))  # only a number carries a ghost
    path = tmp_path / "maul.toml"
    path.write_text('[gauntlet.schools.Fencer]\nweapon = "Maul"\narmor = "Vest"', encoding="utf-8")
    options = {"seed": "1" if kind == "seeded" else None, "content": [path] * (kind == "custom")}
    in_bout(**options).press("esc", "b", "y", "esc")
    ghost = at_gate(seed=None).screen.run.state.setup.ghost
    assert (ghost is not None) == (kind == "ranked")


def test_the_menu_of_yesterday_starts_no_daily_run(monkeypatch):
    monkeypatch.setattr(starting, "today", lambda: "2031-05-01")
    player = Player().press("p")
    monkeypatch.setattr(starting, "today", lambda: "2031-05-02")
    assert "It is now 2031-05-02" in player.press("d").text
    assert player.app.store.notes.get(DAYS_TRIED) is None
    assert player.press("d").screen.run.context.day == "2031-05-02"


def test_unsaved_changes_to_a_side_follow_it_through_a_renaming():
    class Side(Struct):
        name: str

    store = Player().app.store
    sides = SavedSides(store, StorageKey("sides", Side))
    sides.save(Side("Old"))
    store.notes.put(sides.draft_key("Old", int), 5)
    sides.save(Side("New"), replacing="Old")
    assert [store.notes.get(sides.draft_key(name, int)) for name in ("Old", "New")] == [None, 5]


def test_a_run_given_up_by_starting_another_gets_its_accuracy():
    player = next_round(in_bout()).press("esc", "a", "n", "y", "esc", "a")
    (run,) = finished_runs(player.app.store)
    steps = player.app.store.matches.load(run.match).match.steps
    assert run.accuracy is not None and run.accuracy == accuracy(review_run(steps))


def test_choices_that_differ_only_by_rounding_have_no_accuracy():
    (review,) = review_run(next_round(in_bout()).press("esc", "b", "y").screen.run.match.steps)
    noise = review.choices[0]._replace(cost=1e-14, stakes=-1e-14)
    assert accuracy([review._replace(choices=(noise,))]) is None


def test_a_character_in_the_making_outlasts_a_look_with_a_seed():
    Player(seed=None).press("a", "a").type("Ilse")
    Player(seed="7").press("a", "b", "n")
    assert "Ilse" in Player(seed=None).press("a").text
