import json
from contextlib import closing

import pytest

from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.store import Store
from tests.shell import split_command
from tests.storage.samples import champion_to_be

CASPIAN = "name=Caspian,level=4,str=15,dex=14,con=12,hp=31,weapon=shortsword,armor=scale mail"


def test_the_log_ends_with_the_winner_the_seed_and_a_command_that_replays_it(cli):
    run = cli("fight", CASPIAN, "level=4")
    *log, verdict, seed, replay = run.out.splitlines()
    assert (run.status, run.err, "\x1b" in run.out) == (0, "", False)
    assert "Round 1 (Caspian vs. Level 4); 31hp remaining" in log
    assert verdict.startswith("Winner: ")
    assert cli(*split_command(replay.removeprefix("Replay: dnd-arena "))) == run
    assert cli("fight", CASPIAN, "level=4", "--seed", seed.removeprefix("Seed: ")) == run


def test_the_json_of_an_arena_fight(cli):
    striker = "level=5,str=14,hp=200,weapon=greatsword"
    record = cli("fight", striker, striker, "--seed", "dragon", "--json").json
    assert (record["format"], record["mode"], record["rules"]) == (1, "arena", 2)
    assert (record["seed"], record["actions"]) == ("dragon", [])
    initiative, *attacks = record["events"]
    assert (list(initiative), initiative["type"]) == (["type", "rolls", "first"], "initiative")
    fields = "type round attacker roll hit critical damage_rolls damage hp_left"
    assert {(" ".join(attack), attack["type"]) for attack in attacks} == {(fields, "attack")}
    kinds = {(a["hit"], a["critical"], len(a["damage_rolls"])) for a in attacks}
    assert kinds == {(False, False, 0), (True, False, 1), (True, True, 2)}
    assert record["outcome"] == {"winner": attacks[-1]["attacker"], "reason": "death"}


def test_a_code_is_short_for_standard_gear(cli):
    dearest = "name=Zelka,level=20,hp=1000,weapon=greatsword,armor=full plate"
    code = cli("fight", dearest, dearest, "--json").json["code"]
    assert code.startswith("DA1-") and len(code) <= 46


def test_save_writes_the_record(cli, tmp_path):
    path = tmp_path / "fight.json"
    printed = cli("fight", "--save", path, "--json").out
    assert path.read_text() == printed
    assert "cannot write" in cli("fight", "--save", tmp_path / "no" / "fight.json").refusal


def test_a_fight_joins_the_list_of_replays(cli):
    cli("fight", "name=Ada", "name=Bo")
    with closing(Store()) as store:
        assert [listing.title for listing in store.matches.finished(0, 9)] == ["Ada vs. Bo"]


def test_a_fight_is_shown_even_if_it_cannot_be_saved(cli, home):
    home.touch()
    run = cli("fight", "--json")
    assert run.json["outcome"] and "Cannot save" in run.err


def test_me_is_the_saved_character_who_risks_nothing(cli):
    assert "no living character" in cli("fight", "me").refusal
    with closing(Store()) as store:
        saved = Careers(store).add(champion_to_be("Ada, hp=1"))
        record = cli("fight", "ME,str=8", "me", "--json").json
        weakened, me = record["setup"]["fighters"]
        assert (me["name"], me["hp"], me["armor"]["name"]) == ("Ada, hp=1", 900, "Full Plate")
        assert weakened == me | {"str": 8}
        assert Careers(store).living() == saved


@pytest.mark.parametrize("name", ["caspian.toml", "caspian"])
def test_a_side_from_a_file(cli, tmp_path, name):
    path = tmp_path / name
    path.write_text('Name = "Caspian"\nlevel = 4\nARMOR = "scale_mail"\n')
    typed = cli("fight", "name=Caspian,level=4,armor=scale mail", "--seed", 1)
    assert cli("fight", path, "--seed", 1) == typed
    path.write_text("levle = 4")
    refusal = cli("fight", "level=1", path).refusal
    assert f"side B: {path}: unknown field 'levle' (nearest: level)" in refusal
    path.write_text("")
    assert f"{path} gives no fields" in cli("fight", path).refusal


def test_a_file_does_not_shadow_a_side_of_one_word(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wizard").touch()  # as `> wizard` does before the command starts
    record = cli("fight", "wizard", "--mode", "heroes", "--json").json
    assert "Wizard" in json.dumps(record["setup"]["combatants"][0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["weapon=longsord"], "side A: unknown weapon 'longsord' (nearest: Longsword)"),
        (["level=1", "hp=1001"], "side B: hp must be a whole number from 1 to 1,000"),
        (["weapon=21d6"], "from 1 to 20"),
        (["name=" + "x" * 41], "the limit is 40"),
        (["missing.toml"], "cannot read missing.toml"),
        (["--mode", "armie"], "(nearest: army)"),
        (["--mode", "army", "--variant", "stak"], "(nearest: stack)"),
        (["--seed", ""], "the seed is empty"),
        (["--speed", "0"], "--speed"),
        (["--speed", "nan"], "--speed"),
        (["--theme", "lite"], "(nearest: light)"),
        (["--driver", "curse"], "(nearest: curses)"),
        (["--sead", "1"], "--seed"),
        (["level=1", "level=2", "level=3"], "extra argument"),
    ],
)
def test_bad_input_exits_2_and_saves_nothing(cli, home, arguments, message):
    assert message in cli("fight", *arguments).refusal
    assert not home.exists()


def test_a_name_is_never_a_terminal_escape(cli):
    assert "\x1b" not in cli("fight", "name=\x1b[2JAda").out + cli("fight", "\x1b[2J=1").refusal


def test_ascii(cli):
    log = cli("fight", "name=Zoë", "name=李雷", "--ascii").out
    assert log.isascii() and "Zoe" in log
