"""The career's menus, against the rules' own wording."""

import pytest
from msgspec.structs import replace
from wcwidth import wcswidth

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.modes.arena.screens.endings import epitaph
from tests.modes.arena.screens.careers import caspian, living, shows, stored
from tests.storage.samples import champion_to_be, doomed
from tests.ui.harness import Player


def test_the_three_menus_have_their_titles_labels_and_keys():
    player = Player()
    shows(player, "Main Menu", "a. Create Character", "b. Purchase Equipment", "c. View Stats")
    shows(player, "d. Fight!", "Q. Quit")
    player.press("A")
    shows(player, "Create Character", "a. Name Character", "b. Roll for Stats")
    shows(player, "R. Return to previous menu")
    player.press("b", "y", "R", "B")
    shows(player, "Purchase Equipment", "a. Purchase Armor", "b. Purchase Weapon")
    shows(player, "R. Return to previous menu")
    assert player.press("r", "Q").machine.done


@pytest.mark.parametrize("key", "bcd")
def test_with_no_character_a_notice_waits_for_a_key(key):
    player = Player().press(key)
    shows(player, "No Character Found")
    assert player.press("x").screen.title == "Main Menu"


@pytest.mark.parametrize("keys", [["down", "down", "enter"], ["j", "j", "j", "k", "enter"]])
def test_the_arrows_and_enter_choose_too(keys):
    assert Player().press("o", *keys).app.settings.pause_between == "attacks"


def test_a_click_chooses_an_entry_or_a_key_in_the_footer():
    player = Player().click("Settings")
    assert player.screen.title == "Settings"
    assert player.click("Esc back").screen.title == "Main Menu"


def test_a_character_exists_once_a_roll_is_kept_and_can_still_be_renamed():
    player = Player().press("a", "b")
    first = player.text
    shows(player.press("n"), "Roll 2", "% to win")
    assert player.text != first and living() is None
    player.press("y")
    rolled = living().fighter
    assert rolled.name and (living().gold, living().experience, living().best_win) == (0, 0, 0)
    player.press("a").type("  Caspian ")
    assert living().fighter.name == "Caspian"
    assert living().fighter.combatant() == rolled.combatant()


def test_a_name_over_the_limit_is_refused_and_the_text_stays():
    player = Player().press("a", "a", *"n" * 41)
    shows(player, "The limit is 40 characters", "n" * 40)


def test_a_name_and_a_roll_in_the_making_survive_a_restart():
    before = Player(seed=None).press("a", "a").type("Ada").press("b", "n", "n").text
    assert Player(seed=None).press("a", "b").text == before
    assert Careers(Player(seed=None).press("a", "b", "y").app.store).living()
    assert living().fighter.name == "Ada"


def test_declining_the_warning_changes_nothing_and_accepting_retires():
    stored(caspian())
    player = Player().press("a")
    shows(player, "remove your current character", "Caspian")
    assert player.press("n").screen.title == "Main Menu"
    assert living() == caspian()
    player.press("a", "y", "b", "y", "r")
    assert (living().highest_open, living().experience, living().gold) == (1, 0, 0)
    shows(player.press("e"), "Caspian", "retired")


def test_view_stats_shows_the_whole_sheet():
    stored(caspian(gold=13))
    text = " ".join(Player().press("c").text.split())
    for fact in (
        *("Name Caspian", "Level 4", "Strength 15 (+2)", "Dexterity 14 (+2)", "Gold 6.5"),
        *("Constitution 12 (+1)", "Hit Points 31", "Experience 6,000 (4,000 more to level 5)"),
        *("Shortsword", "3 to 8 damage", "Scale Mail", "Armor Class 16"),
    ):
        assert fact in text


def test_a_drawn_career_seed_is_shown_only_after_the_end():
    stored(doomed("Secret"))  # its seed is its name
    player = Player(seed=None).press("c")
    assert "Seed" not in player.text
    player.press("x", "d").type("20").press("y")
    shows(player, "Career seed: Secret")


def test_the_shop_shows_what_an_item_would_do_and_what_is_missing():
    stored(caspian(gold=200))
    player = Player().press("b", "a", "down", "down")
    shows(player, "Chainmail: armor class 16 → 17", "level 6: 82.0% →", "need 50", "equipped")
    shows(player.press("enter"), "Chainmail needs 50 more gold")
    assert living() == caspian(gold=200)


def test_a_purchase_is_equipped_stays_owned_and_a_worse_item_asks_first():
    stored(caspian(gold=50))
    player = Player().press("b", "b", "s")
    assert (living().fighter.weapon.name, living().gold) == ("Greatsword", 10)
    shows(player.press("f"), "Shortsword is worse", "4-14 → 3-8")
    assert player.press("n") and living().fighter.weapon.name == "Greatsword"
    player.press("f", "y")
    assert (living().fighter.weapon.name, living().gold) == ("Shortsword", 10)
    player.press("s")
    assert (living().fighter.weapon.name, living().gold) == ("Greatsword", 10)


