import json
import re
import sys

import pytest

from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.online.server import Server
from dnd_arena.modes.tactics.rules.actions import Defend
from dnd_arena.modes.tactics.screens.online.server_target import own_addresses, unfinished_seat
from tests.modes.tactics.online.harness import CutError, dead_address, until
from tests.modes.tactics.screens.online.steps import (
    at_lobby,
    at_menu,
    host_on_a_free_port,
    replays,
    see,
    shown,
)


@pytest.fixture
def asked_hosts(monkeypatch):
    """Where the game wanted to listen. It listens on loopback all the same."""
    hosts = []
    monkeypatch.setattr(
        "dnd_arena.modes.tactics.online.server.Server",
        lambda host, port, content: hosts.append(host) or Server(LOOPBACK, port),
    )
    monkeypatch.setattr(
        "dnd_arena.modes.tactics.screens.online.server_target.own_addresses", lambda: ["my-machine"]
    )
    return hosts


def test_a_host_a_guest_and_a_spectator_from_the_menu_to_the_replay(start_game):
    ada, bea, cy = (start_game(person, first=at_menu) for person in ("ada", "bea", "cy"))
    address = f"{LOOPBACK}:{host_on_a_free_port(ada, 'a')}"
    ada.press("c").type("Ada").press("d").type("Red Keep").press("s")
    quote = '"' if sys.platform == "win32" else "'"
    see(ada, f"dnd-arena join {address} --room {quote}red keep{quote}")
    see(cy.press("c").type(address).type("RED keep"), "Waiting for a match in the room red keep")

    assert "Pick a team first" in shown(bea.press("a").type(address).press("s"))
    bea.press("a", "a", "y", "c").type("Bea").press("d").type("red keep").press("s")
    for player in (ada, bea, cy):
        see(see(player, "Ada vs. Bea"), " left")
    assert "Resign" not in cy.press("esc").text
    cy.press("esc")

    bea.press("esc", "b", "y")
    titles = "You win (Bea resigned)", "You lose (you resigned)", "Winner: Ada (Bea resigned)"
    for player, title in zip((ada, bea, cy), titles, strict=True):
        assert "Verified: every roll" in see(player, title).text
        assert replays(player) == ["Winner: Ada (Bea resigned)"]
        player.press(" ")
        assert player.app.bookmark is unfinished_seat(player.app) is None
    ada.press("esc")
    see(bea, "The host has stopped the server.")
    see(bea.press("s"), f"No server is running at {address}")


def test_hosting_opens_to_the_network_only_after_a_yes(start_game, asked_hosts):
    ada = start_game("ada", first=at_menu)
    assert "Open the game to the network?" in ada.press("b", "b").text
    ada.press("n", "b", "esc", "esc")
    assert asked_hosts == []
    host_on_a_free_port(ada, "a")
    port = host_on_a_free_port(ada.press("esc"), "b", "y")
    assert asked_hosts == [LOOPBACK, "0.0.0.0"]
    assert f"my-machine:{port}" in ada.text


def test_the_addresses_for_a_friend_are_not_loopback():
    assert own_addresses() and not any(host.startswith("127.") for host in own_addresses())


def test_a_port_in_use_and_a_bad_address_can_be_mended(start_game, network, asked_hosts):
    port = network.serve().address.port
    ada = start_game("ada", first=at_menu).press("b", "c").type(str(port))
    for choice in ("a", "by"):
        assert f"Port {port} is in use" in ada.press(*choice).text
        assert ada.screen.title == "Host a Game"
    assert "is not an address" in ada.press("esc", "a").type("a b").text
    assert "Lobby: Online" in ada.press("ctrl-u").type(str(network.address)).text


def test_a_restarted_game_goes_straight_back_and_the_opponent_sees_it(start_game, network):
    network.serve()
    ada, bea = (
        start_game(n, first=at_lobby(network.address, n)).press("s") for n in ("Ada", "Bea")
    )
    see(see(ada, " vs. "), " left")
    see(bea, " vs. ").close()
    see(ada, "Bea is away, and forfeits in ")
    see(start_game("Bea"), " vs. ").press("esc", "b", "y")
    see(ada, "You win (Bea resigned)")


def test_a_restarted_host_is_asked_again_and_serves_the_same_match(start_game, asked_hosts):
    ada = start_game("ada", first=at_menu)
    address = Address(LOOPBACK, host_on_a_free_port(ada, "b", "y"))
    ada.press("s", "enter")
    bea = see(start_game("bea", first=at_lobby(address, "Bea")).press("s"), " vs. ")
    see(ada, " vs. ").close()
    see(bea, "The host has stopped the server. Play goes on if it starts again.")
    ada = start_game("ada")
    assert "Open the game to the network?" in ada.text and len(asked_hosts) == 1
    bea.press("esc", "b", "y")  # with the server away, this waits to be sent
    see(ada.press("y"), " vs. ")
    see(bea, "You lose (you resigned)")
    assert replays(bea) == ["Winner: Player (Bea resigned)"]


