"""A Windows console's events, as Microsoft documents them, decoded on any platform."""

import pytest

from dnd_arena.ui.terminal.console_events import ConsoleEvents
from dnd_arena.ui.terminal.inputs import Click, Drag, Key, Wheel
from dnd_arena.ui.terminal.keyboard import Keyboard

SHIFT, LEFT_CTRL, LEFT_ALT, RIGHT_ALT, NUM_LOCK, ENHANCED = 0x10, 0x08, 0x02, 0x01, 0x20, 0x100


@pytest.mark.parametrize(
    ("code", "unit", "modifiers", "keys"),
    [
        (0x26, "\0", ENHANCED, ["up"]),
        (0x26, "\0", 0, ["up"]),  # on the number pad
        (0x0D, "\r", ENHANCED, ["enter"]),
        (0x6B, "+", NUM_LOCK, ["+"]),
        (0x25, "\0", LEFT_CTRL, ["word-left"]),
        (0x09, "\t", SHIFT, ["backtab"]),
        (0xDE, "ć", 0, ["ć"]),
        (0x42, "И", SHIFT, ["И"]),
        (0x51, "@", LEFT_CTRL | RIGHT_ALT, ["@"]),
        (0x59, "y", LEFT_ALT, []),
        (0x10, "\0", SHIFT, []),
        (0x70, "\0", 0, []),
    ],
)
def test_a_key_acts_once_as_it_goes_down(code, unit, modifiers, keys):
    events = ConsoleEvents()
    assert Keyboard().feed(events.key(True, code, unit, modifiers)) == [*map(Key, keys)]
    assert events.key(False, code, unit, modifiers) == ""


def test_text_that_does_not_come_as_one_key_going_down():
    events = ConsoleEvents()
    assert events.key(False, 0x12, "ë", 0) == "ë"
    assert events.key(True, 0, "\ud842", 0) + events.key(True, 0, "\udfb7", 0) == "\U00020bb7"
    assert events.key(True, 0x41, "a", 0, repeats=3) == "aaa"


def test_clicks_drags_and_the_wheel():
    events = ConsoleEvents()
    reports = [
        (3, 4, 0, 0, 1),  # a move with no button
        (3, 4, 1, 0, 0),
        (5, 3, 1, LEFT_CTRL, 1),
        (5, 3, 0, 0, 0),  # the release
        (5, 3, 2, 0, 2),  # the second of a double click
        (5, 3, 120 << 16, 0, 4),
        (5, 3, (0x10000 - 120) << 16, 0, 4),
        (5, 3, 120 << 16, 0, 8),
    ]
    assert Keyboard().feed("".join(events.mouse(*report) for report in reports)) == [
        *(Click(3, 4), Drag(2, -1), Click(5, 3, right=True)),
        *(Wheel(-1), Wheel(1)),
    ]