def test_the_ladder_shows_odds_and_rewards_and_refuses_a_closed_level():
    stored(caspian())
    player = Player().press("d")
    rung = next(row for row in player.text.splitlines() if "►" in row).split()
    assert rung[2:4] + rung[5:10] == ["6", "82.0%", "18.0%", "to", "die", "900", "75"]
    assert "100%" not in player.text
    shows(player.type("7"), "Level 7 is not open yet")
    shows(player.type("0"), "from 1 to 6")
    assert living().fights == 0


def test_the_ladder_takes_keys_while_its_odds_are_unfinished():
    stored(doomed())
    player = Player()
    for key in ("d", "up"):
        player.machine.screen = player.screen.on_key(key) or player.screen
    shows(player, "A level 19 foe", "...")
    assert "..." not in player.settle().text


def test_a_fight_at_under_even_odds_asks_first():
    stored(doomed())
    player = Player().press("d").type("20")
    shows(player, "level 20 is only <0.001%", ">99.999% to die.")
    assert player.press("n").screen.title == "Fight!"
    assert living().fights == 0


def test_a_win_shows_its_pay_level_luck_and_code_and_offers_another():
    stored(caspian(experience=9990))
    player = Player().press("d").type("2")
    shows(player, " dies.", "You earn 75 experience and 6 gold", "You reach level 5", "Luck:")
    shows(player, f"{living().fighter.hp} hit points", "Fight level 2 again")
    shows(player.press("c"), "dnd-arena replay DA1-")
    assert player.press("f").screen.title == "Victory"
    assert living().fights == 2
    assert player.press("x").screen.title == "Main Menu"


def test_after_a_death_there_is_an_epitaph_and_no_character():
    stored(doomed())
    player = Player().press("d").type("20").press("y")
    shows(
        player, "R.I.P.", "You have died", "must create a new", epitaph(player.screen.result.career)
    )
    assert player.press("f").screen.title == "Main Menu"
    shows(player.press("d"), "No Character Found")
    shows(player.press("x", "e"), "Bo", "dead", "Slain by")
    shows(player.press("r", "a"), "a. Name Character")


def test_beating_level_20_crowns_a_champion_once_who_may_fight_on():
    stored(replace(champion_to_be(), best_win=19, fights=99))
    player = Player().press("d").type("20")
    shows(player.press("x"), "Ada is Champion", "100 fights")
    player.press("x", "d").type("20")
    assert player.press("x").screen.title == "Main Menu"
    row = next(row for row in player.press("e").text.splitlines() if "a. Ada" in row)
    assert row.split()[4:9] == ["1", "Champion", "20", "20", "100"]


def test_the_same_seed_and_choices_give_the_same_career(tmp_path, monkeypatch):
    def career(folder, seed):
        monkeypatch.setenv("DND_ARENA_HOME", str(tmp_path / folder))
        return Player(seed).press("a", "b", "n", "y", "r", "d").type("1").text

    assert career("one", "dragon") == career("two", "dragon") != career("three", "wyvern")


def test_a_seeded_career_is_marked_and_not_ranked():
    shows(Player("7").press("a", "b", "y", "r", "a", "y", "r", "e"), "seeded", "retired")


def test_settings_are_stored_and_the_pay_rule_is_fixed_at_a_careers_start():
    player = Player(speed=None).press("o", "a", "b", "d", "r", "a", "b", "y", "r", "o", "d")
    assert living().capped_pay and not player.app.settings.capped_pay
    again = Player(speed=None).app
    assert (again.theme, again.speed) == ("light", 2)


def test_no_color_means_monochrome_unless_a_flag_says_otherwise(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert (Player().app.theme, Player(theme="light").app.theme) == ("monochrome", "light")


@pytest.mark.parametrize("name", ["Þorgeir", "李雷", "a/b:*", "李" * 40, "Zoë '; DROP--"])
def test_any_name_saves_loads_and_lines_up(name):
    Player().press("a", "a").type(name).press("b", "y")
    assert living().fighter.name == name
    player = Player(speed=1)
    for keys in ([], ["c"], ["x", "d", "1", "enter"]):
        grid = player.press(*keys).grid
        assert name[:5] in player.text
        assert {wcswidth("".join(row)) for row in grid.cells} == {80}
        edges = {wcswidth(row[: row.rindex("│")]) for row in grid.lines() if "│" in row}
        assert edges <= {27, 77, 79}
