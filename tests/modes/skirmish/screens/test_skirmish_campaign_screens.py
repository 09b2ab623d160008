import pytest

from dnd_arena.core.matchup import bot_action
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.saved import CAMPAIGN
from dnd_arena.modes.skirmish.screens import campaign_save
from dnd_arena.modes.skirmish.screens.battle import SkirmishBattle
from dnd_arena.storage.saved import in_progress
from dnd_arena.storage.store import Store
from tests.modes.skirmish.rules.test_skirmish_content import manual_example
from tests.ui.harness import Player

# Two missions, each won by one blow that cannot miss.
SHORT = """
[skirmish.enemies.Straw]
role = "Dummy"
stats = { str = 0, dex = 0, con = 0, int = 0, wis = 0, luck = 0, hp = 1 }
gear = "Knife"

[skirmish.scenarios.Yard]
map = ". . ."
starts = "a1"
enemies = { unit = "Straw", at = "b1" }
gold = 1100
reward = 2000
ending = "The straw is beaten."

[skirmish.scenarios.Barn]
map = ". . ."
starts = ["a1", "c1"]
enemies = { unit = "Straw", at = "b1" }

[skirmish.campaigns.Harvest]
missions = ["Yard", "Barn"]
ending = "All is gathered in."
"""


def install(home, text):
    (home / "content").mkdir(parents=True, exist_ok=True)
    (home / "content" / "mine.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def briefed(home):
    install(home, SHORT)
    return Player(seed=None).press("l", "e", "b", "b")


def saved():
    return Store().notes.get(CAMPAIGN)


def fight(player, level):
    battle = player.screen
    while battle.session.decision:
        battle.play(bot_action(MODE, battle.session.saved.match, level))
        player.settle()
    return player


def test_a_campaign_from_its_first_briefing_to_the_hall_of_fame(briefed):
    player = briefed
    assert "Harvest: Mission 1 of 2" in player.text
    result = player.press("a", "a", "enter").text
    for fact in (
        "Victory at Yard",
        "Rating ***",
        "Level 2! +5 HP",
        "2,000 gold",
        "straw is beaten",
    ):
        assert fact in result
    assert "Hire (room for 1)" in player.press("enter").text
    assert in_progress(Store()) == {"skirmish": "Mission 2 of 2"}
    assert "short-handed?" in player.press("a").text
    assert "Torvald joins, and buys Great Axe" in player.press("n", "c", "a").text
    assert saved().campaign.gold == 2000 - 400 - 1050
    ending = player.press("a", "a", "enter", "enter").text
    for fact in ("Harvest: Victory", "All is gathered in.", "6 of 6 stars", "your own content"):
        assert fact in ending
    assert (saved(), in_progress(Store())) == (None, {})
    assert "2 of 2" in player.press("enter", "g").text
    assert player.press("a").text == ending


def test_a_restart_at_any_point_goes_on_from_there(briefed):
    briefed.press("b", "p").close()  # Leather in place of Chain Mail
    player = Player(seed=None).press("l", "e")
    assert "300 gold" in player.text
    player.press("a").close()
    player = Player(seed=None)
    assert isinstance(player.screen, SkirmishBattle)
    result = player.press("a", "enter").text
    player.close()
    player = Player(seed=None)
    assert player.text == result
    assert "2,300 gold" in player.press("enter").text  # paid once


def test_the_last_action_and_its_result_are_one_transaction(briefed, monkeypatch):
    def crash(*_):
        raise KeyboardInterrupt

    briefed.press("a", "a")
    before = saved()
    monkeypatch.setattr(campaign_save, "note_progress", crash)  # the last write of all
    with pytest.raises(KeyboardInterrupt):
        briefed.press("enter")
    assert saved() == before and Store().matches.load(before.battle).match.actions == []


def test_a_practice_battle_from_a_missions_replay_pays_nothing(briefed):
    briefed.press("a", "a", "enter")
    before = saved()
    briefed.press("w", "home", "t", "a", "a", "enter")
    assert "Victory at Yard" in briefed.text and "Rating" not in briefed.text
    assert saved() == before


def test_a_second_game_cannot_spend_the_same_gold(briefed):
    other = Player(seed=None).press("l", "e", "b")
    briefed.press("b", "p")
    assert "Another game" in other.press("o").text
    assert saved().campaign.party[0].armor.name == "Leather"


def test_a_mission_is_settled_even_if_its_content_file_has_gone(briefed, home):
    briefed.press("a").close()
    (home / "content" / "mine.toml").unlink()
    player = Player(seed=None).press("a", "enter")
    assert "Rating ***" in player.text
    assert "The mission Barn needs its content file back." in player.press("enter").text
    assert "Harvest: The End" in player.press("a", "y").text


def test_a_lost_mission_is_retried_on_an_easier_setting_or_ends_the_campaign():
    player = Player(seed=None).press("l", "e", "c", "a", "esc", "b", "y")
    assert "Defeat at The Old Road" in player.text
    assert "Try the mission again, on normal" in player.press("enter").text
    assert player.press("a", "a").screen.session.bots == (None, "normal")
    ending = player.press("esc", "b", "y", "enter", "b", "y").text
    assert "road ends at The Old Road" in ending and "with 1 retry" in ending
    assert "Number 1 in the Hall of Fame" in ending


def test_a_seeded_campaign_is_not_ranked():
    assert "its seed was given" in Player().press("l", "e", "b", "g", "y").text


def test_the_manuals_campaign_is_played_to_its_end_in_plain_mode(home):
    install(home, manual_example())
    player = Player(plain=True)
    player.say("l", "e", "b", "a")
    for _ in range(2):
        player.say("a")
        said = fight(player, "hard").say("")
    assert "Victory ==" in said


def test_every_missions_briefing_and_battle_fit_the_smallest_window():
    player = Player(size=(80, 23)).press("l")
    for key, scenario in zip("abcdefgh", MODE.content.scenarios.values(), strict=True):
        assert "…" not in player.press("f", key, "a", "d").text
        grid, marks = player.grid, player.screen.timeline.state.setup.ground.marks
        whole = {spot.target for spot in grid.hotspots if len(spot.rows) == 2}
        assert whole >= set(marks), scenario.name
        player.press("esc", "a")


def test_a_single_battle_can_be_played_again():
    player = Player().press("l", "f", "b", "a", "esc", "b", "y")
    first = player.app.match_seed
    assert "Defeat at The Ford" in player.text and "play again" in player.text
    session = player.press("f").screen.session
    assert (session.setup.title, session.bots) == ("The Ford", (None, "normal"))
    assert player.app.match_seed != first


@pytest.mark.parametrize(
    ("keys", "heading"),
    [
        ("l", "Skirmish"),
        ("lb", "Recruiting"),
        ("lbsn", "The shop"),
        ("la", "Your goal"),
        ("leb", "The briefing"),
        ("lebd", "The company"),
        ("lg", "The Hall of Fame"),
    ],
)
def test_help_begins_with_the_screen_that_it_was_opened_on(keys, heading):
    assert Player().press(*keys).screen.help[0] == f"# {heading}"


def test_the_longest_story_and_campaign_that_a_file_may_have_can_be_read(home):
    prose = "word " * 79 + "last"
    text = SHORT.replace('["Yard", "Barn"]', str(["Yard"] * 12)).replace(
        "All is gathered in.", prose
    )
    install(home, text.replace("gold = 1100", f'gold = 1100\nstory = "{prose}"'))
    player = Player(seed=None).press("l", "e", "b", "b")
    assert "Return to previous menu" in player.text and "last" in player.press("pagedown").text
    for _ in range(12):
        player.press("a", "a", "enter", "enter")
    assert "last" in player.text and "36 of 36 stars" in player.press("pagedown").text
