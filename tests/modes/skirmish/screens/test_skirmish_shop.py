import re

from dnd_arena.storage.notes import StorageKey
from tests.modes.skirmish.rules.scenes import MARKET
from tests.ui.harness import Player


def shopping(**flags):
    """Brenna, Wren and Isolde in the shop, with nothing bought."""
    return Player(**flags).press("l", "b", "a", "e", "f", "n")


def fighters(player):
    return [unit.fighter for unit in player.screen.session.setup.units if unit.seat == 0]


def test_one_key_starts_a_battle_with_the_suggested_party():
    player = Player().press("l", "a")
    assert tuple(fighters(player)) == MARKET.suggested_party()
    assert player.screen.session.bots == (None, "normal")


def test_the_enemys_level_is_remembered():
    Player().press("l", "d").close()
    assert Player().press("l", "a").screen.session.bots == (None, "hard")


def test_recruiting_shows_derived_stats_and_takes_exactly_three():
    player = Player().press("l", "b", "down")
    assert re.search(r"Usual gear +48 +42 +88 +10 +12 +3 +14 +6", player.text)  # Torvald
    assert "Recruit 2 more characters first." in player.press("a", "n").text
    assert "no room for Odo" in player.press("b", "c", "d").text
    assert "Brenna, Kestrel and Odo" in player.press("b", "d").text


def test_the_shop_shows_what_a_purchase_changes_before_it_is_made():
    player = shopping().press("a", "p", "down", "down")
    assert re.search(r"Defence +15 → 18", player.text)
    assert re.search(r"Avoid +20 → 6", player.text)
    assert "Replaces the Leather" in player.text
    assert "2,700 of 3,300 gold left" in player.text


def test_no_number_is_cut_short_in_the_shop():
    player = shopping().press("2", "a", "i")
    for _ in range(18):
        assert "…" not in player.press("down").text


def test_the_shop_says_why_it_refuses():
    player = shopping()
    assert "a shield needs a sword" in player.press("u").text
    assert "and twin swords do not" in player.press("c", "u").text
    assert "Wren needs a weapon." in player.press("x").text
    assert "gold short of the Storm Staff" in player.press("t", "2", "l", "t", "3", "n").text
    assert "100 of 3,300 gold left" in player.text


def test_purchases_can_be_undone_or_returned():
    player = shopping().press("a", "s", "tab", "l")
    assert "1,550 of 3,300" in player.text
    assert "2,400 of 3,300" in player.press("z").text
    assert "2,750 of 3,300" in player.press("1", "a").text
    assert "3,300 of 3,300" in player.press("z", "z", "z").text
    assert "no purchase to undo" in player.press("z").text


def test_a_half_made_party_survives_a_restart_and_fights_as_bought():
    shopping().press("b", "v", "2", "i", "a").close()
    player = Player().press("l", "b", "n", "3", "w", "x")
    assert [[item.name for item in fighter.gear] for fighter in fighters(player)] == [
        ["Steel Sword", "Kite Shield", "Tunic"],
        ["Short Bow", "Iron Sword", "Tunic"],
        ["Storm Staff", "Padded Coat"],
    ]


def test_a_saved_party_with_unknown_gear_still_opens():
    player = Player()
    player.app.store.notes.put(
        StorageKey("skirmish", object), {"gear": {"Odo": ["War Pike"], "Wren": ["Laser"]}}
    )
    assert "Odo and Wren  2,400 gold" in player.press("l", "b").text


def test_a_party_can_be_made_by_mouse_alone():
    player = Player()
    for text in ("Skirmish", "Recruit and", "b. Torvald", "c. Kestrel", "d. Odo", "Next:"):
        player.click(text)
    for text in ("Great Axe", "2. Kestrel", "Twin Dirks", "3. Odo", "usual gear", "to battle"):
        player.click(text)
    assert [f.weapons[0].name for f in fighters(player)] == ["Great Axe", "Twin Dirks", "War Pike"]


def test_a_party_can_be_made_in_plain_mode():
    player = Player(plain=True)
    said = player.say("l", "b", "odo", "wren", "brenna", "n")
    assert "Defence 10 → 16, Avoid 26 → 10" in said
    assert "a shield needs a sword" in said
    player.say("war pike", "wren", "longbow", "3", "w", "x")
    assert [f.weapons[0].name for f in fighters(player)] == ["War Pike", "Longbow", "Iron Sword"]


def test_plain_mode_lists_the_stock_again_only_when_asked():
    player = Player(plain=True)
    player.say("l", "b", "a", "e", "f", "n")
    bought = player.say("a")
    assert "buys the Iron Sword" in bought and "2,950" in bought and "Longbow" not in bought
    assert "Longbow" in player.say("")


def test_a_later_mission_sells_finer_gear_on_a_second_page():
    player = Player().press("l", "f", "h", "b", "s", "n", "w")
    assert "Royal Sword" not in player.text and "Page 1 of 2" in player.text
    assert "Brenna buys the Royal Sword" in player.press(">", "a").text
