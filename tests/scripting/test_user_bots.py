import json
import re
import sys
import textwrap
from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.core.dice import Seed
from dnd_arena.modes import MODE_NAMES, get_mode
from tests.shell import split_command

MODES = [name for name in MODE_NAMES if get_mode(name).bots]
COPYCAT = "def choose(game):\n    return game.suggest('easy')\n"
SKIRMISH = ("easy", "--mode", "skirmish", "--seed", 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])


def bot(source, name="mine.py"):
    Path(name).write_text(source, "utf-8")
    return f"bot={name}:choose"


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_plays_a_match_whose_record_needs_no_bot(cli, mode):
    side = bot("def choose(game):\n    return game.legal_actions()[-1]\n")
    record = cli("fight", side, "--mode", mode, "--seed", 1, "--json", "--save", "r.json").json
    Path("mine.py").unlink()
    assert cli("replay", "r.json", "--verify").status == 0
    game = dnd_arena.Game(mode, seed=1)
    for action in record["actions"]:
        assert game.seat == 1 or action == game.legal_actions()[-1]
        game.step(action)
    assert game.seat is None


@pytest.mark.parametrize(
    "side",
    [
        "map=Ruins,BOT = my bot.py : choose",
        "my bot.py:choose,map=Ruins",
        "bot=my bot.py:choose map=Ruins",
    ],
)
def test_a_bot_stands_beside_other_fields_and_its_command_replays(cli, side):
    bot("\ufeff" + COPYCAT, "my bot.py")
    log = cli("fight", side, "easy", "--mode", "tactics", "--seed", 1).out
    assert "Ruins" in log and "Team A (my bot.py:choose)" in log
    assert cli(*split_command(log.splitlines()[-1])[2:]).out == log


def test_workers_give_the_same_result(cli):
    Path("helper.py").write_text("LEVEL = 'random'\n", "utf-8")
    side = bot("import helper\ndef choose(game):\n    return game.suggest(helper.LEVEL)\n")
    arguments = ("simulate", side, *SKIRMISH, "-n", 4, "--json", "--jobs")
    assert cli(*arguments, 2).json == cli(*arguments, 1).json


def test_what_a_bot_prints_stays_out_of_the_json(cli):
    run = cli("fight", bot("print('loaded')\n" + COPYCAT), *SKIRMISH, "--json")
    assert run.json["mode"] == "skirmish" and run.err == "loaded\n"


@pytest.mark.parametrize("command", [("fight",), ("simulate", "--jobs", 2)])
def test_a_bot_that_raises_gets_its_own_traceback(cli, command):
    run = cli(*command, bot("def choose(game):\n    return {}['\\x1b[2Jfoe']\n"), *SKIRMISH)
    first, _, frame, *_, last = run.err.splitlines()
    assert (run.status, run.out, run.err.count("File ")) == (2, "", 1)
    assert first.startswith(
        "dnd-arena: the bot mine.py:choose raised an exception at step 1 of seed"
    )
    assert frame.endswith('mine.py", line 2, in choose') and last.startswith("KeyError")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(game):\n    return {'type': 'end'}", "{'type': 'end'} is not a legal action"),
        ("def choose(game):\n    pass", "None is not a legal action for seat 0 (one that is: {"),
        ("def choose(game):\n    raise SystemExit(0)", "SystemExit: 0"),
        ("def choose():\n    pass", "takes 0 positional arguments but 1 was given"),
        ("def choose(game)\n", "SyntaxError"),
        ("import nowhere", "could not be loaded"),
        ("def chose(game):\n    pass", "(nearest: chose)"),
        ("def Choose(game):\n    pass", "(nearest: Choose)"),
        ("choose = 1", "mine.py defines no function"),
    ],
    ids=range(9),
)
def test_a_broken_bot_is_told_why(cli, source, message):
    run = cli("fight", bot(source), *SKIRMISH)
    assert (run.status, run.out) == (2, "") and message in run.err


def test_a_badly_named_bot_is_refused(cli):
    side = bot(COPYCAT)
    assert "as FILE.py:FUNCTION" in cli("fight", "bot=mine.py", *SKIRMISH).refusal
    assert "cannot read other.py" in cli("fight", "bot=other.py:f", *SKIRMISH).refusal
    assert "cannot read" in cli("fight", "bot=~no-such-user/mine.py:f", *SKIRMISH).refusal
    assert "given twice" in cli("fight", f"{side},bot=hard", *SKIRMISH).refusal
    assert "no decisions for a bot" in cli("fight", side).refusal


def test_only_the_command_line_can_name_a_bots_file(cli):
    side = bot("open('ran', 'w').close()\n" + COPYCAT)
    Path("side.toml").write_text('bot = "mine.py:choose"', "utf-8")
    assert "only a side typed on the command line" in cli("fight", "side.toml", *SKIRMISH).refusal
    for given in (side, {"bot": "mine.py:choose"}):
        with pytest.raises(dnd_arena.InputError, match="give the function itself"):
            dnd_arena.fight(given, mode="skirmish")
    assert not Path("ran").exists()


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_cannot_foresee_the_dice_or_learn_the_seed(mode):
    seed, foreseen, games = "a well-kept secret", [], []

    def peek(game):
        assert isinstance(game, dnd_arena.Game)
        games.append(game.clone())
        action = game.suggest("easy")
        foreseen.append(game.step(action))  # which leaves the true match as it is
        return action

    record = json.loads(dnd_arena.fight({"bot": peek}, seed=seed, mode=mode).json)
    true_game, happened = dnd_arena.Game(mode, seed=seed), []
    for action in record["actions"]:
        seat, events = true_game.seat, true_game.step(action)
        happened += [events] * (seat == 0)
    assert len(happened) == len(foreseen) and happened != foreseen
    for game in (games[0], games[-1]):
        given = repr((vars(game), vars(game._start), game.result().json, game.observe()))
        assert seed not in given and str(Seed.of(seed).number) not in given


def test_an_exception_in_a_function_given_to_the_api_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        dnd_arena.fight({"bot": lambda game: 1 / 0}, mode="skirmish")


def test_the_manuals_bot_beats_easy_from_either_side(cli):
    page = (Path(__file__).parents[2] / "docs" / "api.rst").read_text("utf-8")
    source = textwrap.dedent(re.search(r"code:: python\n\n(.*?)\n\.\. ", page, re.DOTALL)[1])
    assert len(source.splitlines()) <= 30
    side, options = (
        bot(source),
        ("--mode", "skirmish", "--seed", 1, "-n", 12, "--jobs", 1, "--json"),
    )
    assert cli("simulate", side, "easy", *options).json["win"] > 0.8
    assert cli("simulate", "easy", side, *options).json["loss"] > 0.5
