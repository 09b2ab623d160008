import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.ui.key_guard import KeyGuard
from dnd_arena.ui.terminal.inputs import NAMED_KEYS, Click, Drag, Key, Pasted, Wheel
from dnd_arena.ui.terminal.keyboard import Keyboard

UNDERSTOOD = {
    "a": Key("a"),
    "李": Key("李"),
    " ": Key(" "),
    "\r": Key("enter"),
    "\x7f": Key("backspace"),
    "\x1b[A": Key("up"),
    "\x1bOB": Key("down"),
    "\x1b[1~": Key("home"),
    "\x1b[6~": Key("pagedown"),
    "\x1b[Z": Key("backtab"),
    "\x1b[<0;10;5M": Click(9, 4),
    "\x1b[<2;1;1M": Click(0, 0, right=True),
    "\x1b[<64;3;3M": Wheel(-1),
    "\x1b[<65;3;3M": Wheel(1),
    "\x1b[200~y\r\x1b[Ay\x1b[201~": Pasted("y\r\x1b[Ay"),
}
STRAY = (
    "\x1b[?62;1;6c",  # a late answer to a query
    "\x1b[24;80R",
    "\x1b[I",
    "\x1b[15~",
    "\x1b[1;5A",
    "\x1b[99y",
    "\x1bOP",
    "\x1b[[A",
    "\x1b]11;rgb:ffff/ffff/ffff\x07",
    "\x1b]0;yq\x1b\\",
    "\x1bP>|tmux 3.3a\x1b\\",
    "\x1b_Gi=1;OK\x1b\\",
    "\x1b[M yq",
    "\x1b[<0;10;5m",
    "\x1b[201~",
    "\x1b(B",
    "\x1by",
    "\x00",
    "\x9b",
    "\u202e",
)


@pytest.mark.parametrize("sent", UNDERSTOOD)
def test_keys_and_reports_are_decoded(sent):
    assert Keyboard().feed(sent) == [UNDERSTOOD[sent]]


@given(st.lists(st.sampled_from([*UNDERSTOOD, *STRAY]), max_size=12), st.integers(1, 9))
def test_stray_sequences_do_nothing_however_the_stream_is_cut(parts, size):
    stream, keyboard = "".join(parts), Keyboard()
    pieces = (stream[start : start + size] for start in range(0, len(stream), size))
    heard = [received for piece in pieces for received in keyboard.feed(piece)]
    assert heard == [UNDERSTOOD[part] for part in parts if part in UNDERSTOOD]
    assert keyboard.patience is None


@given(st.text(st.sampled_from("\x1b[]OPM<;0120~\\\x07ay\r\n\x00é")))
def test_any_noise_gives_only_known_keys_and_leaves_the_keyboard_working(noise):
    keyboard = Keyboard()
    for received in keyboard.feed(noise) + keyboard.give_up():
        if isinstance(received, Key):
            assert received.name in NAMED_KEYS or received.name.isprintable()
    assert keyboard.feed("q") == [Key("q")]


def test_a_lone_escape_is_the_esc_key_once_nothing_follows():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b") == []
    assert keyboard.patience < 0.1
    assert keyboard.give_up() == [Key("esc")]


def test_a_drag_counts_only_with_ctrl_and_is_no_click():
    assert Keyboard().feed("\x1b[<16;10;5M\x1b[<48;13;4M\x1b[<32;20;9M") == [Drag(3, -1)]


def deliberate(presses):
    guard, verdicts = KeyGuard(), []
    for key, time in presses:
        verdicts.append(guard.is_deliberate(key, time))
        guard.pressed(key, time)
    return verdicts


@pytest.mark.parametrize(("first_repeat", "rate"), [(0.25, 30), (0.5, 12), (0.66, 25), (0.5, 5)])
def test_no_repeat_of_a_held_key_is_deliberate(first_repeat, rate):
    held = [("y", 0), *(("y", first_repeat + count / rate) for count in range(200))]
    assert deliberate(held) == [True] + [False] * 200


def test_tapping_a_key_twice_a_second_gets_through():
    assert deliberate([("y", 0), ("y", 0.5), ("y", 1)]) == [True, False, True]
