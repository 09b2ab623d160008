"""Objectives, generated maps and a host's content, and who is given them."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from dnd_arena import Game
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.games import ServerGames
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.online.protocol import Join, Resume, Watch
from dnd_arena.modes.tactics.rules.objectives import variant_of
from dnd_arena.storage.content import read_content
from tests.modes.tactics.online.fixtures import SEED
from tests.modes.tactics.online.harness import CONTENT, NEWEST, finish, steps_of, token, until


@pytest.fixture(scope="module")
def games():
    return ServerGames(read_content([CONTENT]))


@pytest.mark.parametrize("variant", ["hold", "leader"])
def test_an_objective_on_a_generated_map_survives_a_restart_and_verifies(network, variant):
    server = network.serve()
    seats = [
        network.client(variant=variant, map="random", **NEWEST),
        network.client(map=None, **NEWEST),
    ]
    until(lambda: min(map(steps_of, seats)) > 5, playing=seats)
    server.stop()
    network.serve(network.address.port)
    watcher = network.client(Watch(**NEWEST))
    until(lambda: watcher.was_live, watcher)
    finish(*seats, watcher)
    (record,) = {write_record(client.record) for client in (*seats, watcher)}
    match = read_record(record, find_rules)
    assert (match.rules.version, variant_of(match.setup)) == (2, variant)
    assert match.setup.map.name.startswith("Random ")
    assert [client.notice for client in seats] == ["", ""]


def test_a_client_without_newest_rules_gets_content_but_no_objective(network):
    network.serve(content=[CONTENT])
    plain = network.wire().join(name="Bea", team=["Wren"], map="Pit")
    plain.next("waiting")
    asker = network.wire().join(map=None, variant="hold", **NEWEST)
    assert asker.next("notice")["message"] == "Bea cannot play objectives, so this match has none."
    start = plain.next("start")
    assert (start["rules"], start["setup"]["map"]["name"]) == (1, "Pit")


def test_different_requests_are_settled_by_a_toss_and_the_loser_is_told(games):
    joins = [Join(token(), "Ada", variant="hold", **NEWEST)]
    joins.append(Join(token(), "Bea", variant="leader", **NEWEST))
    told = set()
    for number in range(12):
        setup = games.draw_setup(joins, Seed.of(number))
        told.add((variant_of(setup), *(games.unmet_request(joins, seat, setup) for seat in (0, 1))))
    assert told == {
        ("hold", "", "Ada asked for another objective, and won the toss."),
        ("leader", "Bea asked for another objective, and won the toss.", ""),
    }


def test_a_client_without_newest_rules_cannot_ask_for_an_objective(network):
    network.serve()
    code, words = network.wire().join(variant="hold").refusal()
    assert code == "bad_join" and "upgrade" in words


def test_a_client_without_newest_rules_is_never_shown_an_objective(network):
    network.serve()
    early = network.client(Watch())
    until(lambda: early.phase is Phase.WAITING, early)
    mover, _, _ = network.pair(variant="hold", **NEWEST)
    (start,) = (message for message in mover.heard if message["type"] == "start")
    assert network.wire().greet("watch").next("waiting", "start")["type"] == "waiting"
    assert network.wire().greet("watch", match=start["match"]).refusal()[0] == "version"
    assert network.wire().greet("resume", token=mover.token).refusal()[0] == "version"
    network.pair()
    until(lambda: early.match, early)
    assert early.start.rules == 1


def test_a_match_goes_on_when_the_server_is_restarted_without_its_content(network):
    server = network.serve(content=[CONTENT])
    wires = network.pair(team=["Wren"], map="Pit", **NEWEST)[:2]
    server.stop()
    network.serve(network.address.port)
    seats = [network.client(Resume(wire.token, **NEWEST)) for wire in wires]
    finish(*seats)
    assert seats[0].record.setup.map.name == "Pit"


def test_a_client_gets_the_servers_content_and_checks_it_as_a_files(network, games):
    network.serve(content=[CONTENT])
    assert LobbyClient.probe(network.address).catalogue == games.catalogue != STANDARD

    def offering(table):
        def answer(connection):
            connection.recv()
            connection.send(json.dumps({**json.loads(games.offer), "content": [table]}))
            with suppress(ConnectionClosed):
                connection.recv()

        return LobbyClient.probe(network.mock(answer))

    for table in (
        {"maps": {"Pit": {"drawing": "A\x1b"}}},
        {"maps": None},
        {"characters": {"": []}},
    ):
        client = offering(table)
        assert (client.catalogue, "cannot read the content" in client.trouble) == (STANDARD, True)


def test_content_that_no_lobby_could_receive_is_refused():
    with pytest.raises(InputError, match="limited to 50 files and 500 KB"):
        ServerGames(read_content([CONTENT] * 51))


def test_each_turn_has_the_costs_and_forecasts_that_a_local_bot_sees(network):
    network.serve()
    side = "team=Brynja,map=Courtyard"
    game = Game("tactics", side, side, seed=SEED.text)
    mover, other, turn = network.pair()
    wires, seen = {turn["seat"]: mover, 1 - turn["seat"]: other}, set()
    brief = network.wire().greet("watch", options=False).next("turn")
    assert (brief["options"], brief["actions"]) == (None, turn["actions"])
    while turn["type"] == "turn":
        local = game.observe()["options"]
        for option in local:
            option.pop("threatened_by", None)
        assert turn["options"] == local
        assert [option["action"] for option in turn["options"]] == turn["actions"]
        seen |= {key for option in turn["options"] for key in option}
        game.step(action := game.suggest("easy"))
        wires[turn["seat"]].send("act", step=turn["step"], action=action)
        turn, _ = (wire.next("turn", "end") for wire in wires.values())
    assert seen >= {"pips", "hit", "lands", "fells", "damage"}
