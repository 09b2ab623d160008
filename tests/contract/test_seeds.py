"""One seed is one match: from the menu, the command line and Python, and under its own rules."""

import json
import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

import dnd_arena
from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.record import write_record
from dnd_arena.modes import MODE_NAMES, match_from_file
from dnd_arena.modes.skirmish.screens.party_draft import SingleBattleDraft
from dnd_arena.storage.store import Store
from tests.contract.goldens import GOLDEN
from tests.modes.gauntlet.rules.bouts import CONTENT
from tests.shell import split_command
from tests.ui.harness import Player

OLD_BATTLE = GOLDEN / "records" / "skirmish-1-standard.json"
OLD_SEED = json.loads(OLD_BATTLE.read_bytes())["seed"]
OLD_LINE = ("replay", OLD_SEED, "bot=normal", "bot=normal", "--mode", "skirmish")


def latest(player):
    matches = player.app.store.matches
    last = max(listing.id for listing in (*matches.unfinished(), *matches.finished(0, 1)))
    return json.loads(write_record(matches.load(last).match))


def started(seed, *lines):
    """The record of the match that these lines start in plain mode."""
    with closing(Player(seed=seed, first=MainMenu, plain=True)) as player:
        player.say(*lines)
        return latest(player)


def in_python(record, *sides):
    """The same seed and actions, played through `Game`."""
    game = dnd_arena.Game(record["mode"], *sides, seed=record["seed"])
    for action in record["actions"]:
        game.step(action)
    return json.loads(game.result().json)


def die(player):
    """Start a run, and give it up in its first bout. Returns its ending."""
    player.say("p", "n", "1", "1", "1")
    return player.say("esc", "b", "y")


@pytest.mark.parametrize("seed", ["7", "dragon"])
def test_a_run_from_the_menu_is_the_run_of_its_seed(cli, seed, small_gauntlet):
    dice = started(seed, "p", "n", "1", "1", "1")["events"][-1]["dice"]
    record = started(seed, "p", "c", "{} {}".format(*dice))
    assert (record["seed"], len(record["actions"])) == (seed, 3)
    assert record == in_python(record)
    assert (
        cli("fight", "random", "--mode", "gauntlet", "--seed", seed, "--json").json["setup"]
        == record["setup"]
    )


def test_the_daily_is_the_run_of_its_seed():
    record = started(None, "p", "d", "1", "1")
    assert record["seed"].startswith("daily ") and record == in_python(record)


def test_an_ending_shows_a_seed_that_gives_its_ghost_and_bosses_anywhere(home, small_gauntlet):
    names = {"Grown Wolf": "The Grey Wolf", "Young Bear": "The Chained Pair"}  # as in the save
    foes = tuple(replace(foe, name=names.get(foe.name, foe.name)) for foe in CONTENT.foes)
    club = replace(CONTENT.weapons[0], name="Greatclub")
    small_gauntlet(replace(CONTENT, foes=foes, weapons=(*CONTENT.weapons, club)))
    home.mkdir()
    shutil.copyfile(GOLDEN / "saves" / "gauntlet-1-market.sqlite3", home / "saves.sqlite3")
    with closing(Player(seed=None, plain=True)) as player:
        player.say("esc", "b", "y", "n", "1", "1")
        record = latest(player)
        assert record["seed"] not in "\n".join(player.said)
        assert f"Seed: {record['seed']}" in player.say("esc", "b", "y")
    setup = record["setup"]
    assert setup["ghost"]["foe"]["line"].startswith("Slain by The Grey Wolf")
    assert (setup["ghost"]["foe"]["name"], setup["last_bosses"]) == (
        "Ghost of Jorund",
        ["The Chained Pair"],
    )
    assert record == in_python(record)
    shutil.rmtree(home)
    assert started(record["seed"], "p", "n", "1", "1") == record


@pytest.mark.parametrize(
    "seed", ["2026-12-30", "1+b0.999", "1+g0.1.1.Ada", "1+g16.1.1.Ada", "1+g3.99.1.Ada", "1+g3.1"]
)
def test_a_seed_that_only_looks_as_if_it_had_a_past_has_none(seed):
    setup = json.loads(dnd_arena.Game("gauntlet", seed=seed).result().json)["setup"]
    assert setup.keys() == {"name", "tier", "content"}


def test_a_second_run_has_a_seed_of_its_own_and_the_same_one_each_time(home):
    seeds = []
    for _ in range(2):
        with closing(Player(seed="7", first=MainMenu, plain=True)) as player:
            assert "Seed: 7" in die(player)
            player.say("n")
            seeds.append(latest(player)["seed"])
        shutil.rmtree(home)
    assert seeds[0] == seeds[1] != "7"


def test_a_quick_game_of_tactics_has_the_teams_map_and_dice_of_its_seed():
    for seed in range(4):
        record = started(str(seed), "m", "a")
        same = in_python(record, {"map": record["setup"]["map"]["name"]})
        for each in (record, same):  # who plays, and for how long, is not the seed's to say
            del each["setup"]["round_limit"]
            each["setup"]["teams"] = [team["members"] for team in each["setup"]["teams"]]
        assert record == same