def test_a_match_that_was_left_can_be_gone_back_to_or_given_up(start_game, network):
    server = network.serve()
    network.client()
    ada = see(start_game("ada", first=at_lobby(network.address)).press("s"), " vs. ")
    assert "► g. Go back to your match" in ada.press("esc", "a", "y").text
    see(ada.press("enter"), " vs. ").press("esc", "a", "y")
    server.stop()
    ada = start_game("ada", first=at_menu)
    see(ada.press("g"), "No server is running")
    assert "Go back" not in ada.press("g", "y").text
    assert unfinished_seat(ada.app) is None


def test_leaving_a_match_asks_before_it_stops_the_server(start_game, network):
    ada = start_game("ada", first=at_menu)
    guest = network.client(address=Address(LOOPBACK, host_on_a_free_port(ada, "a")))
    see(ada.press("s", "enter"), " vs. ").press("esc", "a", "y", "esc")
    assert "Leaving stops your server, which has 1 match" in shown(ada)
    assert "Go back to your match" in ada.press("y").text
    until(lambda: guest.trouble, guest)


def test_the_match_and_its_clock_go_on_behind_the_help(start_game, network):
    network.serve()
    opponent = network.client()
    ada = see(start_game("ada", first=at_lobby(network.address)).press("s"), " vs. ").press("?")
    until(lambda: ada.wait(0.06).screen.subject.ready, playing=[opponent])
    assert ada.screen.title.startswith("Help") and re.search(r"\d:\d\d left", ada.text)
    opponent.resign()
    see(ada, "Verified")


def test_cancelling_the_wait_leaves_nothing_behind(start_game, network):
    network.serve()
    ada = see(start_game("ada", first=at_lobby(network.address)).press("s"), "Waiting for an")
    assert "Go back" not in ada.press("esc").text
    with dead_address() as nowhere:
        again = start_game("ada", first=at_menu).press("a").type(str(nowhere))
        assert "serve." in see(again, "No server is running").text  # the advice is not cut off
        see(again.press("a", "x", "y", "s", "enter"), "No Match")
        assert "No server is running" in shown(again)
    assert unfinished_seat(ada.app) is None


def test_a_false_seed_is_reported_and_no_replay_is_saved(start_game, network):
    def swap_the_seed(text, forward):
        message = json.loads(text)
        forward(json.dumps({**message, "seed": "7"}) if message["type"] == "end" else text)

    network.serve()
    network.client()
    ada = start_game("ada", first=at_lobby(network.relay(swap_the_seed)))
    see(ada.press("s"), " vs. ").press("esc", "b", "y")
    see(ada, "did not play fair: the seed at the end is not the one promised")
    assert replays(ada) == []


def test_an_order_in_flight_is_given_once_though_the_connection_is_cut(start_game, network):
    acts = []

    def lose_the_first_act(text, forward):
        if json.loads(text)["type"] == "act":
            acts.append(json.loads(text))
            if len(acts) == 1:
                raise CutError
        forward(text)

    network.serve()
    opponent = network.client()
    ada = see(
        start_game("ada", first=at_lobby(network.relay(lose_the_first_act))).press("s"), " vs. "
    )
    until(lambda: ada.wait(0.06).screen.ready, playing=[opponent])
    step = len(ada.screen.session.steps)
    assert not ada.press("f", "f").screen.ready
    until(lambda: len(ada.wait(0.06).screen.session.steps) > step)
    assert [(act["step"], act["action"]["type"]) for act in acts] == [(step, "stance")] * 2


def test_plain_mode_plays_a_whole_match_and_its_clock_adds_no_lines(start_game, network):
    network.serve()
    opponent = network.client()
    ada = start_game("ada", first=at_lobby(network.address), plain=True)
    ada.app.change_settings(automatic_defence=True)
    ada.say("s")

    def stands_until_the_end():
        if getattr(ada.wait(0.06).screen, "ready", False):
            ada.say("stance", "y")
        return "Verified" in shown(ada)

    until(stands_until_the_end, playing=[opponent])
    until(lambda: opponent.done, opponent)
    own = [step.action for step in opponent.record.steps if step.seat != opponent.seat]
    assert any(isinstance(action, Defend) for action in own)
    assert not re.search(r"\d:\d\d left", shown(ada))
