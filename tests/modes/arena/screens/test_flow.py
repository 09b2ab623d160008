"""What leads a career from one fight to the next: risk, advice, and the keys after a result."""

import re

import pytest
from msgspec.structs import replace

from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.chances import fine_percent, risk, shown_chance
from dnd_arena.core.codes import fight_code
from dnd_arena.core.text import unstyled
from dnd_arena.modes import match_from_code
from dnd_arena.modes.arena.card import advice
from dnd_arena.modes.arena.card.advice import chance_against
from dnd_arena.modes.arena.help import HELP
from dnd_arena.modes.gladiator import prose
from dnd_arena.modes.gladiator.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME
from dnd_arena.storage.store import Store
from tests.modes.arena.screens.careers import caspian, living, shows, stored
from tests.storage.samples import doomed
from tests.ui.harness import Player, run_script


def words(player):
    """The screen's text as one line, without its frames."""
    return " ".join(re.sub("[│─┌┐└┘]", " ", player.text).split())


def veteran(**fields):
    return caspian(**fields).equip(WEAPONS_BY_NAME["Greatsword"])


@pytest.mark.parametrize(
    ("win", "text"),
    [
        (0.959, "95.9% 4.1% to die"),
        (0.75, "75.0% 25.0% to die"),
        (0.7505, "75.0% 25.0% to die"),
        (0.99919, "99.919% 0.081% to die"),
        (1 - 2**-53, ">99.999% <0.001% to die"),
        (0.002, "0.20% 99.80% to die"),
        (1, "100% 0% to die"),
    ],
)
def test_the_chances_to_win_and_to_die_add_up(win, text):
    assert unstyled((shown_chance(win), " ", risk(win))) == text


def test_after_a_win_one_key_fights_the_next_level_at_the_odds_shown():
    stored(caspian(best_win=1))
    player = Player().press("d").type("2")
    shows(player, "Level 3 is open", "n. Fight level 3: 99.997% to win, 0.003% to die")
    assert player.press("n").screen.foe.level == 3
    assert (living().fights, living().best_win) == (2, 3)


def test_after_a_win_the_shop_comes_back_with_the_new_odds():
    stored(caspian(best_win=4, gold=40))
    player = Player().press("d").type("4")
    shows(player, "Fight level 5: 95.7%", "b. Shop: Greatsword (20 gold)")
    player.press("b", "b", "s", "r", "r")
    shows(player, "Victory", f"Fight level 5: {fine_percent(chance_against(living().fighter, 5))}")
    assert "Greatsword (20" not in player.text and "95.7%" not in player.text


def test_no_level_above_20_is_offered():
    giant = replace(caspian().fighter, level=20, hp=1000)
    stored(replace(caspian(best_win=20, champion_after=1, fights=1), fighter=giant))
    player = Player().press("d").type("20")
    assert "next level" not in player.text and "21:" not in player.text
    assert player.press("n").screen.title == "Main Menu"


def test_a_death_has_a_recap_and_a_key_for_a_new_character():
    stored(doomed())
    player = Player().press("d").type("20").press("y")
    shows(player, "Slain by", "Odds were: <0.001%", "Luck:", "n new character")
    assert player.press("n").screen.title == "Create Character"
    assert Player().screen.title == "Main Menu"


def test_a_result_shows_no_seed_and_its_code_is_the_fight():
    stored(caspian())
    player = Player().press("d").type("1")
    match = player.screen.saved.match
    assert match.seed.text not in player.text and "Seed" not in player.text
    code = re.search(r"DA1-\w+", player.press("c").text)[0]
    assert match_from_code(code).events == match.events


def test_a_death_that_was_not_saved_keeps_the_careers_seed(monkeypatch):
    stored(doomed("Secret"))
    monkeypatch.setattr(Store, "may_reveal", lambda self, seed: seed != "Secret")
    player = Player().press("d").type("20").press("y")
    shows(player, "Career seed: secret, since")
    shows(player.press("x", "e", "a"), "secret, since")


@pytest.mark.parametrize("typed", ["7", "0", "99"])
def test_the_footer_offers_no_closed_level(typed):
    stored(caspian())
    player = Player().press("d")
    shows(player, "Enter fight level 6")
    assert "fight level" not in player.press(*typed).text


def test_the_ladder_scrolls_to_the_chosen_level():
    stored(doomed())
    player = Player().press("d")
    shows(player, "►  20")
    shows(player.press("left", "left"), "►   1")


def test_the_main_menu_points_out_what_would_cut_the_risk():
    career = veteran(gold=4500)
    stored(career)
    plated = career.fighter.wearing(ARMORS_BY_NAME["Full Plate"])
    now, then = (1 - chance_against(f, 6) for f in (career.fighter, plated))
    assert now > 2 * then
    assert "Full Plate (1,000 gold) cuts deaths at level 6" in words(Player())
    assert f"from {now:.1%} to {then:.1%}: press b" in words(Player())


@pytest.mark.parametrize("career", [caspian(), veteran(gold=60), veteran(gold=4500, best_win=17)])
def test_the_main_menu_is_silent_if_nothing_within_reach_helps(career):
    stored(career)
    assert "cuts deaths" not in words(Player()) and "awaits" in Player().text


def test_the_advice_waits_for_the_first_frame(monkeypatch):
    stored(veteran(gold=4500))
    app = Player().app
    monkeypatch.setattr(advice, "advice_in_steps", lambda *_: 1 / 0)
    menu = MainMenu(app)
    assert menu.body().blocks() and menu.delay() == 0
    with pytest.raises(ZeroDivisionError):
        menu.on_tick()