def test_without_a_given_seed_no_character_is_drawn_for_both_teams():
    for _ in range(8):
        teams = started(None, "m", "a")["setup"]["teams"]
        assert len({member["name"] for team in teams for member in team["members"]}) == 6


def test_a_quick_skirmish_has_the_dice_of_its_seed():
    def quick_skirmish(app):
        draft = SingleBattleDraft(app, lambda: MainMenu(app))
        return draft.start_battle(draft.market.suggested_party())

    with closing(Player(seed="dragon", first=quick_skirmish)) as player:
        record = latest(player)
    same = in_python(record)
    assert (record["seed"], record["events"]) == ("dragon", same["events"])
    assert record["setup"]["units"] == same["setup"]["units"]


@pytest.mark.parametrize(
    ("mode", "lines"), [("heroes", "gczz1"), ("terrain", "hbzz1"), ("army", "ibzz1")]
)
def test_a_fight_of_the_computers_sides_is_that_of_the_command(cli, mode, lines):
    record = started("dragon", *lines)
    variant = record["setup"]["variant"]
    assert (
        record
        == cli("fight", "--mode", mode, "--variant", variant, "--seed", "dragon", "--json").json
    )


@pytest.mark.parametrize("mode", MODE_NAMES)
@pytest.mark.parametrize("seed", ["5", "dragon"])
def test_a_printed_line_names_its_rules_and_gives_the_match_again(cli, mode, seed):
    sides = ["random"] * {"skirmish": 2, "tactics": 2, "gauntlet": 1}.get(mode, 0)
    fought = cli("fight", *sides, "--mode", mode, "--seed", seed).out
    _, *words = split_command(fought.splitlines()[-1].removeprefix("Replay: "))
    assert words[-2:] == ["--rules", str(cli(*words, "--json").json["rules"])]
    assert cli(*words) == (0, fought, "")


def test_a_seed_finds_its_run_in_replays_only_once_that_is_over(small_gauntlet, cli):
    with closing(Player(seed="plum", plain=True)) as player:
        player.say("p", "n", "1", "1")
        assert cli("replay", "plum", "--json").json["mode"] == "arena"
        player.say("esc", "b", "y")
        run = latest(player)
        assert "vs. the Gauntlet" in player.say("esc", "r", "f", "z", "plum").split("Replay:")[-1]
    shown = cli("replay", "plum", "--json")
    assert shown.json == run == json.loads(dnd_arena.replay("plum").json)
    assert "from Replays" in shown.err and "dnd-arena fight --seed plum" in shown.err
    assert cli("replay", "plum", "--mode", "gauntlet", "--json").json == run
    assert "Replay:" not in cli("replay", "plum").out
    for asked in (["--mode", "arena"], ["level=3"], ["--rules", 1]):
        assert cli("replay", "plum", *asked, "--json").json["mode"] == "arena"


def test_a_seed_of_two_matches_in_replays_gives_its_duel_and_names_the_other(cli):
    duel = cli("fight", "--seed", 1)
    cli("fight", "--seed", 11, "--mode", "terrain")
    assert cli("replay", 1) == duel
    cli("fight", "--seed", 1, "--mode", "heroes")
    again = cli("replay", 1)
    assert again.out == duel.out and "(heroes, rules 1)" in again.err


def test_an_arena_seed_is_the_same_duel_under_both_versions_of_the_rules(cli):
    old = match_from_file(GOLDEN / "records" / "arena-1-standard.json")
    with closing(Store()) as store:
        store.matches.add(old)
    for rules in ([], ["--rules", 1]):
        shown = cli("replay", old.seed.text, *rules, "--json")
        assert shown.json["events"] == json.loads(write_record(old))["events"] and not shown.err


def test_a_line_of_past_rules_is_shown_from_replays_or_refused(cli):
    assert "no longer makes a match from a seed" in cli(*OLD_LINE, "--rules", 1).refusal
    assert "give --rules" in cli(*OLD_LINE).err
    with closing(Store()) as store:
        store.matches.add(match_from_file(OLD_BATTLE))
    as_fight = ("fight", "--seed", *OLD_LINE[1:], "--rules", 1)
    for line in (OLD_LINE, (*OLD_LINE, "--rules", 1), as_fight):
        assert cli(*line, "--json").out == OLD_BATTLE.read_text("utf-8")
    assert cli(*OLD_LINE, "--rules", 2, "--json").json["rules"] == 2
    for other in ("hard", "team=Brenna+Isolde+Wren", "gear=iron sword+short bow+oak staff"):
        refused = cli("replay", OLD_SEED, other, "--mode", "skirmish", "--rules", 1)
        assert "Replays does not have this one" in refused.refusal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fight", "--rules", 9], "no version 9 of the arena rules"),
        (["fight", "--mode", "tactics", "--rules", 2], "has version 1 of the tactics rules, not 2"),
        (["replay", OLD_BATTLE, "--rules", 2], "has version 1 of the skirmish rules, not 2"),
        (["replay", 1, "--rules", "two"], "--rules"),
    ],
)
def test_other_rules_than_those_asked_for_are_never_played(cli, arguments, message):
    assert message in cli(*arguments).refusal
