import re

import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.modes.heroes.mode import RULES
from dnd_arena.modes.heroes.rules.hero import CLASSES, Hero
from dnd_arena.modes.heroes.rules.trials import TRIALS, trial_duel
from dnd_arena.modes.heroes.screens.portraits import LARGE_PORTRAITS, portrait
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from dnd_arena.ui.match.viewer import Viewer
from tests.ui.harness import Player, Terminal

RAGNAR = Hero("Ragnar", "Fighter", "Dwarf")


def save_heroes(*heroes):
    store = Store()
    for hero in reversed(heroes):
        store.creations.put(StorageKey("heroes", object), hero.name, hero)
    store.close()


def saved(player):
    return player.app.store.creations.all(StorageKey("heroes", Hero))


def shows(player, *patterns):
    return all(re.search(pattern.replace(" ", " +"), player.text) for pattern in patterns)


def test_number_keys_make_a_dwarf_fighter_and_show_the_sheet():
    player = Player().press("g", "a")
    assert shows(player, "1. Ragnar male", "2. Elhonna female", "3. Type a name")
    player.press("1")
    assert all(c.strength in player.text and c.weakness in player.text for c in CLASSES.values())
    player.press("1", "2")
    assert shows(player, "Name Ragnar", "Class Fighter", "Race Dwarf", "Level 1", "Experience 0")
    assert shows(player, "Body 15", "Mind 8", "Hit points 15 20", "Attack 10 9")
    assert saved(player) == {"Ragnar": RAGNAR}


def test_a_half_made_hero_survives_a_kill_and_escape_steps_back():
    Player().press("g", "a", "3").type("Zed").press("2").close()
    player = Player().press("g", "a")
    assert shows(player, "choose a race", "Name Zed", "Class Wizard")
    player.press("esc", "4", "3")
    assert saved(player) == {"Zed": Hero("Zed", "Ranger", "Elf")}


def test_a_namesake_never_replaces_a_saved_hero():
    save_heroes(RAGNAR, Hero("x" * 40, "Rogue", "Elf"))
    player = Player().press("g", "a", "1", "2", "1")
    assert "The name Ragnar was taken" in player.text
    player.press("enter", "d", "a", "n").type("X" * 40)
    assert set(saved(player)) == {"Ragnar", "x" * 40, "X" * 38 + " 2"}
    assert saved(player)["Ragnar"] == RAGNAR


def test_deleting_takes_a_yes():
    save_heroes(RAGNAR)
    player = Player().press("g", "d", "a", "x", "n")
    assert saved(player)
    assert not saved(player.press("x", "y"))


def test_the_five_trials_with_the_level_up():
    save_heroes(RAGNAR)
    player = Player().press("g", "b", "a", "2")
    assert "Win trial 1 first" in player.text
    player.press("up")
    for trial in TRIALS[:4]:
        assert trial.place in player.text and trial.scene[:60] in player.text
        assert f"You earn {trial.experience} experience" in player.press("enter").text
        player.press("enter")
    assert "Ragnar has reached level 2" in player.text
    player.press("1", "1")
    assert shows(player, "Level 2", "Experience 1,100", "Body 17", "Mind 8")
    assert "All five trials are won" in player.press("enter", "5").text
    assert "paid already" in player.press("enter", "1").text
    assert saved(player)["Ragnar"].experience == 1600
    assert player.app.store.matches.count_finished() == 6


def test_a_trial_is_paid_before_its_first_blow_and_a_kill_loses_no_point():
    save_heroes(Hero("Ragnar", "Fighter", "Dwarf", 700, 3))
    player = Player(speed=1).press("g", "b", "a", "4")
    assert "Round 1" not in player.text and saved(player)["Ragnar"].experience == 1100
    player.close()
    Player().press("x", "g", "b", "a", "2").close()  # the first key leaves the trial's result
    player = Player().press("g", "b", "a")
    assert "1 skill point to spend" in player.text
    assert shows(player.press("1"), "Body 16", "Mind 9")


@pytest.mark.parametrize("seed", ["6", "5"], ids=["won", "lost"])
def test_a_trial_that_is_quit_and_resumed_is_as_if_never_left(seed):
    save_heroes(Hero("Elhonna", "Wizard", "Human", 1100, 4, ("mind", "mind")))
    stayed = Player(seed=seed, speed=1).press("g", "b", "a", "5").wait(2.1)
    resumed = Player(speed=1)
    assert resumed.screen.title == "Trial 5: The Cinder Throne"
    assert resumed.screen.timeline.position == stayed.screen.timeline.position > 0
    result = resumed.press("enter").text
    assert result == stayed.press("enter").text == Player().text
    assert ("You earn 500 experience" if seed == "6" else "costs nothing") in result
    assert resumed.press("x").screen.title == "The Five Trials"


