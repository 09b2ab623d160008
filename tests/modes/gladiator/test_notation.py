import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, Armor, Weapon
from dnd_arena.modes.gladiator.notation import notation_of, parse_armor, parse_weapon

DASH, MINUS, TIMES = "\u2013", "\u2212", "\u00d7"


@pytest.mark.parametrize(
    "text",
    [
        "1d8 19-20/x2",
        f"1d8 19{DASH}20/{TIMES}2",
        f"1d8\u00a019{MINUS}20 / {TIMES} 2",
        "1d8/19-20",
        "1d8/19-20/x2",
        "1d8, 19-20/x2",
        f"1d8 (19{DASH}20/{TIMES}2)",
        "(1d8/19-20)",
        "D8 19",
        "1d8 crit 19-20 *2",
        "1d8 slashing, 19-20",
        "\uff11d\uff18 19-20",
    ],
)
def test_every_printed_form_is_the_same_weapon(text):
    assert parse_weapon(text) == Weapon("1d8 weapon", 1, 8, 19, 2)


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("2d4 20/x4", Weapon("2d4 weapon", 2, 4, 20, 4)),
        (f"1d12/{TIMES}3", Weapon("1d12 weapon", 1, 12, 20, 3)),
        ("1d8+1", Weapon("1d8+1 weapon", 1, 8, 20, 2, 1)),
        (f"1d8 {MINUS} 1 18-20", Weapon("1d8-1 weapon", 1, 8, 18, 2, -1)),
        ("1d8+12d6", Weapon("1d8+12d6 weapon", 1, 8, 20, 2, 0, ((12, 6),))),
        ("1d8+2 plus d6 fire/x3", Weapon("1d8+1d6+2 weapon", 1, 8, 20, 3, 2, ((1, 6),))),
        ("Bone Saw (2d4, 18-20/x2)", Weapon("Bone Saw", 2, 4, 18, 2)),
        ("two-handed sword 2d6", Weapon("two-handed sword", 2, 6, 20, 2)),
        ("1d8 2-20", Weapon("1d8 weapon", 1, 8, 2, 2)),
        ('"Fire Brand +1": 1d8+1', Weapon("Fire Brand +1", 1, 8, 20, 2, 1)),
        ("longsword 1d8+1", Weapon("Longsword", 1, 8, 19, 2, 1)),
        ("longsword 1d8 x3", Weapon("Longsword", 1, 8, 20, 3)),
        (" bastard-SWORD ", Weapon("Bastard Sword", 1, 10, 19, 2)),
    ],
)
def test_weapons(text, weapon):
    assert parse_weapon(text) == weapon


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 d6", "not of the form"),
        ("Axe 2 d6", "not of the form"),
        ("2 claws +9 melee (1d6+5)", r"'2' and '\+9' in '2 claws \+9 melee' cannot be used"),
        ("2 x 1d6+5", "'2' in '2 x' cannot be used"),
        ("claws x2 1d6", "'x2' in"),
        ("Two claws 1d6", "'Two' in"),
        ("+1 longsword 1d8+5", r"'\+1' in"),
        ("longsword +9/+4 melee (1d8+5/19-20)", r"'\+9/\+4' in"),
        ("+4 to hit, 1d6+2", r"'\+4' in"),
        ("12 (2d6+5)", "'12' in"),
        ('2 "claws" 1d6', "'2' in"),
        ("2d6 (7)", "'7' alone"),
        ("1d8 3", "'3' alone"),
        ("1d8 2d6", "not of the form"),
        ("1d8/1d6", "not of the form"),
        ("1d8-1d4", "not of the form"),
        ("1d8+19-20", "not of the form"),
        ("1d8 17-19", "not of the form"),
        ("7", "not of the form"),
        ("1d8+101", "bonus .* -20 to 100"),
        ("+1 longsword", r"write Longsword 1d8\+1"),
        ("1d8 x7", "2 to 6"),
        ("20d6+1d4", "20 dice in all"),
        ("d2+d3+d4+d6+d8", "4 kinds of dice"),
        ("x" * 41 + " 1d6", "limit is 40"),
        ("1d6" + "+1" * 200, "too long"),
    ],
)
def test_a_doubtful_weapon_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_weapon(text)


@pytest.mark.parametrize(
    ("text", "armor"),
    [
        ("+6 / +2", Armor("+6 armor", 6, 2)),
        (f"+6/{DASH}", Armor("+6 armor", 6, None)),
        ("Dragon Hide (+7/+3)", Armor("Dragon Hide", 7, 3)),
        ("chainmail +6/+2", Armor("Chainmail", 6, 2)),
    ],
)
def test_armor(text, armor):
    assert parse_armor(text) == armor


@pytest.mark.parametrize(
    "text",
    ["chainmail +1", "5 2", "+5 +2/+1", "+1 chainmail", "+1 chainmail +5/+2", "mail +1 +5/+2"],
)
def test_doubtful_armor_is_refused(text):
    with pytest.raises(InputError, match=r"\+\d/\+2"):
        parse_armor(text)


def test_an_item_reads_back_from_its_notation_with_no_table():
    for weapon in (*WEAPONS, Weapon("Mark 2", 2, 4, 18, 4, -2, ((1, 6), (3, 4)))):
        assert parse_weapon(notation_of(weapon), {}) == weapon
    for armor in (*ARMORS, Armor("Mark 2", 9, None)):
        assert parse_armor(notation_of(armor), {}) == armor
