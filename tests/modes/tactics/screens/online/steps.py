"""Steps that the tests of the online screens share."""

import re
import time

from dnd_arena.modes.tactics.online.games import JoinOptions
from dnd_arena.modes.tactics.online.lobby_client import LobbyClient
from dnd_arena.modes.tactics.screens.online.menu import OnlineMenu, join_screen
from dnd_arena.ui.screen import Exit
from tests.modes.tactics.online.harness import WAIT


def at_menu(game):
    return OnlineMenu(game, lambda: Exit(game))


def at_lobby(address, name="Ada", room=None, team=("Aldric",), **asked):
    options = JoinOptions(name, team, **asked)
    return lambda game: join_screen(game, LobbyClient.probe(address), room, options)


def shown(player):
    """The screen's words, however they are wrapped and framed."""
    text = "\n".join(player.said) if player.app.plain else player.text
    return " ".join(text.replace("│", " ").split())


def see(player, words):
    deadline = time.monotonic() + WAIT
    while words not in shown(player.wait(0.06)):
        assert time.monotonic() < deadline, f"{words!r} never came:\n{shown(player)}"
        time.sleep(0.002)
    return player


def host_on_a_free_port(player, *choice):
    player.press("b", "c").type("0").press(*choice).press("a", "x", "y")
    return int(re.search(r":(\d{4,5}) ", player.text)[1])


def replays(player):
    return [row.result for row in player.app.store.matches.finished(0, 9)]
