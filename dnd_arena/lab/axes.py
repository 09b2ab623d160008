"""What a sweep varies, read from text such as `a.weapon=*` or `b.level=1..20`."""

import re
from collections.abc import Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import single_line

CELL_LIMIT = 10_000

_RANGE = re.compile(r"(?<![0-9])([0-9]{1,12}) ?\.\. ?([0-9]{1,12})(?: ?: ?([0-9]{1,12}))?")


class Axis(Value, frozen=True):
    seat: int
    field: str
    values: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{'ab'[self.seat]}.{self.field}"

    @property
    def numeric(self) -> bool:
        return all(value.isascii() and value.isdecimal() for value in self.values)


def parse_axes(mode: AnyMode, texts: Sequence[str]) -> tuple[Axis, ...]:
    if not 1 <= len(texts) <= 2:
        example = next(field for field, values in mode.fields.items() if values)
        raise InputError(f"give --vary once or twice, such as --vary 'a.{example}=*'")
    axes = tuple(parse_axis(mode, text) for text in texts)
    if len(axes) == 2:
        if axes[0].name == axes[1].name:
            raise InputError(f"{axes[0].name} is varied twice; list its values in one --vary")
        if len(axes[0].values) * len(axes[1].values) > CELL_LIMIT:
            raise _too_large()
    return axes


def parse_axis(mode: AnyMode, text: str) -> Axis:
    target, equals, listing = text.partition("=")
    if not equals:
        raise InputError(f"--vary takes FIELD=VALUES, such as b.level=1..20, not {quoted(text)}")
    side, dot, name = target.rpartition(".")
    field = choose_name("field", name, mode.fields)
    if not dot or fold_name(side) not in ("a", "b"):
        raise InputError(f"say whose {field} varies: a.{field} or b.{field}")
    values: dict[str, str] = {}
    # Semicolons part values that have commas of their own, as armies do.
    for item in listing.split(";" if ";" in listing else ","):
        for value in _expand(single_line(item), field, mode.fields[field]):
            values.setdefault(value.casefold(), value)
        if len(values) > CELL_LIMIT:
            raise _too_large()
    if not values:
        raise InputError(f"no values are given for {field}; try a list, a range 1..20, or *")
    return Axis("ab".index(fold_name(side)), field, tuple(values.values()))


def _expand(item: str, field: str, listed: Sequence[str]) -> Sequence[str]:
    if item == "*":
        if not listed:
            raise InputError(
                f"* cannot list every {field}; give values, or a range such as 5..50:5"
            )
        return listed
    found = _RANGE.search(item)
    if found is None:
        spellings = {fold_name(value): value for value in listed if not value.isdecimal()}
        return [spellings.get(fold_name(item), item)] if item else []
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if step == 0:
        raise InputError(f"the step of {quoted(item)} must be at least 1")
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if len(numbers) > CELL_LIMIT:
        raise _too_large()
    return [f"{item[: found.start()]}{number}{item[found.end() :]}" for number in numbers]


def _too_large() -> InputError:
    return InputError(
        f"the sweep is over the limit of {CELL_LIMIT:,} cells; try a step: 0..1000:50"
    )
