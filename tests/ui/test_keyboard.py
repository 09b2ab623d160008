import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.ui.terminal.inputs import NAMED_KEYS, Click, Drag, Key, Pasted, Wheel
from dnd_arena.ui.terminal.keyboard import SEQUENCES, Keyboard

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
    "\x1bOq": Key("1"),
    "\x1bOk": Key("+"),
    "\x1bOM": Key("enter"),
    "\x1b?y": Key("9"),
    "\x17": Key("ctrl-w"),
    "\x1b[1;5D": Key("word-left"),
    "\x1b[M yq": Click(88, 80),
    "\x1b[M \udc90!": Click(111, 0),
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
    "\x1b[M#yq",
    "\x1b[3$",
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
    assert keyboard.wait(0) is None


@given(st.text(st.sampled_from("\x1b[]OPM<;0120~\\\x07ay\r\n\x00é")))
def test_any_noise_gives_only_known_keys_and_leaves_the_keyboard_working(noise):
    keyboard = Keyboard()
    for received in keyboard.feed(noise) + keyboard.feed("", 10):
        if isinstance(received, Key):
            assert received.name in NAMED_KEYS or received.name.isprintable()
    assert keyboard.feed("q", 10) == [Key("q")]


def test_a_lone_escape_is_the_esc_key_once_nothing_follows():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b") == []
    assert keyboard.wait(0) <= 0.1
    assert keyboard.feed("", 0.1) == [Key("esc")]


def heard(*pieces, keyboard=None):
    """The inputs from pieces of text, each followed by some seconds of silence."""
    keyboard, now, inputs = keyboard or Keyboard(), 0, []
    for text, silence in zip(pieces[::2], pieces[1::2], strict=True):
        inputs += keyboard.feed(text, now)
        if (wait := keyboard.wait(now)) is not None and wait <= silence:
            inputs += keyboard.feed("", now + wait + 1e-9)
        now += silence
    return inputs


KEYS_OF_SEVERAL_BYTES = [
    sent for sent in (*UNDERSTOOD, *STRAY, *SEQUENCES) if sent.startswith(("\x1b[", "\x1bO"))
]


@pytest.mark.parametrize("gap", [0.01, 0.05, 0.08, 0.3, 0.7, 3])
def test_a_key_split_at_any_point_is_itself_or_esc_and_never_letters(gap):
    for sent in KEYS_OF_SEVERAL_BYTES:
        whole = heard(sent, 10)
        for cut in range(1, len(sent)):
            meant = [Key("esc")] if cut == 1 and gap > 0.1 else whole
            assert heard(sent[:cut], gap, sent[cut:], 10, "q", 0) == [*meant, Key("q")], sent


@given(st.sampled_from(KEYS_OF_SEVERAL_BYTES), st.data())
def test_nor_does_a_key_whose_every_byte_is_late(sent, data):
    pieces = [part for byte in sent for part in (byte, data.draw(st.floats(0, 0.75)))]
    assert heard(*pieces) in (heard(sent, 10), [Key("esc")])


def test_a_link_that_has_split_one_key_is_given_longer_for_the_next():
    assert heard("\x1b", 0.3, "[A", 1, "\x1b", 0.3, "[A", 1) == [Key("esc"), Key("up")]


@pytest.mark.parametrize(("gap", "letter"), [(0.05, "a"), (0.3, "a"), (0.3, "O"), (6, "[")])
def test_what_is_typed_after_esc_still_counts(gap, letter):
    assert heard("\x1b", gap, letter, 1) == [Key("esc"), Key(letter)]


def test_a_terminals_own_keys_are_decoded_whole_or_split():
    keys = {"\x1bA": "up", "\x01@\r": "", "\n": "down"}
    assert heard("\x01@\r\n\x1b", 0.08, "A", 1, "\x1b", 0.3, "A", 1, keyboard=Keyboard(keys)) == [
        Key("enter"),
        Key("up"),
        Key("esc"),
    ]


def test_a_drag_counts_only_with_ctrl_and_is_no_click():
    assert Keyboard().feed("\x1b[<16;10;5M\x1b[<48;13;4M\x1b[<32;20;9M") == [Drag(3, -1)]
