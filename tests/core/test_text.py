import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import (
    Role,
    Span,
    clean_name,
    join_with_and,
    line,
    percent,
    plural,
    printable,
)


@given(st.text(st.characters(categories=["Cc", "Cs", "Zl", "Zp", "Ll"])))
def test_printable_text_keeps_letters_and_drops_controls(text):
    assert printable(text) == "".join(c for c in text if unicodedata.category(c) == "Ll")


@pytest.mark.parametrize("name", ["Þorgeir", "李雷", "a/b:*", "x" * 40])
def test_names_are_kept(name):
    assert clean_name(name) == name


def test_a_name_is_tidied():
    assert clean_name(" Ada\t\x1b \u202ethe\nBold ") == "Ada the Bold"
    assert clean_name("Zoe\u0308") == "Zoë"


@pytest.mark.parametrize(("name", "cause"), [(" \x07", "empty"), ("x" * 41, "limit is 40")])
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        clean_name(name)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1e-16, "<0.1%"),
        (0.0002, "<0.1%"),
        (0.001, "0.1%"),
        (0.7746, "77.5%"),
        (0.999, "99.9%"),
        (0.99996, ">99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_wording():
    assert [plural(1, "hit"), plural(1000, "hit"), plural(0, "wolf", "wolves")] == [
        "1 hit",
        "1,000 hits",
        "0 wolves",
    ]
    assert [join_with_and(list("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_line_is_flat():
    assert line("a", [Role.BAD(1), ("b",)]) == (Span("a"), Span("1", Role.BAD), Span("b"))
