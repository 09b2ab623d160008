import tomllib
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from dnd_arena.core.content import Section, merged
from dnd_arena.core.errors import ContentError
from dnd_arena.core.text import Name


class Bite(Struct, frozen=True):
    damage: Annotated[int, Meta(ge=1, le=20)]
    kind: Literal["sharp", "blunt"] = "sharp"


class Beast(Struct, frozen=True):
    name: Name
    max_hp: Annotated[int, Meta(ge=1, le=99)]
    bites: Annotated[tuple[Bite, ...], Meta(max_length=2)] = ()
    tame: bool = False
    sprite: str = ""


def beasts(text):
    root = Section("zoo.toml", tomllib.loads(text))
    section = root.sections("kind of content", ["beasts"]).get("beasts")
    found = section.entries(Beast) if section else {}
    root.raise_mistakes()
    return found


def test_keys_and_choices_match_in_any_case_and_spacing():
    text = """[Beasts." Dire  Wolf "]
    "Max HP" = " 12 "
    TAME = "True"
    bites = { damage = 3.0, kind = "Blunt " }
    sprite = " /\\\\_\\u001b \\n"
    """
    assert beasts(text) == {
        "Dire Wolf": Beast("Dire Wolf", 12, (Bite(3, "blunt"),), True, " /\\_\n")
    }


def test_every_mistake_is_named_by_file_key_and_nearest_value():
    with pytest.raises(ContentError) as caught:
        beasts("""
        [beasts.Wolf]
        max_hp = 100
        bites = [{ damage = 1 }, { damag = 2, kind = "shrap" }]
        [beasts.wolf]
        [beats.Bear]
        """)
    assert [mistake.partition("; choose")[0] for mistake in caught.value.mistakes] == [
        "zoo.toml: beats: unknown kind of content 'beats' (nearest: beasts)",
        "zoo.toml: beasts.Wolf.max_hp: it must be a whole number from 1 to 99, not '100' "
        "(nearest: 99)",
        "zoo.toml: beasts.Wolf.bites[2].damag: unknown key 'damag' (nearest: damage)",
        "zoo.toml: beasts.Wolf.bites[2].damage: it is missing",
        "zoo.toml: beasts.Wolf.bites[2].kind: unknown value 'shrap' (nearest: sharp)",
        "zoo.toml: beasts.wolf: this name is given twice",
    ]


def test_an_entry_with_a_built_in_name_takes_its_place():
    assert list(merged({"Wolf": 1, "Bear": 2}, {"Rat": 3, "wolf": 4}).items()) == [
        ("wolf", 4),
        ("Bear", 2),
        ("Rat", 3),
    ]


def test_the_limits_on_entries_and_mistakes():
    def herd(size, key):
        return "[beasts]\n" + "".join(f"Ox{n} = {{ {key} = 1 }}\n" for n in range(size))

    assert len(beasts(herd(500, "max_hp"))) == 500
    with pytest.raises(ContentError, match="beasts: it has 501 entries; the limit is 500"):
        beasts(herd(501, "max_hp"))
    with pytest.raises(ContentError) as caught:
        beasts(herd(500, "horns"))
    assert caught.value.mistakes[200:] == ["zoo.toml: checking stopped after 200 mistakes"]


def test_an_entry_outlives_small_mistakes_so_that_the_mode_can_find_its_others():
    table = tomllib.loads("Wolf = { max_hp = 100, fangs = 2 }\nBear = { max_hp = 'many' }")
    section = Section("zoo.toml", table)
    assert section.entries(Beast) == {"Wolf": Beast("Wolf", 99)} and len(section.mistakes) == 3


def test_an_entry_cannot_take_another_name_than_its_tables():
    assert beasts("beasts.Wolf = { name = 'wolf', max_hp = 1 }") == {"Wolf": Beast("Wolf", 1)}
    with pytest.raises(ContentError, match=r"beasts\.Wolf\.name: an entry's name is its table's"):
        beasts("beasts.Wolf = { name = 'Bear', max_hp = 1 }")
