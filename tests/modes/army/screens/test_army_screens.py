import re

import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.modes.army.content import PRESETS
from dnd_arena.modes.army.mode import MODE
from dnd_arena.modes.army.rules.army import Army, Battle
from dnd_arena.modes.army.rules.units import Unit
from dnd_arena.storage.notes import StorageKey
from dnd_arena.ui.match.viewer import Viewer
from tests.ui.harness import Player

A, B = "1 goliath, 4 marines", "2 vultures, 3 firebats"


def saved(player, name="My Army"):
    army = player.app.store.creations.all(StorageKey("army", Army))[name]
    return [(unit.name, size) for unit, size in army.squads]


def fought(player):
    matches = player.app.store.matches
    return matches.load(matches.finished(0, 1)[0].id).match


def two_players(**flags):
    return Player(**flags).press("i", "b", "y", "t").type(A).press("s", "y", "t").type(B).press("s")


def viewing(variant, a, b):
    match = Match(MODE.rules, Battle(variant, (a, b)), Seed.of(1))
    return Player(first=lambda game: Viewer(game, match, None), speed=1).press("home")


def test_the_builder_adds_counts_and_reorders_and_shows_the_cost():
    player = Player().press("i", "a", "2", "2", "6")
    assert "205/1,000" in player.text and "795 left" in player.text
    player.press("u", "+", "7", "3", "x", "tab", "up", "enter").type("5").press("d", "-", "s")
    assert saved(player) == [("Goliath", 2), ("Siege Tank", 1), ("Marine", 4)]


def test_the_builder_works_by_mouse_alone():
    player = Player().click("Army Battles").click("a. Battle")
    for text in ("2. Marine", "Goliath", "#1.", "+ more", "d down", "m max", "save and go on"):
        player.click(text)
    assert saved(player) == [("Goliath", 1), ("Marine", 17)]


def test_the_builder_works_in_plain_mode():
    player = Player(plain=True)
    assert "(nearest: Marine)" in player.say("i", "a", "4 marnes")
    assert "Cost 445 of 1,000" in player.say(A, "7")
    player.say("#2", "u", "c", "3", "s")
    assert saved(player) == [("Marine", 3), ("Goliath", 1), ("Siege Tank", 1)]
    assert re.search(r"Tick +My Army .*\n +0 +395 ", player.say("1"))


@pytest.mark.parametrize(
    ("variant", "budget", "units", "unspent"),
    [
        ("line", "1000", "10 marines", 500),
        ("line", "1000", "15 marines", 250),
        ("line", "1000", "16 marines", 0),
        ("line", "90", "1 marine", 0),  # nothing costs 40
        ("stack", "500", "1 battlecruiser", 0),  # nor does a second one cost 245
        ("line", "none", "1 marine", 0),
    ],
)
def test_a_budget_left_unspent_gets_a_warning(variant, budget, units, unspent):
    player = Player().press("i", *["d"] * (variant == "stack"), "e").type(budget)
    assert "unspent" not in player.press("a").text
    building, saving = player.press("t").type(units).text, player.press("s").text
    assert player.screen.title == "Battle"
    if unspent:
        assert f"{unspent} of the budget is unspent" in building
        assert f"It leaves {unspent} of" in saving and f"; {unspent} unspent" in saving
    else:
        assert "unspent" not in building + saving


def test_the_budget_binds_until_it_is_changed_or_lifted():
    player = Player().press("i", "a", "9", "9", "9", "9")
    assert "That is 20 over the budget of 1,000" in player.text and "765/1,000" in player.text
    player.press("b").type("500").press("s")
    assert "265 over the budget of 500" in player.text and player.screen.title == "Army Builder"
    player.press("-", "b").type("None").press("c").type("1,000").press("s", "1")
    ours, theirs = fought(player).setup.armies
    assert ours.cost - 50 < theirs.cost <= ours.cost == 255_000


@pytest.mark.parametrize("variant", ["line", "stack"])
def test_the_computer_builds_to_the_same_terms(variant):
    player = Player().press("i", *["d"] * (variant == "stack"), "e").type("3000")
    battle = fought(player.press("a", "2", "s", "1")).setup
    assert battle.variant == variant and 2700 <= battle.armies[1].cost <= 3000


