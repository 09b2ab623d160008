import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.lab.sweep import parse_axes
from dnd_arena.modes import get_mode


@pytest.mark.parametrize(
    ("mode", "text", "name", "values"),
    [
        ("arena", "b.level=1..3", "b.level", ["1", "2", "3"]),
        ("arena", " B.Level = 3 .. 1 ", "b.level", ["3", "2", "1"]),
        ("arena", "a.hp=10..35:10,99,10", "a.hp", ["10", "20", "30", "99"]),
        ("arena", "a.armor=full_plate, +6/+2,", "a.armor", ["Full Plate", "+6/+2"]),
        ("arena", "a.weapon=1..2d6", "a.weapon", ["1d6", "2d6"]),
        ("tactics", "a.bot=*", "a.bot", ["random", "easy", "normal", "hard"]),
        ("army", "a.units=1..2 ghosts;1 scv, 2 scv", "a.units",
         ["1 ghosts", "2 ghosts", "1 scv, 2 scv"]),
    ],
)  # fmt: skip
def test_values_are_read(mode, text, name, values):
    (axis,) = parse_axes(get_mode(mode), [text])
    assert (axis.name, list(axis.values)) == (name, values)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "once or twice"),
        (["a.str=*", "a.dex=*", "a.con=*"], "once or twice"),
        (["a.str"], "FIELD=VALUES"),
        (["str=*"], "a.str or b.str"),
        (["c.str=*"], "a.str or b.str"),
        (["a.wepon=*"], "nearest: weapon"),
        (["a.hp=*"], "cannot list"),
        (["a.hp= ,"], "no values"),
        (["a.hp=1..9:0"], "at least 1"),
        (["a.hp=1..999999999999"], "limit of 10,000"),
        (["a.hp=1..101", "b.hp=1..100"], "limit of 10,000"),
        (["a.str=8", "A.STR=9"], "twice"),
    ],
)
def test_a_bad_axis_is_refused(texts, message):
    with pytest.raises(InputError, match=message):
        parse_axes(get_mode("arena"), texts)
