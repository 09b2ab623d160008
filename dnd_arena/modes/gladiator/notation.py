"""Reads weapons and armor as rule books print them, such as `Scythe 2d4 20/x4` and `+5/+2`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, fold_name, quoted, whole_number
from dnd_arena.core.text import clean_name, join_with_and
from dnd_arena.modes.gladiator import gear
from dnd_arena.modes.gladiator.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME, Armor, Weapon

_MAX_LENGTH = 200
# Books print dashes, minus signs and multiplication signs that keyboards lack.
_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00d7\u2715*", "x")
    | {"\u2044": "/"}
)
# The kind of damage makes no difference here.
_DAMAGE_KIND = re.compile(
    r" (slashing|piercing|bludgeoning|acid|cold|electricity|fire|force|lightning|necrotic|poison"
    r"|psychic|radiant|sonic|thunder|damage)\b"
)
_FIRST_DICE = re.compile(r"(?<![^\s(:,])\d*d\d", re.IGNORECASE)
_DAMAGE = re.compile(r"\d*d\d+(?: ?\+ ?\d*d\d+| ?[+-] ?\d+(?![\dd]))*")
_CRITICAL = re.compile(r"(?:crit(?:ical)?:? ?)?(?:(\d+)(?: ?- ?20)?)?(?:[ /,]*x ?(\d+))?")
# A count or a bonus, in figures or as a word. `Two-Handed Sword` has neither.
_NUMBER = re.compile(
    r"\S*\d\S*|\b(two|three|four|five|six|seven|eight|nine|ten|twice)\b(?![ -]?(hand|blad|edg))",
    re.IGNORECASE,
)
_IN_QUOTES = re.compile(r'["\u201c](.+)["\u201d]')
# No book prints a wider threat range than this as a bare number.
_LOWEST_BARE_CRITICAL = 15
_ARMOR = re.compile(r"(?:(.*?)[ :(]+)??([+-]?\d+)(?: ?/ ?([+-]?\d+|-))?\)?")


# Is told of a number that may not be used as it was meant. If it returns, reading goes on.
OnDoubt: TypeAlias = Callable[[str], None]


def refuse(problem: str) -> None:
    raise InputError(problem)


def parse_weapon(
    text: str, known: Mapping[str, Weapon] = WEAPONS_BY_NAME, on_doubt: OnDoubt = refuse
) -> Weapon:
    """A known weapon's name, or dice with an optional name before and critical after.

    A known name with other dice, as in `Longsword 1d8+1`, keeps its own critical.
    """
    text = _tidy(text)
    in_quotes = _IN_QUOTES.match(text)
    dice = _FIRST_DICE.search(text, in_quotes.end() if in_quotes else 0)
    if dice is None and not re.fullmatch(r"\W*\d[\d\W]*", text):
        return _named_weapon(text, known)
    start = dice.start() if dice else 0
    name, stats = text[:start].strip(" (:,"), _plain_signs(text[start:])
    damage = _DAMAGE.match(stats)
    critical = damage and _CRITICAL.fullmatch(stats[damage.end() :].strip(" /,;"))
    # In `2 d6` the number is meant for the dice, and is no name.
    if not damage or not critical or (re.search(r"(^| )\d+$", name) and stats[0] == "d"):
        raise InputError(f"the weapon {quoted(text)} is not of the form 2d8 19-20/x3 or 1d8+1")
    weapon = parse_damage(damage[0])
    advice = "a fighter attacks once a round, and a weapon adds only to damage, as in 1d8+1"
    name = _checked_name(name, known, advice, on_doubt)
    namesake = next((w for w in known.values() if fold_name(w.name) == fold_name(name)), None)
    if name:
        weapon = replace(weapon, name=namesake.name if namesake else clean_name(name))
    lowest, rolls = parse_critical(critical[0] or (namesake or weapon).critical, on_doubt)
    return replace(weapon, critical_from=lowest, critical_rolls=rolls)


def _checked_name(name: str, known: Iterable[str], advice: str, on_doubt: OnDoubt) -> str:
    """What stands before an item's numbers. It holds no more of them, unless it is in quotes."""
    if in_quotes := _IN_QUOTES.fullmatch(name):
        return in_quotes[1]
    numbers = [quoted(number[0]) for number in _NUMBER.finditer(name)]
    if numbers and fold_name(name) not in map(fold_name, known):
        on_doubt(
            f"{join_with_and(numbers)} in {quoted(name)} cannot be used: {advice}. "
            "A name with a number in it goes in double quotes"
        )
    return name


def _named_weapon(text: str, known: Mapping[str, Weapon]) -> Weapon:
    enchantment = re.search(r"\+\d+", text)
    if enchantment and fold_name(text) not in map(fold_name, known):
        plain = choose("weapon", text.replace(enchantment[0], ""), known)
        raise InputError(
            f"a weapon cannot add to the attack roll, as {quoted(text)} would; for the damage "
            f"alone, write {plain.name} {plain.dice_text}{enchantment[0]}"
        )
    return choose("weapon", text, known)


