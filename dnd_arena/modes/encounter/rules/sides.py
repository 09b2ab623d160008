"""A side as a game master gives it: fields, a file, or pasted stat blocks."""

import os
import re
from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, known_fields
from dnd_arena.core.files import read_text, read_toml, shown_path, with_home_expanded
from dnd_arena.core.side_text import split_fields
from dnd_arena.core.text import clean_name, join_with_and, plural, single_line
from dnd_arena.modes.encounter.rules.attack_line import (
    read_attacks,
    split_outside_brackets,
    tidy,
)
from dnd_arena.modes.encounter.rules.creatures import (
    CREATURE_LIMIT,
    NOTE_LENGTH,
    NOTE_LIMIT,
    Creature,
    Encounter,
    Group,
    check_group,
    size_of,
)
from dnd_arena.modes.encounter.rules.figures import FIGURES, read_figure
from dnd_arena.modes.encounter.rules.narration import counted_name
from dnd_arena.modes.encounter.rules.stat_blocks import read_blocks, write_blocks

FIELDS: dict[str, Sequence[str]] = {
    **dict.fromkeys(("name", "hp", "ac", "init", "attacks", "dr", "regeneration"), ()),
    "count": [str(count) for count in range(1, CREATURE_LIMIT + 1)],
    "special": (),  # what the report names as not counted
    "blocks": (),  # stat blocks; the other fields then apply to each of them
}
PROSE_FIELDS = ("attacks", "special", "blocks")
# These stand in for a side that is left out. Goldens hold them, so they do not change.
EXAMPLES = (
    "name=Sellsword,hp=44,ac=19,init=1,attacks=longsword +9/+4 melee (1d8+5/19-20)",
    "name=Bog Lurker,hp=38,ac=15,attacks=2 claws +7 melee (1d6+3),regeneration=2",
)
_UNNAMED = ("Hero", "Foe")
_FILE_LIMIT = 1_000_000
_FIELD = r"[^\W\d]\w*+ *+="


def read_side(text: str) -> Fields | None:
    """The fields of pasted blocks, or of a file with any fields after it: `orc.txt,count=4`."""
    text = text.strip()
    if "\n" in text or "\r" in text:
        return None if re.match(_FIELD, text) else _block_fields(text)
    # os.path.isfile is used because Path.is_file raises on long text.
    name = text if os.path.isfile(text) else re.split(rf"(?:^|[,; ]){_FIELD}", text)[0]  # noqa: PTH113
    rest, path = text[len(name) :], with_home_expanded(name.rstrip(",; "))
    if not (os.path.isfile(path) or re.fullmatch(r"[^()]*(?:\.[a-zA-Z]+)|\w+", str(path))):  # noqa: PTH113
        return _block_fields(text) if ";" in text and "=" not in text else None
    held = read_text(path, _FILE_LIMIT)
    is_toml = path.suffix.lower() == ".toml" or re.match(rf"(?:\s|#.*+)*+{_FIELD}", held)
    table = read_toml(path) if is_toml else {"blocks": held}
    try:
        fields = known_fields(table.items(), FIELDS)
        from_blocks = (
            _block_fields(held if not is_toml else fields["blocks"]) if "blocks" in fields else {}
        )
    except InputError as error:
        raise InputError(f"{shown_path(path)}: {error}") from None
    fields = {name: single_line(value) for name, value in fields.items() if name != "blocks"}
    changes = known_fields(split_fields(rest, None, FIELDS, PROSE_FIELDS), FIELDS)
    return from_blocks | fields | changes


def _block_fields(text: str) -> dict[str, str]:
    """One block becomes ordinary fields. Either way, no command needs the file again."""
    blocks = read_blocks(text)
    return blocks[0] if len(blocks) == 1 else {"blocks": write_blocks(blocks)}


def parse_side(fields: Fields) -> Group:
    blocks = read_blocks(fields["blocks"]) if "blocks" in fields else [{}]
    group = tuple(_parse_creature({**block, **fields}) for block in blocks)
    check_group(group)
    return group


def _parse_creature(fields: Fields) -> Creature:
    if missing := [name for name in ("hp", "ac", "attacks") if name not in fields]:
        raise InputError(
            f"{join_with_and(missing)} must be given, as in "
            'hp=44,ac=19,attacks="longsword +9 melee (1d8+5)"; or name a file of stat blocks'
        )
    attacks, notes = read_attacks(fields["attacks"])
    dr, _, overcome_by = tidy(fields.get("dr", "0")).partition("/")
    if overcome_by.strip("- "):
        notes.append(f"what overcomes DR {dr}/{overcome_by}")
    given = {"init": "0", **fields, "dr": dr}
    figures = {name: read_figure(name, given[name]) for name in FIGURES if name in given}
    notes = split_outside_brackets(tidy(fields.get("special", "")), "[,;]") + notes
    notes = list(dict.fromkeys(note[:NOTE_LENGTH] for note in notes))
    if len(notes) > NOTE_LIMIT:
        raise InputError(f"{len(notes)} special abilities are over the limit of {NOTE_LIMIT}")
    name = clean_name(fields["name"]) if "name" in fields else ""
    return Creature(name, attacks=attacks, not_counted=tuple(notes), **figures)


def encounter_of(a: Group | None, b: Group | None, variant: str) -> Encounter:
    """The two sides' fight, with a name for each creature that has none."""
    first, second = (
        tuple(
            replace(creature, name=creature.name or unnamed)
            for creature in group or parse_side(dict(split_fields(example)))
        )
        for group, example, unnamed in zip((a, b), EXAMPLES, _UNNAMED, strict=True)
    )
    return Encounter(variant, (first, second))


def heading(group: Group) -> str:
    if len(group) > 4 or not all(creature.name for creature in group):
        return plural(size_of(group), "creature")
    return join_with_and([*map(counted_name, group)])