def test_f_leads_from_each_won_trial_to_the_next_and_to_the_level_up():
    save_heroes(RAGNAR)
    player = Player().press("g", "b", "a", "1")
    for trial in TRIALS[1:4]:
        assert "f next trial (" in player.text and trial.place in player.press("f").screen.title
    assert "f spend your skill points" in player.text
    assert "f play again" in player.press("f", "1", "1", "enter", "5").text


def test_a_large_window_has_large_portraits_stats_and_each_rounds_hit_points():
    match = Match(RULES, trial_duel(Hero("Sable", "Rogue", "Dwarf"), TRIALS[4]), Seed.of(6))
    player = Player(first=lambda app: Viewer(app, match, None), size=(160, 48))
    assert len(player.grid.lines()[1].rstrip()) == 160
    assert shows(player, "To hit 75%", r"Damage 1 \+ 1d8, 30% x 3")
    for event in match.events:
        if hasattr(event, "hit_points"):
            a, b = event.hit_points
            assert shows(player, rf"│ {event.round or 'Start'} [■·]+ {a} [■·]+ {b} │")
    assert set(LARGE_PORTRAITS) == {*CLASSES, *(t.monster.kind.split()[-1] for t in TRIALS)}


def test_two_games_cannot_both_be_paid_for_one_trial():
    save_heroes(RAGNAR)
    one, other = (Player().press("g", "b", "a") for _ in range(2))
    one.press("1")
    assert "paid already" in other.press("1").text
    assert saved(other)["Ragnar"].experience == 200


def test_a_lost_trial_pays_nothing_and_can_be_tried_again():
    save_heroes(Hero("Elhonna", "Wizard", "Human", 1100, 4, ("mind", "mind")))
    player = Player(seed="3").press("g", "b", "a", "5")
    assert "Winner: Vyrmathax" in player.text and saved(player)["Elhonna"].experience == 1100
    while "try again" in player.text:
        player.press("f")
    assert saved(player)["Elhonna"].experience == 1600


def test_the_duel_shows_each_variants_odds_and_fights_the_one_clicked():
    save_heroes(Hero("Elhonna", "Wizard", "Elf"), Hero("Sable", "Rogue", "Human"))
    player = Player().press("g", "c").click("Elhonna").click("Sable")
    assert shows(player, r"classic 77\.5% \S+ 22\.5%", "skill points count only in skilled")
    assert shows(player, "HP 11") and shows(player.press("down"), "HP 13")
    player.click("Fight: skilled")
    (listing,) = player.app.store.matches.finished(0, 9)
    assert player.app.store.matches.load(listing.id).match.setup.variant == "skilled"
    assert re.search(r"(Elhonna|Sable) wins with \d+ hit points? left", player.text)


def test_the_viewer_shows_both_sides_hit_points_after_every_round():
    match = Match(RULES, trial_duel(Hero("Sable", "Rogue", "Dwarf"), TRIALS[4]), Seed.of(6))
    player = Player(first=lambda game: Viewer(game, match, None), speed=1).press("home")
    assert match.state.round > 2
    for event in match.events:
        if hasattr(event, "hit_points"):
            a, b = event.hit_points
            assert shows(player, rf"HP \S+ {a}/15 ││ HP \S+ {b}/23")
        player.press("right")


@pytest.mark.parametrize("kind", [*list(CLASSES)[1:], *(trial.monster.kind for trial in TRIALS)])
def test_every_class_and_monster_has_its_own_picture(kind):
    assert portrait(kind, str).texts != portrait("Something New", str).texts


def test_plain_mode_reaches_a_duel():
    player = Player(plain=True)
    assert "Body: 10\nMind: 15" in player.say("g", "a", "2", "wizard", "3")
    assert "1. Fight: classic" in player.say("", "c", "a", "z")
    assert "Elhonna, Elf Wizard: 8 hit points" in player.say("1")


@pytest.mark.parametrize("driver", ["blessed", "curses"])
def test_a_trial_on_a_real_terminal(driver):
    save_heroes(RAGNAR)
    with Terminal("--speed", "instant", "--driver", driver) as terminal:
        terminal.expect("Main Menu")
        terminal.press("g", "b", "a").expect("The Flooded Cellar")
        terminal.press("1").expect("You earn 200 experience")