def test_stack_takes_one_kind_and_refuses_a_saved_mix():
    player = Player().press("i", "a", "2", "6", "s", "esc", "d", "a", "a", "1")
    assert "needs an edit" in player.text and not player.app.store.matches.count_finished()
    assert "one kind of unit" in player.press("c", "x", "3").text
    assert fought(player.press("s", "1")).setup.variant == "stack"


def test_a_half_built_army_survives_a_kill():
    Player().press("i", "a", "5", "2", "n").type("Reds").close()
    assert saved(Player().press("i", "a", "s"), "Reds") == [("Vulture", 1), ("Marine", 1)]


def test_an_emptied_draft_reopens_and_goes_with_its_army():
    player = Player().press("i", "a", "2", "s", "c", "x", "esc", "n", "c", "down")
    assert "No units yet" in player.text
    player.press("esc", "n", "esc", "c", "a", "x", "y", "y", "5", "s", "e")
    assert "#1. 1 Vulture" in player.text


def test_own_units_join_the_builder_and_stay_with_a_saved_army(tmp_path):
    path = tmp_path / "zerg.toml"
    path.write_text('[[unit]]\nname = "Zergling"\nhit_points = 35\nattack = 5\ncooldown = 8\n')
    Player(content=[path]).press("i", "a", "up", "enter").click("10. Zergling").press("s").close()
    player = Player().press("i", "a", "a", "1")
    assert fought(player).setup.armies[0].squads == [(Unit("Zergling", 35, 5, 8, 60), 2)]


def test_two_players_fight_the_reference_battle():
    player = two_players()
    assert "%" not in player.text and re.search("0% +▒+ +100%", player.press("o").text)
    text = player.press("1").text
    assert re.search("My Army +none +305 of 305", text)
    assert re.search("My Army 2 +3 Firebats +180 of 405", text) and "tick 120" in text


def test_the_battle_is_shown_volley_by_volley():
    player = two_players(speed=1).press("1")
    assert re.search("Marine +Goliath +Vulture +Firebat", player.text)
    player.wait(2.1)
    assert "Tick 15" in player.text and "-24" in player.text and "56/80" in player.text
    player.wait(0.7)
    assert "Tick 22" in player.text and "77/125" in player.text and "44/80" in player.text


def test_a_large_window_shows_every_unit_and_the_chart_so_far():
    player = Player(speed=1, size=(160, 48)).press("i", "b", "y", "t").type("12 marines")
    player.press("s", "y", "t").type("3 vultures").press("s", "1")
    assert (player.text.count("/#=--"), player.text.count("<__/__)=")) == (12, 3)
    assert max(map(len, map(str.rstrip, player.grid.lines()))) == 160

    def charted():
        rows = player.grid.lines()
        return rows[next(y for y, row in enumerate(rows) if "0 ┼" in row) - 1][80:].count("█")

    before = charted()
    player.wait(2.8)
    assert before < charted() < 60


def test_help_describes_the_screen_that_it_is_opened_on():
    headings = ("This menu", "The builder", "The battlefield")
    players = (Player().press("i"), Player().press("i", "a"), two_players(speed=1).press("1"))
    for heading, player in zip(headings, players, strict=True):
        text = player.press("?").text
        assert [each for each in headings if f"│ {each} " in text] == [heading]


def test_the_chart_is_as_tall_as_each_army_is_strong():
    # The Turret halves the Wall on tick 10 and ends it on tick 20, unharmed but for 2 points.
    wall, turret = Unit("Wall", 800, 1, 10, 1), Unit("Turret", 400, 400, 10, 1)
    player = viewing("line", Army.of("A", [(wall, 1)]), Army.of("B", [(turret, 1)])).press("end")
    rows = player.grid.lines()
    axis = next(y for y, row in enumerate(rows) if "0 ┼" in row)
    heights = [
        [sum(rows[axis + way * step][x] == "█" for step in range(1, 5)) for way in (-1, 1)]
        for x in (10, 60, 77)
    ]
    assert heights == [[4, 2], [2, 2], [0, 2]]


def test_every_frame_of_a_huge_battle_can_be_shown():
    units = list(PRESETS.values())
    horde = Army.of("Horde", [(units[n % 9], 1 + n * 37 % 900) for n in range(2000)])
    player = viewing("line", horde, Army.of("Wall", [(PRESETS["Battlecruiser"], 400_000)]))
    assert f"{horde.size:,} units" in player.text and "more behind" in player.text
    while not player.screen.timeline.at_end:
        assert "Front unit" in player.text
        player.press("right")
    assert "Hit points over time" in player.text
