from pathlib import Path

import pytest

import dnd_arena
from tests.shell import split_command
from tests.ui.harness import Player

OGRE = "[army.units.Ogre]\nhit_points = 900\nattack = 40\ncooldown = 10\n"
BROKEN = "[army.units.Troll]\nhp = 0\natack = 1\ncooldown = 1\n[tactix]\n"
FIGHT = ("1 ogre", "1 marine", "--mode", "army")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def ogre_in(record):
    return record["setup"]["armies"][0]["units"][0]


@pytest.mark.parametrize(
    "command", [("fight",), ("replay", 1), ("odds",), ("simulate", "-n", 2), ("sweep",)]
)
def test_each_command_takes_content(cli, command):
    vary = ("--vary", "b.count=1,2") if command == ("sweep",) else ()
    assert "unknown unit 'ogre'" in cli(*command, *FIGHT, *vary).refusal
    assert cli(*command, *FIGHT, *vary, "--content", write("a.toml", OGRE), "--json").json


def test_a_later_file_replaces_an_earlier_ones_entry_wherever_the_option_stands(cli):
    a = ("--content", write("a.toml", OGRE + OGRE.replace("Ogre", "Marine")))
    b = ("--content", write("b.toml", OGRE.replace("Ogre", "ogre").replace("900", "5")))
    for line in ((*a, *b, "fight", *FIGHT), (*a, "fight", *FIGHT, *b), ("fight", *FIGHT, *a, *b)):
        armies = cli(*line, "--json").json["setup"]["armies"]
        assert [army["units"][0]["hit_points"] for army in armies] == [5, 900]


def test_workers_get_the_content_and_the_printed_command_names_it(cli):
    content = ("--content", write("my ogre.toml", OGRE))
    result = cli("simulate", *FIGHT, *content, "-n", 4, "--jobs", 2, "--json").json
    again = cli(*split_command(result["longest"]["command"])[1:], "--json").json
    assert result["win"] == 1 and ogre_in(again)["hit_points"] == 900


def test_a_record_replays_without_its_files(cli):
    path = write("a.toml", OGRE)
    record = cli("fight", *FIGHT, "--content", path, "--save", "r.json", "--json").json
    path.unlink()
    assert cli("replay", "r.json", "--verify", "--json").json == record


def test_units_may_be_a_list_of_tables(cli):
    old = write("old.toml", OGRE.replace("[army.units.Ogre]", '[[unit]]\nname = "Ogre"'))
    files = [("--content", path) for path in (old, write("a", OGRE))]
    assert len({cli("fight", *FIGHT, *file, "--seed", 1, "--json").out for file in files}) == 1
    assert ogre_in(cli("fight", *FIGHT, *files[0], "--json").json)["cost"] == 750


def test_the_api_takes_one_file_or_several_and_sees_an_edit():
    def win(content):
        return dnd_arena.odds("1 ogre", "1 marine", mode="army", content=content).win

    path, weak = write("a.toml", OGRE), OGRE.replace("900", "1").replace("10", "99")
    assert (win("a.toml"), win(path), win([path, write("b.toml", weak)])) == (1, 1, 0)
    assert win(write("a.toml", weak)) == 0


def test_check_names_every_mistake_of_every_file_on_its_own_line(cli):
    files = write("a.toml", BROKEN), write("b.toml", "[army"), write("c.toml", "[heroes.x]\ny = 1")
    run = cli("content", "--check", *files, "missing.toml")
    starts = [
        "b.toml is not valid TOML",
        "cannot read missing.toml",
        "a.toml: tactix: unknown mode 'tactix' (nearest: tactics)",
        "a.toml: army.units.Troll.atack: unknown key 'atack' (nearest: attack)",
        "a.toml: army.units.Troll.hit_points: it must be a whole number from 1 to 10,000, not '0'",
        "a.toml: army.units.Troll.attack: it is missing",
        "c.toml: heroes: the heroes mode takes no content",
    ]
    assert (run.status, run.out) == (2, "")
    for line, start in zip(run.err.splitlines(), starts, strict=True):
        assert line.startswith(f"dnd-arena: {start}")


def test_the_commands_own_mistakes(cli):
    assert "there is content for arena" in cli("content").refusal
    assert "--check FILE" in cli("content", "mine.toml").refusal
    assert "heroes mode takes no content" in cli("content", "heroes").refusal
    assert "give a file to check" in cli("content", "--check").refusal


def test_only_the_game_reads_the_data_folder(cli, home):
    write(home / "content" / "Ogre.TOML", OGRE)
    assert "unknown unit 'ogre'" in cli("fight", *FIGHT).refusal
    assert "has content for army" in cli("content", "--check").out
    player = Player()
    assert "10. Ogre" in player.press("i", "a").text
    assert [player.app.mode(name).has_user_content for name in ("army", "arena")] == [True, False]


def test_a_bad_file_in_the_folder_is_reported_once_and_skipped_whole(home):
    write(home / "content" / "a.toml", OGRE.replace("Ogre", "Imp") + BROKEN)
    write(home / "content" / "b.toml", OGRE)
    for ignored in ("._b.toml", "notes.txt", "old.toml/c.toml"):
        write(home / "content" / ignored, "[")
    player = Player(plain=True)
    player.say("i", "", "a")
    said = " ".join(" ".join(player.said).split())
    assert "a.toml" in said and "content --check" in said and "b.toml" not in said
    assert "Ogre" in said and "Imp" not in said
    assert said.count("was skipped") == 1


def test_the_game_refuses_a_bad_file_that_it_was_given_and_prefers_a_good_one(cli, home):
    assert cli("--content", write("a.toml", BROKEN)).status == 2
    write(home / "content" / "ogre.toml", OGRE)
    player = Player(content=[write("b.toml", OGRE.replace("900", "77"))])
    assert player.app.mode("army").content["Ogre"].hit_points == 77
