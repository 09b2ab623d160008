"""Cut connections and killed servers."""

import json
import shutil
import threading
from collections import Counter

from dnd_arena.core.record import write_record
from dnd_arena.modes.tactics.online.client import Phase
from dnd_arena.modes.tactics.online.protocol import Join, Resume, Watch
from tests.modes.tactics.online.harness import WAIT, CutError, finish, steps_of, token, until


def cut_at_every_message(seen):
    """Each message is first lost with its connection, then cut just after, and then let by."""
    lock = threading.Lock()

    def on_message(text, forward):
        message = json.loads(text)
        key = (message["type"], message.get("step"))
        with lock:
            seen[key] += 1
            times = seen[key]
        if times > 1:
            forward(text)
        if times <= 2:
            raise CutError

    return on_message


def test_a_match_that_is_cut_at_every_message_is_the_same_match(network, monkeypatch):
    monkeypatch.setattr("dnd_arena.modes.tactics.online.connection.FIRST_PAUSE", 0)
    network.serve()

    def play(*addresses):
        # The first to sit is never cut while waiting, so the seats are the same each time.
        first = network.client(address=addresses[0])
        until(lambda: first.phase is Phase.WAITING, first)
        seats = [first, network.client(address=addresses[1], name="Bea")]
        finish(*seats)
        (record,) = {write_record(client.record) for client in seats}
        return record, first.record

    seen = Counter()
    calm, match = play(None, None)
    stormy, _ = play(None, network.relay(cut_at_every_message(seen)))
    assert stormy == calm
    steps = range(len(match.steps))
    own = [number for number in steps if match.steps[number].seat == 1]
    expected = [("step", number) for number in steps] + [("act", number) for number in own]
    expected += [(kind, None) for kind in ("join", "resume", "start", "presence", "end")]
    assert own and all(seen[key] >= 2 for key in expected)


def test_a_waiting_player_and_a_spectator_come_back_too(network, monkeypatch):
    monkeypatch.setattr("dnd_arena.modes.tactics.online.connection.FIRST_PAUSE", 0)
    network.serve()
    seen = Counter()
    watcher = network.client(Watch(), network.relay(cut_at_every_message(Counter())))
    waiter = network.client(address=network.relay(cut_at_every_message(seen)))
    until(lambda: seen["waiting", None] >= 3, waiter)
    other = network.client()
    until(lambda: watcher.was_live and waiter.was_live, watcher, waiter)
    waiter.resign()
    until(lambda: all(c.done for c in (watcher, waiter, other)), watcher, waiter, other)
    assert watcher.record.outcome == waiter.record.outcome == other.record.outcome
    assert other.record.outcome.winner == other.seat


def test_a_first_greeting_that_is_cut_is_tried_again_however_slow_the_link(network, monkeypatch):
    for pause in ("FIRST_PAUSE", "LONGEST_PAUSE"):  # every try takes longer than these
        monkeypatch.setattr(f"dnd_arena.modes.tactics.online.connection.{pause}", 0)
    network.serve()
    client = network.client(address=network.relay(cut_at_every_message(Counter())))
    until(lambda: client.done or client.phase is Phase.WAITING, client)
    assert not client.done, client.trouble


def test_a_killed_server_resumes_every_match_with_no_acknowledged_action_lost(network):
    process = network.spawn_server()
    seats = [network.client(room=room, team=None) for room in "aabbcc"]
    for reached in (6, 14):
        until(lambda n=reached: min(map(steps_of, seats)) >= n, playing=seats)
        process.kill()  # with actions on their way
        process.wait()
        until(lambda: all(c.done or c.phase is Phase.RECONNECTING for c in seats), *seats)
        acknowledged = [client.match.actions for client in seats]
        process = network.spawn_server(port=network.address.port)
    finish(*seats)
    for client, actions in zip(seats, acknowledged, strict=True):
        assert client.record.actions[: len(actions)] == actions
        assert client.record.outcome.reason == "last team standing"


def test_a_client_notices_a_server_that_has_gone_back_in_time(network, tmp_path):
    server, secret = network.serve(), token()
    path, port = server.archive.path, network.address.port
    seats = [network.client(Join(secret, "Bea")), network.client()]
    until(lambda: all(client.was_live for client in seats), *seats)
    server.stop()
    shutil.copy(path, tmp_path / "earlier")
    server = network.serve(port)
    until(lambda: min(map(steps_of, seats)) > 3, playing=seats)
    server.stop()
    network.serve(port, tmp_path / "earlier")
    until(lambda: seats[0].done, seats[0])
    assert "has lost its last steps" in seats[0].trouble and not seats[0].cheated
    again = network.client(Resume(secret))
    until(lambda: again.was_live, again)


def test_a_client_gives_up_on_a_server_that_stays_away(network):
    process = network.spawn_server()
    client = network.client(give_up_after=0.2)
    until(lambda: client.phase is Phase.WAITING, client)
    process.kill()
    until(lambda: client.done, client)
    assert (client.phase, client.host_stopped) == (Phase.FAILED, False)
    assert f"no server is running at {network.address}" in client.trouble


def test_a_host_who_stops_on_purpose_is_no_lost_connection_and_may_come_back(network):
    server = network.serve()
    seats = [network.client(), network.client()]
    until(lambda: all(client.was_live for client in seats), *seats)
    server.stop()
    for _ in range(3):  # the failed tries that follow do not change the cause
        assert seats[0].poll(WAIT)
        assert (seats[0].phase, seats[0].host_stopped) == (Phase.RECONNECTING, True)
        assert seats[0].trouble == f"the host has stopped the server at {network.address}"
    network.serve(network.address.port)
    finish(*seats)
    assert seats[0].record.outcome.reason == "last team standing"
