"""The one loader of content files: TOML tables, read into structs with every mistake named."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import inspect

from dnd_arena.core.errors import ContentError, InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted, whole_number
from dnd_arena.core.files import read_toml, shown_path
from dnd_arena.core.text import clean_name, printable, single_line

T = TypeVar("T")

ENTRY_LIMIT = 500  # of one kind, in one file
MISTAKE_LIMIT = 200  # a file with more is not content at all, and naming each takes time

_ANY_NUMBER = 10**9
_INVALID = object()  # stands for a value whose mistake has been noted


class Section:
    """One table of a content file. Mistakes are noted rather than raised, so that all are found.

    An unknown key is skipped and a number out of range becomes the nearest in range, so that the
    mode can still check the rest of that entry. What was read is of no other use after a mistake.

    Keys, names and choices match in any letter case and spacing.
    """

    def __init__(
        self,
        source: str,
        table: Mapping[str, Any],
        key: str = "",
        mistakes: list[str] | None = None,
        flaws: list[str] | None = None,
    ) -> None:
        self.source, self.table, self.key = source, table, key
        self.mistakes = [] if mistakes is None else mistakes
        self.flaws = [] if flaws is None else flaws

    @classmethod
    def of_file(cls, path: Path) -> "Section":
        return cls(shown_path(path), read_toml(path))

    def note(self, key: str, problem: object) -> None:
        """Notes a mistake at `key`, which is a dotted path below this table."""
        self.mistakes.append(f"{self.source}: {printable(_dotted(self.key, key))}: {problem}")
        if len(self.mistakes) >= MISTAKE_LIMIT:
            stopped = f"{self.source}: checking stopped after {MISTAKE_LIMIT} mistakes"
            raise ContentError([*self.mistakes, stopped])

    def note_flaw(self, key: str, problem: object) -> None:
        """Notes a mistake that fails `content --check`, but does not keep the file from opening."""
        if len(self.flaws) < MISTAKE_LIMIT:
            self.flaws.append(f"{self.source}: {printable(_dotted(self.key, key))}: {problem}")

    @contextmanager
    def checking(self, key: str) -> Iterator[None]:
        """Notes an InputError as a mistake at `key`, and goes on after the block."""
        try:
            yield
        except ContentError:
            raise
        except InputError as error:
            self.note(key, error)

    def raise_mistakes(self) -> None:
        if self.mistakes:
            raise ContentError(self.mistakes)

    def sections(self, what: str, names: Sequence[str]) -> dict[str, "Section"]:
        """The tables in this one, by the name that each matches. Any other key is a mistake."""
        found = {}
        for name, value in self._known(self.table, what, names, "").items():
            if isinstance(value, dict):
                key = _dotted(self.key, name)
                found[name] = Section(self.source, value, key, self.mistakes, self.flaws)
            else:
                self.note(name, f"it must be a table, as in [{_dotted(self.key, name)}]")
        return found

    def read(self, kind: type[T]) -> T | None:
        """Returns this table as a struct, or None if it has too many mistakes to make one."""
        value = self._convert(self.table, inspect.type_info(kind), "")
        return None if value is _INVALID else value

    def entries(self, kind: type[T]) -> dict[str, T]:
        """Each table in this one as a struct, whose `name` field is the table's key."""
        info, found = inspect.type_info(kind), dict[str, T]()
        if len(self.table) > ENTRY_LIMIT:
            self.note("", f"it has {len(self.table):,} entries; the limit is {ENTRY_LIMIT}")
            return found
        seen = set()
        for key, table in self.table.items():
            with self.checking(key):
                name = clean_name(key)
                if fold_name(name) in seen:
                    raise InputError("this name is given twice")
                seen.add(fold_name(name))
                if not isinstance(table, dict):
                    raise InputError(f"it must be a table, as in [{_dotted(self.key, name)}]")
                if fold_name(str(table.get("name", name))) != fold_name(name):
                    self.note(f"{name}.name", "an entry's name is its table's key; leave this out")
                if (entry := self._convert(table | {"name": name}, info, name)) is not _INVALID:
                    found[name] = entry
        return found

    def added(
        self, kind: str, known: Mapping[str, T], new: Mapping[str, T], limit: int
    ) -> dict[str, T]:
        """Merges new entries into the known ones, and notes a mistake if there are too many."""
        every = merged(known, new)
        if len(every) > limit:
            self.note(kind, f"there would be {len(every):,}; the limit is {limit:,}")
        return every

    def _known(
        self, table: Mapping[str, Any], what: str, names: Sequence[str], key: str
    ) -> dict[str, Any]:
        """Returns the table with its keys spelt as in names, and notes unknown or repeated ones."""
        known = {}
        for given, value in table.items():
            with self.checking(_dotted(key, given)):
                name = choose_name(what, given, names)
                if name in known:
                    raise InputError(f"{name} is given twice")
                known[name] = value
        return known

    def _convert(self, value: Any, info: inspect.Type, key: str) -> Any:
        """Converts a TOML value to the given type. A mistake is noted, and reading goes on."""
        with self.checking(key):
            match info:
                case inspect.Metadata():
                    return self._convert(value, info.type, key)
                case inspect.UnionType():
                    return self._convert(value, _likeliest(value, info.types), key)
                case inspect.StructType():
                    return self._convert_struct(_table(value), info, key)
                case inspect.DictType():
                    return self._convert_dict(_table(value), info, key)
                case inspect.VarTupleType() | inspect.ListType() | inspect.TupleType():
                    return self._convert_list(value, info, key)
            return _convert_scalar(value, info)
        return _nearest_number(value, info)

    def _convert_struct(self, table: Mapping[str, Any], info: inspect.StructType, key: str) -> Any:
        fields = {field.encode_name: field for field in info.fields}
        if "hit_points" in fields:  # other modes' files call it hp
            self._note_repeats([name for name in table if fold_name(name) == "hp"], key)
            table = _respelt(table, "hp", "hit_points")
        values = {}
        given = self._known(table, "key", list(fields), key)
        for name, field in fields.items():
            if name in given:
                values[field.name] = self._convert(given[name], field.type, _dotted(key, name))
            elif field.required:
                self.note(_dotted(key, name), "it is missing")
                values[field.name] = _INVALID
        if any(value is _INVALID for value in values.values()):
            return _INVALID
        try:
            return info.cls(**values)
        except ValueError as error:  # from the struct's own __post_init__
            raise InputError(str(error)) from None

    def _convert_dict(self, table: Mapping[str, Any], info: inspect.DictType, key: str) -> Any:
        _check_length(len(table), info, "entries")
        self._note_repeats(table, key)
        pairs = [
            (self._convert(name, info.key_type, at), self._convert(value, info.value_type, at))
            for name, value in table.items()
            for at in [_dotted(key, name)]
        ]
        return _INVALID if any(_INVALID in pair for pair in pairs) else dict(pairs)

    def _note_repeats(self, names: Iterable[str], key: str) -> None:
        for name, count in Counter(map(fold_name, names)).items():
            if count > 1:
                self.note_flaw(key, f"{quoted(name)} is given twice")

    def _convert_list(
        self,
        value: Any,
        info: inspect.VarTupleType | inspect.ListType | inspect.TupleType,
        key: str,
    ) -> Any:
        values = value if isinstance(value, list) else [value]
        if isinstance(info, inspect.TupleType):
            kinds = info.item_types
            if len(values) != len(kinds):
                raise InputError(f"it must be a list of {len(kinds)}, not of {len(values)}")
        else:
            _check_length(len(values), info, "items")
            kinds = (info.item_type,) * len(values)
        items = [
            self._convert(item, kind, f"{key}[{place}]")
            for place, (item, kind) in enumerate(zip(values, kinds, strict=True), 1)
        ]
        if any(item is _INVALID for item in items):
            return _INVALID
        return items if isinstance(info, inspect.ListType) else tuple(items)


