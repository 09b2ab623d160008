"""Attack lines and stat blocks are read rightly, or refused with the line."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from dnd_arena import InputError
from dnd_arena.modes.encounter.rules.attack_line import read_attacks
from dnd_arena.modes.encounter.rules.narration import as_read
from dnd_arena.modes.encounter.rules.stat_blocks import read_blocks, write_blocks
from dnd_arena.storage.lookup import find_matchup

BLOCKS = {p.stem: p.read_text("utf-8") for p in Path(__file__).with_name("blocks").iterdir()}
READ = {
    "brute": "Crag Brute: hp 31, AC 15, init -1 Stone maul +8 (2d6+9/x3) "
    "not counted: low-light vision, rock +1 ranged (unused)",
    "beast": "Thicket Mauler: hp 51, AC 16, init +2 claws +9/+9 (1d6+4) and bite +4 (1d10+2) "
    "not counted: improved grab, poison, scent",
    "troll": "Fen Gnasher: hp 58, AC 15, init +1, DR 2, regeneration 4 "
    "claws +8/+8 (1d6+5) and bite +3 (1d8+2) not counted: mud clod +4 (unused), "
    "what overcomes DR 2/slashing, immune disease, rend 2d6+7",
    "raider": "Ash Raider: hp 6, AC 14, init +0 Scimitar +4 (1d6+4/18-20) "
    "not counted: darkvision 60 ft, sling +1 ranged (unused)",
    "party": "Maren: hp 49, AC 20, init +1 +1 longsword +11/+6 (1d8+6/19-20) "
    "Osk: hp 55, AC 16, init +0, DR 1 flaming greataxe +10 (1d12+6/x3 plus 1d6) "
    "not counted: rage 2/day",
}


def group(side):
    return find_matchup(side, None, "encounter").sides[0]


def read(side):
    return " ".join(" ".join(as_read(group(side))).split())


def figures(side):
    """All but the words, whose letter case and order may differ."""
    return [
        (c.hp, c.ac, c.init, c.dr, c.regeneration, c.count, [astuple(a)[1:] for a in c.attacks])
        for c in group(side)
    ]


@pytest.mark.parametrize(
    ("line", "attacks", "notes"),
    [
        (
            "2 claws +9 melee (1d6+5) and bite +4 melee (1d8+2)",
            "claws +9/+9 (1d6+5); bite +4 (1d8+2)",
            [],
        ),
        ("2 x claw +4 (1d6+3) and 2x wing +1 (1d4)", "claw +4/+4 (1d6+3); wing +1/+1 (1d4)", []),
        ("+1 longsword +12/+7 melee (1d8+5/19-20)", "+1 longsword +12/+7 (1d8+5/19-20)", []),
        ("greataxe +8 melee (1d12+6/x3 plus 1d6 fire)", "greataxe +8 (1d12+6/x3 plus 1d6)", []),
        (
            "club +8 melee (2d8+7) or dart +1 ranged (1d4)",
            "club +8 (2d8+7)",
            ["dart +1 ranged (unused)"],
        ),
        ("Nip \u20131 melee (1d3\u22122/19\u201320/\u00d73)", "Nip -1 (1d3-2/19-20/x3)", []),
        ("axe +9* melee (1d8+4* plus 1d6 cold/19-20, x3).", "axe +9 (1d8+4/19-20/x3 plus 1d6)", []),
        (
            "two horns +3 (1d6), tail -2 (1), and hoof +0 (d4)",
            "horns +3/+3 (1d6); tail -2 (1); hoof +0 (1d4)",
            [],
        ),
        ("two-handed flail +3/-2 (1d10 + 2)", "two-handed flail +3/-2 (1d10+2)", []),
        ("2 +1 knives +5 each (1d4+1+1d6 acid)", "+1 knives +5/+5 (1d4+1 plus 1d6)", []),
        ("bow (+3 Str bonus) +8 ranged (1d8+3/x3)", "bow (+3 Str bonus) +8 (1d8+3/x3)", []),
        (
            "fang +5 (1d6 plus 1 fire and 1d4 Con plus 2d6 vs. elves)",
            "fang +5 (1d6 plus 1)",
            ["1d4 Con", "2d6 vs. elves"],
        ),
        (
            "bite +5 (1d6) and 4 feelers +3 melee (paralysis)",
            "bite +5 (1d6)",
            ["feelers (paralysis)"],
        ),
        ("bite +5 (1d6) and chill +3 melee (1d6 Str)", "bite +5 (1d6)", ["chill (1d6 Str)"]),
        (
            "spark +5 melee touch (2d6 electricity)",
            "spark +5 (2d6)",
            ["that spark needs only a touch"],
        ),
        ("+9 melee (1d8+1)", "attack +9 (1d8+1)", []),
    ],
)
def test_an_attack_line(line, attacks, notes):
    found, left_out = read_attacks(line)
    assert ("; ".join(map(str, found)), left_out) == (attacks, notes)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bite melee (1d8)", "cannot read the attack"),
        ("+1 sword melee (1d8)", "cannot read the attack"),
        ("bite +4 melee", "cannot read the attack"),
        ("bite +4 (1d8) claw +2 (1d4)", "cannot read the attack"),
        ("bite +4 (1d8) and claw", "cannot read the attack"),
        ("bite +4 (1d8) and", "cannot read the attack"),
        ("1d4 arms +4 (1d8)", "cannot read the attack"),
        ("claws x2 +4 (1d8)", "cannot read the attack"),
        ("2 knives +4/+4 (1d4)", "both a number and several bonuses"),
        ("+9 melee (1d6+5, 2 claws)", "put the weapon first"),
        ("bow +3 (1d10/1920)", "cannot read the critical"),
        ("axe +3 (1d12/3)", "cannot read the critical"),
        ("axe +3 (1d12/18-19)", "cannot read the critical"),
        ("nip +3 (1d42)", "minus sign"),
        ("axe +3 (1d8+1d6+2)", "cannot read the damage"),
        ("axe +3 (1d8+Str)", "cannot read the damage"),
        ("axe +3 (1d8 or 2d6)", "cannot tell"),
        ("chill +3 (1d6 Str)", "no attack that takes hit points"),
        ("21 arms +1 (1)", "from 1 to 20"),
        ("axe +1 (41d6)", "from 1 to 40"),
        ("axe +1 (1d1000)", "from 1 to 100"),
        ("axe +201 (1d6)", "to 200"),
        ("axe +1 (1d6/x7)", "from 2 to 6"),
        ("a" * 2001, "2,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_an_attack_line_is_never_guessed_at(line, cause):
    with pytest.raises(InputError, match=cause):
        read_attacks(line)


@pytest.mark.parametrize("name", READ)
def test_a_block(name):
    assert read(BLOCKS[name]) == READ[name]


@pytest.mark.parametrize("gap", ["", "\n", "\n-----\n"])
def test_blocks_of_both_layouts_in_one_text(gap):
    for names in (list(READ), list(READ)[::-1]):
        assert read(gap.join(BLOCKS[name] for name in names)) == " ".join(map(READ.get, names))


COPIES = {
    "upper case": str.upper,
    "lower case": str.lower,
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "a cell a line": lambda text: re.sub(r":[ \t]", ":\n\n", text),
    "colour codes": lambda text: re.sub(r"(?m)^.+$", "\x1b[32m\\g<0>\x1b[0m", text),
    "bars": lambda text: re.sub(r"(?m)^(.*:)\s(.*)$", r"| \1 | \2 |", text),
    "tabs for colons": lambda text: re.sub(r":[ \t]", "\t", text),
    "bold labels": lambda text: re.sub(r"(?m)^(\w[\w /]*:|hp|AC|Init|Melee)", r"**\1**", text),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("name", READ)
def test_a_block_however_it_was_copied(name, copy):
    assert figures(COPIES[copy](BLOCKS[name])) == figures(BLOCKS[name])


TOUGH = BLOCKS["beast"].replace(
    "Scent", "Scent, speed burst, damage reduction 10/cold iron, fast healing 2, regeneration 3"
)


@pytest.mark.parametrize("text", [*BLOCKS.values(), TOUGH], ids=[*BLOCKS, "tough"])
def test_a_line_may_wrap_at_any_space(text):
    expected = figures(text)
    for space in re.finditer(" ", text):
        wrapped = f"{text[: space.start()]}\n{text[space.end() :]}"
        assert figures(wrapped) == expected, wrapped


def test_regeneration_and_fast_healing_add_up():
    assert "DR 10, regeneration 5" in read(TOUGH)


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_figure_in_the_prose_is_named_and_not_used(space):
    prose = f"Feats: Cleave, Run\n\nIn moonlight it gains{space}damage reduction 5/silver.\n"
    text = read(BLOCKS["beast"] + prose)
    assert "DR" not in text and text.endswith("damage reduction 5 (outside the rows), cleave")


def test_prose_that_wraps_before_a_label_is_still_prose():
    prose = "\nIt makes its\nattacks from the water with a +2 bonus, and loves\nmelee combat.\n"
    assert read(BLOCKS["troll"] + prose) == READ["troll"]


@pytest.mark.parametrize(
    "heading", ["4 @", "@ (4)", "@ x4", "Four @", "4x @", "4 \u00d7 @", "@ x 4", "@ (x4)", "@ X4"]
)
def test_a_heading_may_give_the_count(heading):
    text = BLOCKS["troll"].replace("Fen Gnasher", heading.replace("@", "Gnashers"), 1)
    assert read(text).startswith("Gnashers x4: ")


@pytest.mark.parametrize("name", ["Two Headed Cerberus", "Three-Toed Moss", "Ten Ton Tom"])
def test_a_number_in_a_name_is_no_count(name):
    assert read(BLOCKS["troll"].replace("Fen Gnasher", name, 1)).startswith(f"{name}: ")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("brute", " (31 hp)", "", r"line 3, 'Hit Dice: 4d8\+13': write the hit points like"),
        ("brute", "(31 hp)", "(31 hp)\t8d8 (36 hp)", "line 3, .*one column at a time"),
        ("brute", "\u20131\n", "quick\n", "line 4, 'Initiative: quick'"),
        ("brute", "15 (", "15 or 17 (", "line 6, "),
        ("brute", "Armor Class", "Armor Clas", "line 1, 'CRAG BRUTE': .* no armor class"),
        ("brute", "Initiative", "Initative", "line 4, 'Initative: -1'"),
        ("brute", "Full Attack", "Ful Attack", "line 9, .*looks like an attack"),
        ("brute", "Full Attack:", "Ful Attack", "line 9, .*looks like an attack"),
        ("troll", "Cha 5", "Cha 5\n\nPup\nHitpoints 9\nMelee bite +1 (1d4)", "line 21, .*no block"),
        ("brute", "4d8+13 (31 hp)", "4", "line 3, 'Hit Dice: 4'"),
        ("troll", "hp 58", "hp 58, 51, 60", "line 7, .*several creatures"),
        ("beast", "Scent", "Scent (30 ft.", "line 14, .*never closed"),
        ("beast", "(1d10+2 plus poison)", "", "line 10, 'Full Attack: 2 claws"),
        ("beast", "Scent", "Regeneration", "line 14, .*needs a number"),
        ("troll", "hp 58", "hp 5001", "line 7, .*from 1 to 5,000"),
        ("troll", "hp 58", "hp 58/61", "line 7, "),
        ("troll", "Melee", "Mele", "line 11, .*looks like an attack"),
        (
            "party",
            "rage 2/day",
            "rage\n\nWhen raging:\nAC 14\nhp 65\nMelee axe +12 (1d12+9)",
            "no initiative",
        ),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_the_line(name, old, new, cause):
    assert old in BLOCKS[name]
    with pytest.raises(InputError, match=cause):
        group(BLOCKS[name].replace(old, new))


@given(st.data())
def test_a_damaged_text_is_refused_or_can_be_written_as_one_line(data):
    text = "\n".join(BLOCKS.values())
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.text("\n;:,()+-d1 ", max_size=2)) + text[at + 1 :]
    try:
        expected = figures({"blocks": text})
    except InputError:
        return
    assert figures({"blocks": write_blocks(read_blocks(text))}) == expected
