import hashlib
import json

import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.games import ServerGames
from dnd_arena.modes.tactics.online.protocol import Join, Watch
from tests.modes.tactics.online.fixtures import SEED
from tests.modes.tactics.online.harness import STANCE, finish, steps_of, token, until


def players(start):
    return [team["player"] for team in start["setup"]["teams"]]


def test_players_and_spectators_all_verify_the_same_record(network):
    network.serve()
    early = network.client(Watch())
    until(lambda: early.phase is Phase.WAITING, early)
    seats = [network.client(team=None), network.client(team=None, map=None)]
    until(lambda: steps_of(seats[0]) > 10, playing=seats)
    late = network.client(Watch())
    until(lambda: late.match, late)
    finish(*seats, early, late)
    (record,) = {write_record(client.record) for client in (*seats, early, late)}
    assert read_record(record, find_rules).outcome.reason == "last team standing"
    assert {client.seat for client in seats} == {0, 1}
    assert early.seat is late.seat is None


def test_a_room_keeps_friends_together_however_they_spell_it(network):
    network.serve()
    ada = network.wire().join(room="Red Keep")
    stranger = network.wire().join(name="Cy")
    other = network.wire().join(name="Di", room="cellar")
    for wire in (ada, stranger, other):
        wire.next("waiting")
    network.wire().join(name="Bea", room="  red   KEEP ")
    assert players(ada.next("start")) == ["Ada", "Bea"]
    network.wire().join(name="Eli")
    assert players(stranger.next("start")) == ["Cy", "Eli"]


def test_a_match_in_a_room_is_seen_only_by_those_who_name_it(network):
    network.serve()
    network.pair(room="keep")
    assert network.wire().greet("watch").next("waiting", "start")["type"] == "waiting"
    assert network.wire().greet("watch", room="Keep").next("waiting", "start")["seat"] is None


def test_one_who_stops_waiting_is_not_matched(network):
    network.serve()
    gone = network.wire().join()
    gone.next("waiting")
    gone.connection.close()
    assert network.wire().join().next("waiting", "start")["type"] == "waiting"


def test_a_join_sent_twice_takes_one_seat(network):
    network.serve()
    first = network.wire().join()
    first.next("waiting")
    again = network.wire().join(token=first.token)
    assert again.next("waiting", "start")["type"] == "waiting"
    assert first.refusal()[0] == "replaced"
    network.wire().join()
    start = again.next("start")
    assert network.wire().join(token=first.token).next("start") == start
    assert again.refusal()[0] == "replaced"


def test_namesakes_are_told_apart_within_the_limit(network):
    joins = [Join(token(), "x" * 40), Join(token(), "X" * 40, map="Ford")]
    setup = ServerGames().draw_setup(joins, SEED)
    assert [team.player for team in setup.teams] == ["x" * 36 + " (A)", "X" * 36 + " (B)"]
    assert setup.map.name == "Ford"


def test_the_seed_is_promised_at_the_start_and_secret_until_the_end(network):
    network.serve()
    mover, other, turn = network.pair()
    mover.send("act", step=turn["step"], action=STANCE).next("turn")
    other.send("resign")
    end = mover.next("end")
    start = next(message for message in mover.heard if message["type"] == "start")
    assert start["seed_hash"] == hashlib.sha256(end["seed"].encode()).hexdigest()
    assert end["outcome"] == {"winner": turn["seat"], "reason": "resigned"}
    before = json.dumps(mover.heard[:-1])
    for secret in (SEED.text, SEED.number, SEED.keyed("step", 2).state, other.token):
        assert str(secret) not in before
    assert mover.close_code() == 1000


def test_the_seed_is_128_bits_from_the_secure_source(network, monkeypatch):
    monkeypatch.setattr("dnd_arena.modes.tactics.online.matchmaker.Seed", Seed)
    monkeypatch.setattr("os.urandom", lambda size: b"\xff" * size)
    network.serve()
    mover, _, _ = network.pair()
    assert mover.send("resign").next("end")["seed"] == str(2**128 - 1)


def test_teams_and_maps_never_come_from_a_stream_that_can_be_run_backwards(monkeypatch):
    monkeypatch.setattr(Seed, "stream", lambda *_: pytest.fail("a SplitMix stream was used"))
    joins = [Join(token(), "Ada"), Join(token(), "Bea")]
    assert len({ServerGames().draw_setup(joins, Seed.of(n)).map.name for n in range(20)}) > 1