def has_dice(text: str) -> bool:
    return _FIRST_DICE.search(_tidy(text)) is not None


def parse_damage(text: str) -> Weapon:
    """The weapon that deals damage such as `1d8+1d6+1`, with a critical of 20/x2."""
    damage = _plain_signs(_tidy(text))
    terms = re.findall(r"([+-]?)(\d*)(?:d(\d+))?", damage.replace(" ", ""))
    bonuses = [sign + number for sign, number, sides in terms if number and not sides]
    if not _DAMAGE.fullmatch(damage) or len(bonuses) > 1:
        raise InputError(f"the damage {quoted(text)} is not of the form 2d6, 1d8+1 or 1d8+1d6")
    first, *extra = (
        (
            whole_number("a weapon's dice", count or "1", 1, gear.MAX_DICE),
            whole_number("a die's sides", sides, 1, gear.MAX_SIDES),
        )
        for _, count, sides in terms
        if sides
    )
    limits = gear.MIN_DAMAGE_BONUS, gear.MAX_DAMAGE_BONUS
    bonus = whole_number("a weapon's bonus", bonuses[0], *limits) if bonuses else 0
    try:
        weapon = Weapon("", *first, 20, 2, bonus, tuple(extra))
    except ValueError as error:
        raise InputError(f"in {quoted(text)}, {error}") from None
    return replace(weapon, name=f"{weapon.damage} weapon")


def parse_critical(text: str, on_doubt: OnDoubt = refuse) -> tuple[int, int]:
    """The lowest critical roll and the damage rolls of `19-20/x2`, `18-20` or `x3`."""
    critical = _CRITICAL.fullmatch(_plain_signs(_tidy(text)))
    if not critical:
        raise InputError(f"the critical {quoted(text)} is not of the form 19-20/x2")
    if critical[0].isdecimal() and int(critical[0]) < _LOWEST_BARE_CRITICAL:
        on_doubt(
            f"{quoted(critical[0])} alone would make every roll from there to 20 a critical; "
            "write a critical as 19-20 or x3, and a bonus as 1d8+1"
        )
    lowest, rolls = critical[1] or "20", critical[2] or "2"
    return (
        whole_number("the lowest critical roll", lowest, 1, 20),
        whole_number("a critical's damage rolls", rolls, 2, gear.MAX_CRITICAL_ROLLS),
    )


def parse_armor(
    text: str, known: Mapping[str, Armor] = ARMORS_BY_NAME, on_doubt: OnDoubt = refuse
) -> Armor:
    """A known armor's name, or a bonus with an optional name before and Max Dex after."""
    text = _tidy(text)
    names = {fold_name(name): name for name in known}
    stats = _ARMOR.fullmatch(text.translate(_SIGNS))
    if fold_name(text) in names or not (stats or re.match(r"[+-]?\d", text)):
        return choose("armor", text, known)
    if not stats or (stats[1] and not re.search(r"[^\W\d]", stats[1])):
        raise InputError(f"the armor {quoted(text)} is not of the form +5/+2 (bonus and Max Dex)")
    name, bonus_text, cap = text[: len(stats[1] or "")], stats[2], stats[3]
    if name and cap is None:
        # `Chainmail +1` means enchanted mail, and not a bonus of 1 in all.
        raise InputError(
            f"the armor {quoted(text)} needs its whole bonus and its Max Dex, as in "
            "Chainmail +6/+2, or +6/- for no cap"
        )
    bonus = whole_number("the armor's bonus", bonus_text, 0, gear.MAX_ARMOR)
    uncapped = cap in (None, "-")
    max_dex = None if uncapped else whole_number("the armor's Max Dex", cap, 0, gear.MAX_ARMOR)
    name = _checked_name(name, known, "give the whole bonus and Max Dex, as in +6/+2", on_doubt)
    name = names.get(fold_name(name), name)
    return Armor(clean_name(name) if name else f"+{bonus} armor", bonus, max_dex)


def notation_of(item: gear.Item) -> str:
    """The text that reads back as a named item, whatever is known."""
    name = f'"{item.name}"' if _NUMBER.search(item.name) or '"' in item.name else item.name
    if isinstance(item, Weapon):
        return f"{name} {item.damage} {item.critical}"
    return f"{name} {item.bonus:+}/{'-' if item.max_dex is None else f'{item.max_dex:+}'}"


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(text)} is too long for gear: the limit is {_MAX_LENGTH}")
    return text


def _plain_signs(text: str) -> str:
    text = re.sub(r"[()]", " ", text.lower().translate(_SIGNS).replace(" plus ", "+"))
    return " ".join(_DAMAGE_KIND.sub("", text).split())
