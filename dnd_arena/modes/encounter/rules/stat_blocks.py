"""Finds the fields of each creature in stat blocks that were pasted from a book or a web page.

The text is cut into lines, each of which may start with a label. A repeated label starts the next
block. Within a block, a line with no label either goes on with the row above it or is passed over.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.modes.encounter.rules.attack_line import (
    COUNT_WORDS,
    LINE_LIMIT,
    in_figures,
    read_attacks,
    split_outside_brackets,
    tidy,
)
from dnd_arena.modes.encounter.rules.creatures import CREATURE_LIMIT
from dnd_arena.modes.encounter.rules.figures import FIGURES, read_figure

T = TypeVar("T")

TEXT_LIMIT = 200_000

# For each kind of row: its labels, and what must come next if the label has no colon.
_NEVER, _NUMBER = "(?!)", r" ?[+-]?\d"
_LABELS = {
    "name": ("name", _NEVER),
    "count": ("count", _NEVER),
    "hp": ("hit dice|hit points|hp", r" ?\d|$"),
    "init": ("initiative|init", _NUMBER + "|$"),
    "ac": ("armou?r class|ac", r" ?\d|$"),
    "full attack": ("full attack|full atk|attacks", r" .*[+-]\d|$"),
    "melee": ("melee", r"(?! touch ?\()(?: [^(]|$)"),
    "options": ("atk options|attack options|special atk|special actions", r"\b"),
    "attack": ("attack|atk", r" .*[+-]\d|$"),
    "ranged": ("ranged", r"(?! touch ?\()(?: [^(]|$)"),
    "special": ("special attacks?|special qualit(?:y|ies)|defensive abilities|s[aq]", r"\b"),
    "trait": ("dr|damage reduction|regeneration|fast healing|sr|miss chance", r" ?\d"),
    "defence": ("immune|resist|weakness(?:es)?|vulnerable|aura", " "),
    "spells": (r"(?:\w+ )?spells (?:known|prepared)|spell-like abilities", r" \(cl"),
    "not counted": ("not counted", _NEVER),
    "heading": ("size/type|size and type|cr|challenge rating|xp", r" \d"),
    "other": (
        "speed|spd|space|reach|fort|base atk|base attack|grp|abilities|feats|skills|senses|"
        "languages|possessions|combat gear|saves|hd|str|al|sv",
        r"(?-i: [A-Z])| [+-]?\d|/",
    ),
}
_LABEL = re.compile(
    "|".join(rf"((?:{names})(?: ?:|(?={then})))" for names, then in _LABELS.values())
    + r"|([a-z][a-z/' -]{1,30}(?:\((?:ex|su|sp)\))?:)",
    re.IGNORECASE,
)
_KINDS = (*_LABELS, "other")
_ATTACK_ROWS = ("full attack", "melee", "attack", "ranged")  # the first that a block has is used
_ONCE = ("name", "hp", "init", "ac")
_UNFINISHED = re.compile(r"(?i)(?:[,+/]|\w-|\b(?:and|or|plus))$")
_WRAPPED_LABEL = re.compile(r"(?im)^(hit|armou?r|full|special) *\n(?=dice|class|attack|qualit)")
_AN_ATTACK = re.compile(r"(?i)[+-]\d+ (?:melee|ranged) ?\(|^mel\D*\d.*\(\d+d\d")
_TYPE_LINE = re.compile(
    r"(?i)(?:^|\b(?:[lnc][gne]|n|\w+ \(\w+\)) )"
    r"(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)(?:-size)? "
    r"(?:aberration|animal|construct|dragon|elemental|fey|giant|humanoid|magical|monstrous|ooze|"
    r"outsider|plant|undead|vermin)\b"
)
# A number that is a word counts only before a plural: `Two Headed Troll` is one creature.
_GROUP_SIZE = re.compile(
    rf"(?i)^(\d+)(?: ?x)? (?=\D)|^({'|'.join(COUNT_WORDS)}) (?!\w+ed\b)(?=.*(?:s|men|folk)\b)"
    r"| \((?:x ?)?(\d+)\)$| x ?(\d+)$"
)
# The feats that would change a fight, and are not in the printed figures.
_FEAT = re.compile(r"\b(?:(?:Great )?Cleave|Power Attack|Combat Expertise|Dodge|Diehard)\b")
_TRAIT = re.compile(
    r"(?i)\b(?:(?P<dr>dr|damage reduction)|regeneration|fast healing)\b:? ?(?P<amount>\d+)?"
)


@dataclass
class _Line:
    number: int
    whole: str
    kind: str  # empty if it has no label
    value: str
    after_gap: bool

    def read(self, reader: Callable[[str], T]) -> T:
        """What `reader` makes of the value. Its refusal is given this line's number and text."""
        try:
            return reader(self.value)
        except InputError as error:
            raise self.refusal(str(error)) from None

    def refusal(self, problem: str) -> InputError:
        return InputError(f"line {self.number}, {quoted(self.whole)}: {problem}")


