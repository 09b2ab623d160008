"""Two friends' evening: the lobby, rematches, a spectator who stays, and the clocks."""

import json
import re
import shutil
import sys

import pytest

from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.tactics.online.address import LOOPBACK, Address
from dnd_arena.modes.tactics.screens.online.between_matches import own_verdict, watch_room
from dnd_arena.ui.screen import Exit
from tests.modes.tactics.online.harness import CONTENT, NEWEST, until
from tests.modes.tactics.screens.online.steps import (
    at_lobby,
    at_menu,
    host_on_a_free_port,
    see,
    shown,
)

RESIGN = ("esc", "b", "y")
TIME = re.compile(r"\b\d:\d\d\b")


@pytest.fixture
def friends(start_game, network):
    """Ada and Bea, with a match that Bea has resigned."""
    network.serve()
    ada = see(start_game("ada", first=at_lobby(network.address)).press("s"), "Waiting for an")
    bea = see(start_game("bea", first=at_lobby(network.address, "Bea")).press("s"), "Ada vs. Bea")
    see(ada, "Ada vs. Bea")
    see(bea.press(*RESIGN), "You lose (you resigned)")
    see(see(ada, "You lead 1-0"), "f offer a rematch")
    return ada, see(see(bea, "Ada leads 1-0"), "f offer a rematch")


def with_the_move(start_game, network, **opponents_fields):
    opponent = network.client(**opponents_fields)
    ada = see(start_game("ada", first=at_lobby(network.address, "A" * 40)).press("s"), "Tactics: ")
    until(lambda: ada.wait(0.06).screen.ready, playing=[opponent])
    return ada, opponent


def test_a_rematch_is_offered_and_accepted_with_seats_swapped_and_a_running_score(friends):
    ada, bea = friends
    see(ada.press("f"), "Waiting for Bea to accept a rematch")
    assert "f accept the rematch" in see(bea, "Ada offers a rematch.").text
    see(bea.press("f"), "Bea vs. Ada (0-1)")
    see(see(ada, "Bea vs. Ada (0-1)").press(*RESIGN), "Level at 1-1")
    see(see(bea, "You win (Ada resigned)"), "Level at 1-1")


def test_a_rematch_can_be_accepted_from_the_lobby_with_another_team(friends):
    ada, bea = friends
    ada.press("f")
    see(bea.press(" "), "Ada offers a rematch. Start Game accepts it.")
    see(bea.press("a", "b", "y", "s"), "Bea vs. Ada (0-1)")
    members = bea.screen.session.setup.teams[0].members
    assert [member.name for member in members] == ["Aldric", "Brynja"]


def test_one_who_offers_a_rematch_is_told_if_the_other_leaves(friends):
    ada, bea = friends
    see(ada.press("f"), "Waiting for Bea")
    bea.press(" ", "esc")
    assert "Lobby: Online" in see(ada, "Bea has left.").press("esc").text


def test_the_lobby_shows_who_waits_and_what_can_be_watched_but_no_other_room(start_game, network):
    network.serve()
    network.pair(room="keep")
    ada = see(start_game("ada", first=at_lobby(network.address)), "Nobody is waiting")
    assert "Watch the next match" in ada.text
    network.wire().join(name="Cy", variant="hold", **NEWEST)
    assert "courtyard, hold" in see(ada, "Cy is waiting to play").text.lower()
    network.wire().join(name="Di", **NEWEST)
    see(ada, "Watch: Cy vs. Di")
    network.pair()
    listing = see(ada, "Watch: 2 matches").press("w").text
    assert re.search(r"(?s)a\. Ada vs\. Bea.*b\. Cy vs\. Di", listing)
    see(ada.press("b"), "Tactics: Cy vs. Di")
    see(ada.press("esc", "a", "d").type("keep"), "Watch: Ada vs. Bea")


def test_a_spectator_goes_on_to_the_next_match_after_time_to_read(start_game, network):
    network.serve()
    mover, _, _ = network.pair()
    cy = start_game(
        "cy", first=lambda app: watch_room(app, network.address, None, lambda: Exit(app))
    )
    see(cy, "Tactics: Ada vs. Bea")
    mover.send("resign")
    see(cy, "Waiting for the next match.")
    mover = network.wire().join(name="Di")
    mover.next("waiting")
    network.wire().join(name="Eli")
    until(lambda: cy.screen.on_poll() or "The next match has begun." in cy.text)
    assert cy.screen.title.startswith("Winner: ")
    assert "Tactics: Di vs. Eli" in cy.wait(6.2).text
    mover.send("resign")
    assert see(cy, "Winner: Eli").press("esc").machine.done


def test_a_name_is_asked_for_once(start_game, network):
    network.serve()
    ada = start_game("ada", first=at_lobby(network.address, None))
    assert ada.press("s").screen.title == "Your Name"
    see(see(ada.type("Ada"), "Waiting for an").press("esc", "s"), "Waiting for an").close()
    again = start_game("ada", first=at_lobby(network.address, None))
    assert "Name: Ada" in again.text
    see(again.press("s"), "Waiting for an")


@pytest.mark.parametrize(("typed", "words"), [(True, "Your Name"), (False, "Waiting for an")])
def test_a_script_is_not_asked_for_a_name(start_game, network, monkeypatch, typed, words):
    network.serve()
    monkeypatch.setattr(sys.stdin, "isatty", lambda: typed)
    ada = start_game("ada", first=at_lobby(network.address, None), plain=True)
    ada.say("s")
    see(ada, words)


