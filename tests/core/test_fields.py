import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, known_fields, quoted, whole_number
from dnd_arena.core.side_text import split_fields


@pytest.mark.parametrize("text", ["Half-Plate", "half plate", "HALF_PLATE", " halfplate\t"])
def test_names_ignore_case_spaces_hyphens_and_underscores(text):
    assert choose("armor", text, {"Full Plate": 8, "Half-Plate": 7}) == 7


def test_an_accent_matches_whether_it_is_composed_or_not():
    assert choose("unit", "e\u0301lite", {"Élite": 1}) == 1


def test_an_unknown_name_gets_the_nearest_and_the_choices():
    with pytest.raises(InputError) as refused:
        choose("weapon", "dager", {"Mace": 1, "Dagger": 2})
    assert str(refused.value) == (
        "unknown weapon 'dager' (nearest: Dagger); choose from Mace, Dagger"
    )


@pytest.mark.parametrize(("text", "number"), [("1", 1), (" +07 ", 7), ("1,000", 1000)])
def test_whole_numbers(text, number):
    assert whole_number("hp", text, 1, 1000) == number


@pytest.mark.parametrize("text", ["", "1.5", "1,5", "1,00", "0,100", "ten", "٤", "9" * 5000])
def test_what_is_no_whole_number(text):
    with pytest.raises(InputError, match="hp must be a whole number from 1 to 1,000"):
        whole_number("hp", text, 1, 1000)


@pytest.mark.parametrize(("text", "nearest"), [("0", "1"), ("-3", "1"), ("1001", "1,000")])
def test_a_number_out_of_range_gets_the_nearest(text, nearest):
    with pytest.raises(InputError, match=rf"\(nearest: {nearest}\)"):
        whole_number("hp", text, 1, 1000)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("", {}),
        (" NAME = Ada , hp=3, ", {"name": "Ada", "hp": "3"}),
        ("name=Ada, the diver,hp=3", {"name": "Ada, the diver", "hp": "3"}),
        ("name=Ada,,hp=3", {"name": "Ada", "hp": "3"}),
        ("Ada, Bo,hp=3", {"name": "Ada, Bo", "hp": "3"}),
    ],
)
def test_typed_fields(text, fields):
    assert known_fields(split_fields(text, "name"), ["name", "hp"]) == fields


def test_python_values_read_as_typed_ones():
    pairs = {"team": ("A", "B"), "hp": 3.0, "name": None}.items()
    assert known_fields(pairs, ["team", "hp", "name"]) == {"team": "A+B", "hp": "3"}


def test_toml_values_read_as_typed_ones():
    pairs = {"team": ["A", " B"], "HP": 3}.items()
    assert known_fields(pairs, ["team", "hp"]) == {"team": "A+B", "hp": "3"}


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([("hp", 1), ("H-P", 2)], "given twice"),
        ([("hp", {"a": 1})], "must be text"),
        ([("hp", True)], "must be text"),
        ([("hpp", 1)], "nearest: hp"),
        ([(7, 1)], "unknown field '7'"),
        ([("hp", 16**5000)], "too many digits"),
    ],
)
def test_bad_fields(pairs, cause):
    with pytest.raises(InputError, match=cause):
        known_fields(pairs, ["name", "hp"])


def test_quoted_text_is_short_and_safe():
    assert quoted("\x1b[2J" + "x" * 99) == "'[2J" + "x" * 54 + "...'"


ARENA_FIELDS = ["name", "level", "str", "dex", "con", "hp", "weapon", "armor", "ac"]


@pytest.mark.parametrize("key", ["attack", "regeneration", "count", "damage", "accuracy", "x", ""])
def test_nothing_is_suggested_for_a_name_that_is_near_none(key):
    with pytest.raises(InputError, match=f"^unknown field '{key}'; choose from name, level"):
        known_fields([(key, 1)], ARENA_FIELDS)


@pytest.mark.parametrize(
    ("key", "meant"), [("lvl", "level"), ("dexterity", "dex"), ("weap", "weapon"), ("dx", "dex")]
)
def test_a_name_misspelt_shortened_or_spelt_out_is_suggested(key, meant):
    with pytest.raises(InputError, match=rf"\(nearest: {meant}\)"):
        known_fields([(key, 1)], ARENA_FIELDS)