def merged(built_in: Mapping[str, T], added: Mapping[str, T]) -> dict[str, T]:
    """Returns both sets of entries. An added one replaces its namesake, or goes at the end."""
    entries = {
        fold_name(name): (name, entry) for name, entry in (*built_in.items(), *added.items())
    }
    return dict(entries.values())


def _dotted(key: str, name: str) -> str:
    return ".".join(filter(None, (key, name[:200])))


def _respelt(table: Mapping[str, Any], short: str, full: str) -> Mapping[str, Any]:
    if full in table:
        return table
    return {full if fold_name(key) == short else key: value for key, value in table.items()}


def _table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"it must be a table such as {{ key = 1 }}, not {quoted(value)}")
    return value


def _check_length(length: int, info: Any, things: str) -> None:
    if length < (info.min_length or 0):
        raise InputError(f"it has {length:,} {things}; the least is {info.min_length:,}")
    if info.max_length is not None and length > info.max_length:
        raise InputError(f"it has {length:,} {things}; the limit is {info.max_length:,}")


def _likeliest(value: Any, options: Sequence[inspect.Type]) -> inspect.Type:
    """The member of a union that a TOML value is meant for. TOML has no None."""
    suited = {
        dict: (inspect.StructType, inspect.DictType),
        list: (inspect.VarTupleType, inspect.ListType, inspect.TupleType),
        str: (inspect.StrType, inspect.LiteralType, inspect.EnumType),
        int: (inspect.IntType,),
    }.get(type(value), ())
    real = [option for option in options if not isinstance(option, inspect.NoneType)]
    return next((option for option in real if isinstance(option, suited)), real[0])


def _nearest_number(value: Any, info: inspect.Type) -> Any:
    """Returns the nearest allowed number, so that the rest of its entry can be checked."""
    if not isinstance(info, inspect.IntType) or type(value) is not int:
        return _INVALID
    low, high = _range_of(info)
    return min(max(value, low), high)


def _range_of(info: inspect.IntType) -> tuple[int, int]:
    return -_ANY_NUMBER if info.ge is None else info.ge, _ANY_NUMBER if info.le is None else info.le


def _convert_scalar(value: Any, info: inspect.Type) -> Any:
    if isinstance(value, dict | list):
        raise InputError("it must be a single value, not a table or a list")
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    match info:
        case inspect.IntType():
            return whole_number("it", text, *_range_of(info))
        case inspect.BoolType():
            return choose_name("value", text, ("true", "false")) == "true"
        case inspect.LiteralType():
            options = {str(option): option for option in info.values}
            return options[choose_name("value", text, options)]
        case inspect.EnumType():
            members = {str(member.value): member for member in info.cls}
            return members[choose_name("value", text, members)]
        case inspect.StrType():
            return _text(text, info)
    raise TypeError(f"a content file cannot hold {info}")


def _text(text: str, info: inspect.StrType) -> str:
    """Cleans a string. One with a pattern becomes one line; any other keeps its lines."""
    if info.pattern is None:
        # TOML drops the line break after the opening quotes, but not if a space comes first.
        text = re.sub(r"\A[ \t]+\n", "", text)
        text = "\n".join(printable(row).rstrip() for row in text.split("\n"))
    else:
        text = single_line(text)
    _check_length(len(text), info, "characters")
    if info.pattern is not None and not re.search(info.pattern, text):
        raise InputError(f"{quoted(text)} is not of the form {info.pattern}")
    return text