@pytest.mark.parametrize(
    ("winner", "reason", "words"),
    [
        (0, "last team standing", "You win (last team standing)"),
        (1, "held the zone", "You lose (Bea wins: held the zone)"),
        (0, "away too long", "You win (Bea was away too long)"),
        (1, "away too long", "You lose (you were away too long)"),
        (None, "round limit", "Draw (round limit)"),
    ],
)
def test_the_result_speaks_to_the_player(winner, reason, words):
    assert own_verdict(Outcome(winner, reason), 0, "Bea") == words


@pytest.mark.parametrize(
    ("turn_seconds", "words"), [(180, r"is away, and forfeits in [12]:"), (60, r"[01]:\d\d left")]
)
def test_one_deadline_is_shown_and_no_notice_cuts_the_prompt(
    start_game, network, turn_seconds, words
):
    network.serve(turn_seconds=turn_seconds)
    ada, opponent = with_the_move(start_game, network, name="B" * 40)
    prompt = ada.text.splitlines()[-2].partition("You: ")[2].strip()
    assert prompt.endswith((".", "?")) and len(TIME.findall(ada.text)) == 1
    opponent.close()
    text = see(ada, "is away").text
    assert re.search(words, text) and len(TIME.findall(text)) == 1 and prompt in text
    ada.size = (80, 23)  # as in tmux, where the title has no row of its own
    assert len(TIME.findall(ada.text)) == 1 and prompt in ada.text


def test_the_deadline_stays_under_the_menu_and_leaving_asks_first(start_game, network):
    network.serve()
    ada, opponent = with_the_move(start_game, network)
    for keys, words in ((["esc"], "Resign"), (["a"], "forfeit unless"), (["n"], "You: ")):
        assert words in ada.press(*keys).text and TIME.search(ada.text)
    # A slow link can split an arrow into Esc, `[` and a letter.
    ada.press("esc", "[", "a", "y", after=0.01)
    assert ada.screen.title == "Leave the Match"
    opponent.resign()
    see(ada, "You win (Ada resigned)")


def test_a_forfeit_on_time_reaches_a_player_in_the_menu(start_game, network):
    network.serve()
    ada, _ = with_the_move(start_game, network)
    ada.press("esc", "b")
    network.pass_time(180)
    see(ada, "You lose (you ran out of time)")


def test_esc_does_not_abandon_a_match_that_began_a_moment_ago(start_game, network):
    network.serve()
    ada = see(start_game("ada", first=at_lobby(network.address)).press("s"), "Waiting for an")
    network.client(name="Bea")
    until(lambda: ada.screen.has_begun(), ada.screen.client)
    assert ada.screen.on_key("esc").title == "Tactics: Ada vs. Bea"


def test_a_killed_server_is_a_lost_connection(start_game, network):
    process = network.spawn_server()
    ada, _ = with_the_move(start_game, network)
    process.kill()
    assert "stopped" not in see(ada, "Connection lost. Reconnecting.").text


def test_a_guest_picks_from_the_hosts_content(start_game, tmp_path):
    (tmp_path / "ada" / "content").mkdir(parents=True)
    shutil.copy(CONTENT, tmp_path / "ada" / "content")
    ada = start_game("ada", first=at_menu)
    assert "Your own content: on offer" in ada.press("b").text
    address = Address(LOOPBACK, host_on_a_free_port(ada.press("esc"), "a"))
    bea = see(start_game("bea", first=at_menu).press("a").type(str(address)), "Nobody is waiting")
    assert "Map: Pit" in bea.press("b", "b", "b").text
    bea.press("a").click("Wren").press("y", "e", "s").type("Bea")
    see(ada, "Bea is waiting to play: Pit, ").press("b", "b", "b", "s").type("Ada")
    setup = see(bea, "Bea vs. Ada").screen.session.setup
    assert (setup.map.name, setup.teams[0].members[0].name) == ("Pit", "Wren")
    assert setup.objective.zone


def test_a_players_own_content_is_not_offered_on_a_server_without_it(start_game, network):
    network.serve()
    ada = start_game(
        "ada", first=at_lobby(network.address, team=("Wren", "Dara")), content=[CONTENT]
    )
    assert "Wren" not in see(ada, "Nobody is waiting").text + ada.press("a").text


def test_a_player_is_told_why_the_game_is_the_standard_one(start_game, network):
    network.serve()
    network.client(name="Bea")
    ada = start_game("ada", first=at_lobby(network.address, variant="hold")).press("s")
    see(ada, "Bea cannot play objectives, so this match has none.")
    result = see(ada.press(*RESIGN), "You lose (you resigned)").text
    assert "f play again" in result and "leads" not in result


def test_a_server_with_no_lobby_is_too_old(start_game, network, cli):
    def without_a_lobby(text, forward):
        forward("{}" if json.loads(text).get("type") == "lobby" else text)

    network.serve()
    address, words = str(network.relay(without_a_lobby)), "is too old; ask its host to upgrade"
    ada = see(start_game("ada", first=at_menu).press("a").type(address), words)
    assert words in shown(ada.press("a", "x", "y", "s")) and ada.screen.title == "Lobby: Online"
    assert words in cli("join", address, "--bot", "easy").refusal
