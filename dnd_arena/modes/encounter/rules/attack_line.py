"""Reads an attack line, such as `2 claws +9 melee (1d6+5) and bite +4 melee (1d8+2)`."""

import re
import unicodedata

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted, whole_number
from dnd_arena.core.text import INVISIBLE, NAME_LIMIT, single_line
from dnd_arena.modes.encounter.rules.creatures import (
    ATTACK_LIMIT,
    BONUS_LIMIT,
    DICE_LIMIT,
    EXTRA_LIMIT,
    MULTIPLIER_LIMIT,
    SIDES_LIMIT,
    Attack,
    Roll,
)

LINE_LIMIT = 2000

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"\u00d7": "x", "\u2019": "'"}
    | dict.fromkeys("*\u2020\u2021\u00b9\u00b2\u00b3", "")  # bold type and footnotes
)
COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ATTACK = re.compile(
    rf"""(?ix) (?:(?P<count> \d+ | {"|".join(COUNT_WORDS)} ) (?:\s?x)? \s (?!bladed|handed) )?
    (?P<name> (?:\+\d+(?:/\+\d+)?\s)?                # an enhancement, which is in the figures
        (?: [^\d()+] | (?>\([^()]*str[^()]*\)) )*? ) # a bow may give its (+4 Str bonus)
    (?P<bonuses> [+-]\s?\d+ (?:\s?/\s?[+-]\s?\d+)* )
    (?P<manner> (?:\s (?:each|melee|ranged|incorporeal|touch) )* )
    \s? \( (?P<damage> .+ ) \)"""
)
_ROLL = re.compile(
    r"""(?ix) (?: (?P<count>\d*) d (?P<sides>\d+) (?: \s?(?P<bonus>[+-]\s?\d+) )? | (?P<flat>\d+) )
    (?P<kind> \s [^\W\d].* | \s\(.* )?"""
)
_CRITICAL = re.compile(
    r"""(?ix) (?: \s?[/,;]\s? | \s(?=x\d|\d+\s?-\s?20) ) (?:crit(?:ical)?\s)?
    (?: (?P<threat>\d+) \s?-\s?20 | 20 | x\s?(?P<times>\d+) ) (?: \s?[/,]?\s?x\s?(?P<also>\d+) )?
    (?=$|[\s,;+])"""
)
_HIT_POINT_KINDS = re.compile(
    r"(?i)(?:\s(?:fire|cold|acid|electricity|electrical|sonic|force|negative|positive|energy|"
    r"slashing|piercing|bludgeoning|nonlethal|points|of|damage))*"
)
_ABILITY = re.compile(r"(?i)\b(?:str|dex|con|int|wis|cha|drain|levels?\b)")


def tidy(text: str) -> str:
    """The text on one line, with the books' dashes and multiplication signs as they are typed."""
    plain = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    return single_line(re.sub(rf"\x1b\[[0-9;]*m|[{INVISIBLE}]", "", plain))


def in_figures(count: str) -> str:
    """A count that may be a word, such as `Three`, as `3`."""
    return str(COUNT_WORDS.index(count.lower()) + 1) if count.lower() in COUNT_WORDS else count


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split at each match of the pattern `separator` that no parenthesis encloses."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[()]|{separator}", text, re.IGNORECASE):
        if found[0] in ("(", ")"):
            depth = depth + 1 if found[0] == "(" else max(depth - 1, 0)
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part for each in (*parts, text[start:]) if (part := each.strip())]


def read_attacks(text: str) -> tuple[tuple[Attack, ...], list[str]]:
    """The attacks of the line's first choice, and all else in it that the rules leave out."""
    if len(text) > LINE_LIMIT:
        raise InputError(f"the attack line is over the limit of {LINE_LIMIT:,} characters")
    text = tidy(text).rstrip(". ")
    first, *others = split_outside_brackets(text, r"(?<![\w-])or\b") or [""]
    attacks, notes = [], list[str]()
    for part in split_outside_brackets(first, r"[,;]|(?<=\))(?: ?(?=and\b|plus\b|&)|\+)"):
        if rider := re.fullmatch(r"(?i)plus (\D+)", part):
            notes.append(rider[1])
        elif attack := _read_attack(re.sub(r"(?i)^(?:and|plus|&) ", "", part), notes):
            attacks.append(attack)
    if not attacks:
        raise InputError(
            f"{quoted(first)} has no attack that takes hit points; write one like "
            "longsword +9/+4 melee (1d8+5/19-20)"
        )
    unused = (re.sub(r"(?i)^melee |\s?\([^()]*\)|[,;]$", "", other) for other in others)
    return tuple(attacks), [*notes, *(f"{choice} (unused)" for choice in unused)]


