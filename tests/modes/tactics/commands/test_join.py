import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.online.tickets import HeldTicket, Ticket
from dnd_arena.storage.store import Store
from tests.modes.tactics.online.fixtures import network_fixture  # noqa: F401
from tests.modes.tactics.online.harness import (
    CONTENT,
    NEWEST,
    WAIT,
    dead_address,
    finish,
    steps_of,
    until,
)


def test_two_bots_print_the_same_record_and_save_its_replay(network, home):
    network.serve()
    bots = [
        network.spawn("join", network.address, "--bot", "easy", "--json", "--room", "keep"),
        network.spawn(
            *("join", network.address.url, "--bot", "normal", "--json", "--room", "KEEP"),
            *("--name", "Zoë", "--team", "dara + goro", "--map", "courtyard"),
        ),
    ]
    (record,) = {bot.communicate(timeout=WAIT)[0] for bot in bots}
    assert [bot.returncode for bot in bots] == [0, 0]
    setup = read_record(record, find_rules).setup
    teams = {team.player: [member.name for member in team.members] for team in setup.teams}
    assert (teams["Zoë"], setup.map.name) == (["Dara", "Goro"], "Courtyard")
    with closing(Store()) as store:
        saved = [store.matches.load(row.id).match for row in store.matches.finished(0, 9)]
    assert [write_record(match).decode() for match in saved] == [record] * 2
    assert not list((home / "seats").iterdir())


def test_a_bot_that_is_killed_and_restarted_goes_back_to_its_seat(network, home):
    network.serve()
    command = ("join", network.address, "--bot", "easy", "--json")
    bot, opponent = network.spawn(*command), network.client(team=None)
    until(lambda: steps_of(opponent) > 8 and opponent.decision, playing=[opponent])
    bot.kill()
    until(lambda: opponent.seconds_to_return(1 - opponent.seat), opponent)
    bot = network.spawn(*command)
    finish(opponent)
    assert opponent.record.outcome.reason == "last team standing"
    assert bot.communicate(timeout=WAIT)[0].encode() == write_record(opponent.record)
    assert not list((home / "seats").iterdir())


def test_a_seat_that_is_gone_gives_way_to_a_new_match(network, home):
    network.serve()
    HeldTicket.issue(home, Ticket(network.address, None, bot=True)).release()
    bot = network.spawn("join", network.address, "--bot", "easy")
    with ThreadPoolExecutor() as pool:  # the log must be read, or it can fill a small pipe
        printed = pool.submit(bot.communicate, timeout=WAIT)
        finish(network.client())
    log, remarks = printed.result()
    assert "Joining a new one" in remarks and "Verified" in remarks
    assert log.splitlines()[-2].startswith("Winner: ")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--bot", "easy"], "no server is running at 127.0.0.1:"),
        (["--bot", "hart"], "nearest: hard"),
        (["--bot", "easy", "--team", "Dora"], "nearest: Dara"),
        (["--json"], "--bot"),
        (["--games", "2"], "--bot"),
        (["--bot", "easy", "--variant", "hod"], "nearest: hold"),
        (["--bot", "mine.py"], "FILE.py:FUNCTION"),
    ],
)
def test_what_cannot_work_is_one_line(network, home, arguments, words):
    with dead_address() as nowhere:
        process = network.spawn("join", nowhere, *arguments)
        output, errors = process.communicate(timeout=WAIT)
    assert (process.returncode, output, errors.count("\n")) == (2, "", 1)
    assert words in errors
    assert not list(home.glob("seats/*"))


def test_another_version_is_named(network):
    def newer_server(connection):
        assert json.loads(connection.recv())["protocol"] == 1
        connection.send(json.dumps({"type": "error", "code": "version", "message": "update\x1b!"}))

    address = network.mock(newer_server)
    process = network.spawn("join", address, "--bot", "easy")
    assert process.communicate(timeout=WAIT) == (
        "",
        f"dnd-arena: the server at {address} says: update!\n",
    )
    assert process.returncode == 2


def test_two_bots_play_a_series_with_swapped_seats_and_sum_it_up(network):
    network.serve(messages_a_second=10_000)
    duel = ("join", network.address, "--team", "Brynja", "--map", "Courtyard", "--games", 3)
    bots = [
        network.spawn(*duel, "--bot", "easy", "--json"),
        network.spawn(*duel, "--bot", "random"),
    ]
    (summary, _), (lines, _) = (bot.communicate(timeout=WAIT) for bot in bots)
    assert [bot.returncode for bot in bots] == [0, 0]
    summary = json.loads(summary)
    seats = [match["seat"] for match in summary["matches"]]
    assert seats in ([0, 1, 0], [1, 0, 1])
    records = [read_record(json.dumps(match["record"]), find_rules) for match in summary["matches"]]
    won = [record.outcome.winner == seat for record, seat in zip(records, seats, strict=True)]
    assert [match["result"] == "win" for match in summary["matches"]] == won
    wins, losses = sum(won), 3 - sum(won)
    assert [summary[key] for key in ("games", "wins", "losses", "draws")] == [3, wins, losses, 0]
    *each, total = lines.splitlines()
    assert [line.partition(".")[0] for line in each] == [
        f"Match {number} of 3: {'loss' if lost else 'win'}" for number, lost in enumerate(won, 1)
    ]
    assert re.fullmatch(f"3 matches: {losses} wins?, {wins} loss(es)?, 0 draws", total)


def test_a_users_bot_that_fails_is_shown_its_traceback_and_can_go_back_mended(network, tmp_path):
    network.serve(content=[CONTENT])
    source = tmp_path / "mine.py"
    source.write_text("def choose(game):\n    return 1 / 0\n")
    command = ("join", network.address, "--bot", f"{source}:choose", "--json")
    bot = network.spawn(*command, "--team", "wren", "--map", "pit", "--variant", "Leader")
    opponent = network.client(map=None, **NEWEST)
    until(lambda: bot.poll() is not None, playing=[opponent])
    output, errors = bot.communicate()
    assert (bot.returncode, output) == (2, "")
    assert "line 2, in choose" in errors and "ZeroDivisionError" in errors

    source.write_text("def choose(game):\n    print('hm')\n    return game.suggest('easy')\n")
    bot = network.spawn(*command)
    finish(opponent)
    assert bot.communicate(timeout=WAIT)[0].encode() == write_record(opponent.record)
    setup = opponent.record.setup
    team = setup.teams[1 - opponent.seat]
    assert (team.player, team.members[0].name, setup.map.name) == ("Bot (choose)", "Wren", "Pit")
    assert opponent.record.rules.version == 2