def read_blocks(text: str) -> list[dict[str, str]]:
    """The fields of each block in the text."""
    if len(text) > TEXT_LIMIT:
        raise InputError(f"stat blocks are over the limit of {TEXT_LIMIT:,} characters")
    lines = list(_lines(text))
    starts, seen = list[int](), set(_ONCE)
    for place, line in enumerate(lines):
        if line.kind in _ONCE:
            if line.kind in seen or line.kind == "name":
                starts.append(place)
                seen.clear()
            seen.add(line.kind)
    if not starts:
        raise InputError("there is no stat block here: no line gives Hit Dice, hp, AC or Init")
    if len(starts) > CREATURE_LIMIT:
        raise InputError(f"{len(starts)} blocks are over the limit of {CREATURE_LIMIT} a side")
    tops = [_top_of_block(lines, start) for start in starts]
    blocks = [lines[top:end] for top, end in pairwise([*tops, len(lines)])]
    # Among whole blocks, one with no initiative is a fragment, such as a barbarian's rage.
    needs_init = any(line.kind == "init" for line in lines)
    return [_read_block(block, needs_init) for block in blocks]


def write_blocks(blocks: list[dict[str, str]]) -> str:
    """One line that `read_blocks` reads as these fields, so that a command can hold them."""
    labels = {"dr": "DR", "special": "not counted"}
    return "; ".join(
        f"{labels.get(name, name)}: {value}"
        for block in blocks
        for name, value in ({"name": ""} | block).items()
    )


def _lines(text: str) -> Iterator[_Line]:
    """Splits pasted text into tidy lines, one for each label, and tells what kind each is."""
    after_gap, before = True, ""
    text = _WRAPPED_LABEL.sub(r"\n\1 ", "\n".join(text.splitlines()))
    for number, raw in enumerate(text.split("\n"), 1):
        # Tables come with bars or tabs between their cells, and headings with marks of their own.
        whole = tidy(raw.replace("|", " ")).lstrip("#>_ ").rstrip("_ ")
        if not whole or re.fullmatch(r"[-=: ]{3,}", whole):
            after_gap = True
            continue
        pieces: list[list[str]] = []
        for part in split_outside_brackets(whole, ";"):
            if not pieces or _LABEL.match(part):
                pieces.append([])
            pieces[-1].append(part)
        for parts in pieces:
            piece = "; ".join(parts)[: 2 * LINE_LIMIT]  # a row this long is refused later
            # After `bite +4`, a lone `melee` is the rest of that attack.
            wrapped = piece in ("melee", "ranged") and re.search(r" [+-]\d+$", before)
            label = None if wrapped else _LABEL.match(piece)
            kind = _KINDS[label.lastindex - 1] if label and label.lastindex else ""
            keeps_label = label is None or kind in ("trait", "defence", "spells")
            value = piece[0 if keeps_label or label is None else label.end() :].strip()
            yield _Line(number, piece, kind, value, after_gap)
            after_gap, before = False, piece


