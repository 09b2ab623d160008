import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.errors import InputError


@given(st.lists(st.booleans() | st.integers(0, 2**64 - 1) | st.text()))
def test_what_is_written_is_read_back(values):
    kinds = [{bool: "flag", int: "number", str: "text"}[type(value)] for value in values]
    writer = BitWriter()
    for kind, value in zip(kinds, values, strict=True):
        getattr(writer, kind)(value)
    reader = BitReader(writer.to_bytes())
    assert [getattr(reader, kind)() for kind in kinds] == values


def test_an_entry_survives_its_table_growing_and_is_refused_by_an_older_one():
    writer = BitWriter()
    assert writer.entry("c", "abc") and not writer.entry("z", "abc")
    reader = BitReader(writer.to_bytes())
    assert [reader.entry("abcd"), reader.entry("abcd")] == ["c", None]
    with pytest.raises(InputError, match="newer version"):
        BitReader(writer.to_bytes()).entry("ab")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "ends too soon"), (b"\xff" * 20, "too large"), (b"\x0f\xf8", "UTF-8")]
)
def test_bad_bits_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        BitReader(data).text()


def test_a_value_must_fit_its_width():
    with pytest.raises(ValueError, match="4 bits"):
        BitWriter().fixed(16, 4)
