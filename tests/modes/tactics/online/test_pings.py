"""websocket-client answers pings only inside `recv`, so it is silent while its bot thinks."""

import json
from contextlib import closing

import websocket

from tests.modes.tactics.online.harness import DUEL, STANCE, VERSIONS, WAIT, token


def join(network):
    bot = websocket.create_connection(network.address.url, WAIT, http_no_proxy=["*"])
    network.enter_context(closing(bot.sock))
    bot.send(json.dumps({"type": "join", "token": token(), "name": "Bot", **VERSIONS, **DUEL}))
    return bot


def next_of(bot, kind):
    while (message := json.loads(bot.recv()))["type"] != kind:
        pass
    return message


def test_a_silent_player_has_its_whole_turn_but_is_away_if_it_is_not_to_move(network, monkeypatch):
    monkeypatch.setattr("dnd_arena.modes.tactics.online.peer.PING_SECONDS", 0.3)
    network.serve()
    bots = [join(network)]
    next_of(bots[0], "waiting")
    bots.append(join(network))
    seat = next_of(bots[0], "turn")["seat"]
    watcher = network.wire().greet("watch")
    while (away := watcher.next("presence")["away"]) == [None, None]:
        pass
    assert away[seat] is None
    silent = join(network)  # by the time that this is dropped, the mover has missed more pings
    while silent.sock.recv(1000):
        pass
    bots[seat].send(json.dumps({"type": "act", "step": 1, "action": STANCE}))
    assert watcher.next("step", "presence").get("action") == STANCE