def _top_of_block(lines: list[_Line], start: int) -> int:
    """The place of the name that stands above a block's first row, or that row's if it has none."""
    top = start
    while top and lines[start].kind != "name" and lines[top - 1].kind in ("", "heading"):
        top -= 1
    above = [
        place
        for place in range(max(top, start - 8), start)
        if not lines[place].kind
        and not (place and _goes_on(lines[place - 1], lines[place], surely=True))
    ]
    rated = [place for place in above if re.search(r"(?i) \(?CR \d", lines[place].whole)]
    names = [
        place
        for place in above
        if not _TYPE_LINE.search(text := lines[place].whole)
        and not text.endswith(".")
        and len(text) <= 2 * NAME_LIMIT
    ]
    openers = [place for place in names if lines[place].after_gap]
    return (rated or openers or names or [start])[-1]


def _goes_on(row: _Line, line: _Line, surely: bool = False) -> bool:
    """Whether a line with no label is the rest of the row above it."""
    if (row.kind and not row.value) or row.value.count("(") > row.value.count(")"):
        return True
    if _UNFINISHED.search(row.value[-6:]) or re.match(r"(?i)(?:and|or|plus)\b|[,(+]", line.value):
        return True
    if row.kind in _ATTACK_ROWS and "attack" not in line.value[:14].lower():
        open_ended = not row.value.endswith((")", ").", "-"))
        return bool(re.search(r"[+-]\d|\(\d*d\d", line.value)) or (open_ended and not surely)
    if line.after_gap or row.kind in ("", *_ATTACK_ROWS):
        return False
    if re.match(r"\d+(?:/|,|$)|hp\b|\d+ hp", line.value):
        return True
    return line.value[0].islower() or (
        row.kind == "special" and not surely and not line.value.isupper()
    )