def _read_attack(text: str, notes: list[str]) -> Attack | None:
    """One weapon, or None if it takes no hit points. What it leaves out is added to `notes`."""
    found = _ATTACK.fullmatch(text)
    # Unbalanced damage has run on into another attack, which had no `and` before it.
    if found is None or not _balanced(found["damage"]):
        raise InputError(
            f"cannot read the attack {quoted(text)}; write it like 2 claws +9 melee (1d6+5)"
        )
    name = found["name"].strip()[:NAME_LIMIT].strip() or "attack"
    bonuses = [_bonus("an attack bonus", bonus) for bonus in found["bonuses"].split("/")]
    number = in_figures(found["count"] or "1")
    count = whole_number("the number of attacks", number, 1, ATTACK_LIMIT)
    if count > 1 and len(bonuses) > 1:
        raise InputError(f"{quoted(text)} has both a number and several bonuses; keep one of them")

    damage, threat, multiplier = _without_critical(found["damage"].strip())
    main, *riders = split_outside_brackets(
        damage, r"\b(?:plus|and)\b|[,;]|\+(?=\s?\d*d\d+ [a-z])"
    ) or [""]
    roll = _hit_point_roll(main)
    if roll is None:
        if _ROLL.fullmatch(main) and not _ABILITY.search(main):
            raise InputError(f"cannot tell whether {quoted(main)} takes hit points")
        notes.append(f"{name} ({damage})")
        return None
    if not found["name"].strip() and any(re.match(r"\d+ ", rider) for rider in riders):
        raise InputError(f"in {quoted(text)}, put the weapon first: 2 claws +9 melee (1d6+5)")
    extra = []
    for rider in riders:
        if more := _hit_point_roll(rider):
            extra.append(more)
        else:
            notes.append(rider)
    if len(extra) > EXTRA_LIMIT:
        raise InputError(f"{quoted(text)} is over the limit of {EXTRA_LIMIT} kinds of extra damage")
    if "touch" in found["manner"].lower():
        notes.append(f"that {name} needs only a touch")
    return Attack(name, tuple(bonuses * count), roll, threat, multiplier, tuple(extra))


def _balanced(text: str) -> bool:
    return re.search(r"[()]", re.sub(r"\([^()]*\)", "", text)) is None


def _without_critical(damage: str) -> tuple[str, int, int]:
    """The damage less its `/19-20/x3`, with the lowest threat and the multiplier."""
    found = _CRITICAL.search(damage)
    if found is None:
        rest, threat, multiplier = damage, 20, 2
    else:
        rest = damage[: found.start()] + damage[found.end() :]
        threat = whole_number("the start of a threat range", found["threat"] or "20", 2, 20)
        times = found["times"] or found["also"] or "2"
        multiplier = whole_number("a critical's multiplier", times, 2, MULTIPLIER_LIMIT)
    if _CRITICAL.search(rest) or re.search(r"/\s?x?\d|[,;]\s?\d+\s?(?:-|$)", rest, re.IGNORECASE):
        raise InputError(f"cannot read the critical in {quoted(damage)}; write it like /19-20/x3")
    return rest, threat, multiplier


def _hit_point_roll(text: str) -> Roll | None:
    """The roll, if it always takes hit points. `poison` and `1d4 Con` do not."""
    found = _ROLL.fullmatch(text)
    if found is None:
        if re.match(r"(?i)[+-]?\s?d?\d", text):
            raise InputError(f"cannot read the damage {quoted(text)}; write it like 1d8+5 plus 1d6")
        return None
    if not _HIT_POINT_KINDS.fullmatch(found["kind"] or ""):
        return None
    if found["flat"]:
        return Roll(0, 1, _bonus("damage", found["flat"]))
    count = whole_number("the number of dice", found["count"] or "1", 1, DICE_LIMIT)
    sides = whole_number("a die's sides", found["sides"], 1, SIDES_LIMIT)
    if 20 < sides < 100:  # some pages lose their dashes, so that 1d4-2 comes as 1d42
        raise InputError(f"{quoted(text)} has no such die; was a minus sign lost?")
    return Roll(count, sides, _bonus("a damage bonus", found["bonus"] or "0"))


def _bonus(what: str, text: str) -> int:
    return whole_number(what, text.replace(" ", ""), -BONUS_LIMIT, BONUS_LIMIT)
