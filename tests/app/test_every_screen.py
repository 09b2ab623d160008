"""A random walk behind each entry of the main menu, to find what every screen must not do."""

import random

import pytest
from hypothesis import settings

from dnd_arena.app.main_menu import MENU_ITEMS
from dnd_arena.core.glyphs import GLYPHS
from dnd_arena.modes import MODE_NAMES, get_mode, manifests
from dnd_arena.ui.commands import key_named
from dnd_arena.ui.dialogs import Help
from dnd_arena.ui.match.mode_screens import screens_of
from dnd_arena.ui.terminal.inputs import NAMED_KEYS, Click, Drag, Key, Pasted, Typed, Wheel
from tests.storage.samples import fill
from tests.ui.harness import Player

KEYS = [item.key for item in MENU_ITEMS]
# A mode with one entry has all of its screens behind it, and so gets the long walk.
MODE_KEYS = [mode.menu_items[0].key for mode in manifests().values() if len(mode.menu_items) == 1]
STEPS = 4 * settings().max_examples
ODD_TEXTS = ["", "0", "-1", "3", "12", "9" * 30, "²", "c4", "z99", "move", "a" * 50, "\x1b[2Jx"]


def any_input(dice, player):
    screen = player.screen
    if player.app.plain:
        hinted = [hint.key for hint in screen.hints()]
        return Typed(dice.choice(dice.choice([hinted or [""], "abcdefgy123", "abcsy", ODD_TEXTS])))
    hinted = [key_named(hint.key) or "enter" for hint in screen.hints() if hint.key != "Esc"]
    x, y = (dice.randrange(size) for size in player.size)
    return dice.choice(
        [
            *[Key(dice.choice(hinted or ["enter"]))] * 4,
            *[Key(dice.choice("abcdefghilmnopstuvwxyz0123456789 +-"))] * 3,
            *[Key(dice.choice(NAMED_KEYS))] * 3,
            *[Click(x, y, dice.random() < 0.2)] * 2,
            dice.choice(
                [Wheel(1), Wheel(-1), Drag(x - 40, y - 12), Pasted(dice.choice(ODD_TEXTS))]
            ),
        ]
    )


def test_every_mode_has_screens():
    for name in MODE_NAMES:
        assert (screens_of(name).play is None) == (get_mode(name).bots is None)


def check_help(player):
    screen = player.screen
    if not screen.typing and not isinstance(screen, Help):
        player.machine.feed(Typed("?") if player.app.plain else Key("?"))
        assert isinstance(player.screen, Help) and "Keys" in player.text
        player.machine.feed(Key("esc"))
        assert player.screen is screen


@pytest.mark.parametrize("plain", [False, True], ids=["grid", "plain"])
@pytest.mark.parametrize("key", KEYS)
def test_no_input_breaks_a_screen(key, plain, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for what the viewer exports
    fill(home, fights=3)
    dice, player = random.Random(key), Player(plain=plain)
    seen = set()
    for _ in range(STEPS if key in MODE_KEYS else STEPS // 6):
        online = ".online." in type(player.screen).__module__  # it would open sockets
        if online or player.machine.done or player.screen.title == "Main Menu":
            player.machine.screen = player.machine._home()
            player.press(key)
        if type(player.screen) not in seen:
            seen.add(type(player.screen))
            check_help(player)
        player.size = dice.choice([(80, 24), (80, 24), (80, 23), (131, 45)])
        shown = "".join(player.said[-60:]) if plain else player.text.replace("\n", "")
        assert set(shown) <= {*map(chr, range(32, 127)), *GLYPHS, "²"}
        assert player.screen.title
        player.hurry(any_input(dice, player))
        if plain or dice.random() < 0.25:
            player.settle()
    player.close()
