import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnd_arena
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import read_fields
from dnd_arena.core.side_text import join_fields
from dnd_arena.modes import get_mode

ARENA, HEROES, TERRAIN = map(get_mode, ("arena", "heroes", "terrain"))


@pytest.mark.parametrize(
    "text",
    [
        "name=Bob level=9",
        "name=Bob;level=9;",
        "name=Bob; LEVEL = 9",
        "name=Bob,level:9",
        "name=Bob level:9",
        "name: Bob, level: 9",
        "name=Bob, level 9",
        "level=9\tname=Bob",
        "name=Bob\nlevel=9\n",
        "name=Bob&level=9",
        "name=Bob | level=9",
        "name=Bob\uff0clevel\uff1d9",
        'name="Bob" level=9',
        "\u200bname=\u201cBob\u201d, level='9'",
    ],
)
def test_every_way_of_separating_fields_gives_the_same_side(text):
    assert read_fields(ARENA, text) == {"name": "Bob", "level": "9"}


def test_and_so_the_same_fight():
    typed, clean = ("name=Bob level=9", "name=Bob,level=9")
    assert dnd_arena.fight(typed, "level=3", seed=1) == dnd_arena.fight(clean, "level=3", seed=1)


@pytest.mark.parametrize("text", ["name=Bob lvl=9", "name=Bob;lvl=9", "name=Bob lvl:9"])
def test_a_misspelt_key_is_not_taken_for_part_of_a_name(text):
    with pytest.raises(InputError, match=r"unknown field 'lvl' \(nearest: level\)"):
        read_fields(ARENA, text)


@pytest.mark.parametrize(
    ("mode", "text", "fields"),
    [
        (ARENA, "name=Ada, the diver hp=3", {"name": "Ada, the diver", "hp": "3"}),
        (ARENA, "weapon=2d8 19-20/x3 armor=+6/+2", {"weapon": "2d8 19-20/x3", "armor": "+6/+2"}),
        (ARENA, "name=Agent 47", {"name": "Agent 47"}),
        (ARENA, "name=Level 9", {"name": "Level 9"}),
        (ARENA, 'name="Bob: level 9"', {"name": "Bob: level 9"}),
        (ARENA, "name=a=b", {"name": "a=b"}),
        (ARENA, 'name="Bob level=9"', {"name": "Bob level=9"}),
        (ARENA, 'name="Ace" Jones', {"name": '"Ace" Jones'}),
        (HEROES, "wizard race=half orc", {"class": "wizard", "race": "half orc"}),
        (TERRAIN, "backstory=Her name: E=mc2 str=9", {"backstory": "Her name: E=mc2", "str": "9"}),
    ],
)
def test_values_keep_their_own_spaces_and_punctuation(mode, text, fields):
    assert read_fields(mode, text) == fields


@pytest.mark.parametrize(
    "rest", [" level 9", ",lvl 9", ",hp 30 str 12", ", 9", " 30 hp", " 1d8+5", " +5", ";attack +9"]
)
def test_a_name_swallows_no_number(rest):
    with pytest.raises(InputError, match="would be part of the name"):
        read_fields(ARENA, f"name=Bob{rest},con=12")


pieces = st.sampled_from([*',;=: "/&x9', "str", "name"])
values = st.lists(pieces, min_size=1, max_size=8).map(lambda parts: "".join(parts).strip())


@given(name=values, backstory=values)
def test_fields_that_are_printed_read_back(name, backstory):
    fields = {"name": name, "backstory": backstory, "str": "9"}
    assert read_fields(TERRAIN, join_fields(fields, TERRAIN.fields, ["backstory"])) == fields