@pytest.mark.parametrize("level", [17, 18, 20])
def test_the_shop_says_that_no_armor_matters_exactly_when_none_does(level):
    career = replace(
        caspian(best_win=level - 1), fighter=replace(caspian().fighter, level=15, hp=99)
    )
    stored(career)
    chances = {chance_against(career.fighter.wearing(a), level) for a in ARMORS_BY_NAME.values()}
    said = f"No armor matters against level {level}" in Player().press("b", "a").text
    assert said == (len(chances) == 1) == (level >= 18)


def test_plain_mode_lists_the_shop_again_only_when_asked():
    stored(caspian(gold=200))
    out = run_script(["b", "b", "greataxe", "s", "", "r"]).stdout
    before, _, after = out.partition("Bought Greataxe")
    between, _, after = after.partition("Bought Greatsword")
    assert [text.count("Handaxe") for text in (before, between, after)] == [1, 0, 1]


def test_the_hall_of_fame_opens_each_gladiators_own_last_fight():
    codes = {}
    for name in ("Ada", "Bo"):  # from one seed, so their fights have the same seeds too
        player = Player("twins").press("a", "a").type(name).press("b", "y", "r", "d").type("1")
        codes[name] = fight_code(player.screen.saved.match)
        player.press("x", "b", "b", "s", "r", "r", "a", "y")
    player = Player().press("e")
    assert player.press("w").screen.copyable().endswith(codes["Ada"])
    assert player.press("esc", "b", "w").screen.copyable().endswith(codes["Bo"])
    assert player.press("esc").screen.title == "View Stats"


def test_a_gladiator_who_never_fought_has_no_last_fight():
    shows(Player().press("a", "b", "y", "r", "a", "y", "r", "e", "w"), "never fought")


def test_the_fight_uses_a_large_window():
    stored(caspian())
    player = Player(speed=1, size=(160, 48)).press("d").type("6").wait(2.1)
    rows = player.grid.lines()
    assert rows[-3].startswith("└") and len(rows[-3].rstrip()) == 160
    shows(player, "Hits on", "(o) o", "Shortsword " + prose.miss_phrase(1), "Round 1 (Caspian")


def test_a_roll_raised_to_1_is_not_shown_as_a_wrong_sum():
    weakling = replace(caspian().fighter, strength=8, weapon=WEAPONS_BY_NAME["Dagger"], hp=99)
    stored(replace(caspian(), fighter=weakling))
    player, frames = Player(speed=1).press("d").type("5"), []
    while player.screen.title.startswith("Caspian"):
        frames.append(player.wait(2.01).text)
    assert any("1d4 [1]-1 (at least 1): 1 damage" in frame for frame in frames)
    assert not any("[1]-1 = 1" in frame for frame in frames)


def test_help_starts_with_the_screen_that_it_was_opened_on():
    stored(caspian())
    routes = [
        ["c"],
        ["b"],
        ["d"],
        ["e"],
        ["d", "1", "enter"],
        ["enter"],
        ["enter", "x", "a", "y"],
        ["a", "b"],
    ]
    headings = [Player(speed=1).press(*keys).screen.help[0] for keys in routes]
    assert len({*headings, HELP[0]}) == len(routes) + 1


def test_content_is_sold_after_a_warning_and_outlives_its_file(tmp_path):
    path = tmp_path / "gear.toml"
    path.write_text('[arena.weapons.Flamberge]\ndamage = "2d6+3"\nprice = 30', encoding="utf-8")
    stored(caspian(gold=100))
    player = Player(content=[path]).press("b", "b")
    shows(player, "s. Greatsword", "page 1 of 2")
    shows(player.press("right"), "a. Flamberge", "*30", "7-17")
    assert "this career will not be ranked" in words(player.press("a"))
    shows(player.press("y"), "Bought Flamberge")
    assert not living().ranked
    player = Player().press("b", "b")
    shows(player, "Flamberge is what you have on")
    player.press("left", "f", "y", "right", "a", "r", "r")
    assert (living().fighter.weapon.name, living().gold) == ("Flamberge", 40)
    shows(player.press("c"), "Not ranked: it uses your own content")
    shows(player.press("x", "d").type("1"), "Caspian's Flamberge")
    shows(player.press("x", "a", "y", "r", "e"), "custom")


def test_the_shop_leads_to_the_item_that_was_pointed_out():
    stored(caspian(best_win=4, gold=40))
    player = Player().press("b")
    shows(player, "► c. Greatsword", "best buy: 20 gold")
    assert "Bought Greatsword" in player.press("b", "enter").text
    assert "Greatsword  " not in player.press("esc").text.replace("now: Greatsword", "")


def test_the_shop_opens_on_what_the_result_advised_and_its_figures_agree():
    stored(caspian(best_win=4, gold=40))
    player = Player().press("d").type("4")
    advised = re.search(r"Shop: Greatsword .* level 5 to ([\d.]+%)", player.text)[1]
    shows(player, "95.7% to win, 4.3% to die")
    shows(player.press("b"), "► c. Greatsword")
    shows(player.press("enter"), "► s. Greatsword", f"4.3% to die → {advised} to die")


def test_after_a_death_the_main_menu_points_at_creating_a_character():
    stored(doomed())
    player = Player().press("d").type("20").press("y")
    shows(player.press("enter"), "► a. Create Character")


def test_esc_in_a_fight_says_how_to_get_out():
    stored(caspian())
    player = Player(speed=1).press("d").type("1").press("esc", after=0)
    shows(player, "Enter skips to its result")