def _rows(block: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """A block's rows with their wrapped lines joined, and the lines that belong to none."""
    rows, loose = list[_Line](), list[_Line]()
    row, past_attacks = None, False
    for line in block:
        # Below the attacks, prose may happen to wrap just before a word that is also a label.
        mid_sentence = row is None and line.whole[0].islower() and ":" not in line.whole
        stray_trait = line.kind == "trait" and (row is None or row.kind == "other")
        if past_attacks and line.kind not in _ONCE and (mid_sentence or stray_trait):
            line.kind = ""
        if row is None and line.kind in _ATTACK_ROWS and any(r.kind == line.kind for r in rows):
            raise line.refusal("these attacks belong to no block; is a line with hp or AC missing?")
        past_attacks |= line.kind in _ATTACK_ROWS
        if line.kind:
            rows.append(row := line)
        elif row and row.kind not in ("other", "heading", "name") and _goes_on(row, line):
            gap = "" if re.search(r"\w-$", row.value) else " "
            row.value, row.whole = (
                (row.value + gap + line.value).strip(),
                row.whole + gap + line.whole,
            )
        else:
            loose.append(line)
            row = None
        if row and row.kind != "other" and len(row.value) > LINE_LIMIT:
            raise row.refusal(f"it is over the limit of {LINE_LIMIT:,} characters")
    return rows, loose


def _read_block(block: list[_Line], needs_init: bool) -> dict[str, str]:
    """Returns the fields of one stat block, with notes on what the fight will not count."""
    rows, loose = _rows(block)
    for line in rows:
        if line.kind != "other" and split_outside_brackets(f"{line.value};.", ";")[-1] != ".":
            raise line.refusal("a parenthesis is never closed")
    first = {row.kind: row for row in reversed(rows)}
    fields = _name_and_count(block[0]) if block[0].kind in ("", "name") else {}
    for kind in ("hp", "ac", "init", "count"):
        if row := first.get(kind):
            fields[kind] = str(row.read(partial(_figure, row)))
        elif kind in ("hp", "ac") or (kind == "init" and needs_init):
            raise block[0].refusal(f"the block that starts here gives no {FIGURES[kind].title}")

    attack_rows = [row for row in rows if row.kind in _ATTACK_ROWS and row.value.strip("- ")]
    if not attack_rows:
        raise block[0].refusal("the block that starts here has no Full Attack, Melee or Ranged")
    used = min(attack_rows, key=lambda row: _ATTACK_ROWS.index(row.kind))
    used.read(read_attacks)
    fields["attacks"] = used.value
    unread = [*loose, *(row for row in rows if row.kind == "other")]
    for line in unread:
        if "init" not in fields and re.match(r"(?i)init\w*\W+\d", line.whole):
            raise line.refusal("write the initiative like Init +1")
        if used.kind != "full attack" and _AN_ATTACK.search(line.whole):
            raise line.refusal(
                "this looks like an attack, but is not in a Full Attack or Melee row"
            )

    notes = [
        re.split(r" ?[(;,]", row.value)[0] + " (unused)"
        for row in attack_rows
        if row is not used and row.kind in ("melee", "ranged") and re.match(r"[\w+]", row.value)
    ]
    traits = _traits(rows, notes)
    # A figure that stands in the prose may hold only at times, so it is named and not used.
    prose = " ".join(line.whole for line in unread)
    for found in _TRAIT.finditer(prose):
        if found["amount"] and ("dr" if found["dr"] else "regeneration") not in traits:
            notes.append(f"{found[0]} (outside the rows)")
    notes += [feat.lower() for feat in _FEAT.findall(prose)]
    return fields | traits | ({"special": ", ".join(dict.fromkeys(notes))} if notes else {})


def _name_and_count(line: _Line) -> dict[str, str]:
    """Adventures head a group `4 Raiders CR 1` or `Raiders (4)`."""
    name = re.sub(r"(?i) \(?CR \d.*|, \d+\w\w-level.*|:$", "", line.value).replace(";", ",")
    fields = {}
    if not line.kind and (found := _GROUP_SIZE.search(name)):
        count = in_figures(found[found.lastindex or 0])
        fields["count"] = str(line.read(lambda _: read_figure("count", count)))
        name = name.replace(found[0], "", 1)
    name = re.sub(r" ?\([^)]*$", "", name[:NAME_LIMIT]).strip(", ")
    return ({"name": name.title() if name.isupper() else name} if name else {}) | fields


def _figure(row: _Line, text: str) -> int:
    """The number that a row of hit points, armor class, initiative or count gives."""
    kind, bare = row.kind, re.sub(r"\([^()]*\)", "", text)
    if kind == "hp" and (totals := re.findall(r"(?i)\( ?(\d[\d,]*) ?hp ?\)", text)):
        several, number = len(totals) > 1, totals[0]
    else:
        found = re.match(r"([+-]? ?\d+(?:,\d{3})?)(?=$|[,;(]|\.(?!\d)| (?!d\d|or |to |-))", text)
        if found is None or row.whole.lower().startswith("hit dice"):
            raise InputError(f"write the {FIGURES[kind].title} like {FIGURES[kind].example}")
        several, number = (
            bool(re.match(r"(?i),? +[+-]?\d++(?! ?[a-z])", bare[found.end() :])),
            found[1],
        )
    if several:
        raise InputError("this row has several creatures' figures; paste one column at a time")
    return read_figure(kind, number)


def _traits(rows: list[_Line], notes: list[str]) -> dict[str, str]:
    """The fields `dr` and `regeneration`. Every other special ability is added to `notes`."""
    reductions, healing = [], dict[str, int]()
    for row in rows:
        items = split_outside_brackets(row.value.rstrip("."), "[,;]")
        if row.kind == "not counted":
            notes += items
        elif row.kind == "spells":
            notes.append(re.split(" ?[(:]", row.value)[0].lower())
        elif row.kind in ("special", "options", "trait", "defence", "hp"):
            if row.kind == "hp":
                items = [item for item in items if _TRAIT.search(item) or item[0].isalpha()]
            for item in filter(lambda item: item.strip("- ").lower() not in ("", "none"), items):
                traits = list(_TRAIT.finditer(item))
                for found in traits:
                    if not found["amount"]:
                        raise row.refusal(f"{quoted(item)} needs a number")
                    if found["dr"]:
                        reductions.append(int(found["amount"][:9]))
                    else:
                        healing[found[0][0].lower()] = int(found["amount"][:9])
                if _TRAIT.sub("", item).removeprefix("and").strip("/- "):
                    words = re.sub(r"\b[A-Z](?=[a-z])", lambda capital: capital[0].lower(), item)
                    notes.append(f"what overcomes {words}" if traits else words)
    # Damage reductions do not stack, but regeneration and fast healing do.
    figures = {"dr": max(reductions, default=0), "regeneration": sum(healing.values())}
    return {name: str(figure) for name, figure in figures.items() if figure}
