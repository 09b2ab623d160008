"""What a sweep varies, read from text such as `a.weapon=*` or `b.level=1..20`."""

import re
from collections.abc import Container, Iterable, Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted
from dnd_arena.core.matchup import BOT_FIELD, UserBot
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
    return check_axes([parse_axis(mode, text) for text in texts])


def check_axes(axes: Sequence[Axis]) -> tuple[Axis, ...]:
    if len(axes) == 2:
        if axes[0].name == axes[1].name:
            raise InputError(f"{axes[0].name} is varied twice; list its values in one --vary")
        if len(axes[0].values) * len(axes[1].values) > CELL_LIMIT:
            raise _too_large()
    return tuple(axes)


def parse_axis(mode: AnyMode, text: str) -> Axis:
    name, equals, listing = text.partition("=")
    if not equals:
        raise InputError(f"--vary takes FIELD=VALUES, such as b.level=1..20, not {quoted(text)}")
    if ";" not in listing and (grouped := re.search(r"[0-9]+,0[0-9]{2}(?![0-9])", listing)):
        raise InputError(f"{quoted(grouped[0])} would be two values; write it without the comma")
    # Semicolons separate values that have commas of their own, as armies do.
    return listed_axis(mode, name, listing.split(";" if ";" in listing else ","))


def listed_axis(mode: AnyMode, name: str, items: Iterable[str]) -> Axis:
    """The axis of a name such as b.level. Each item is a value, a range, `*` or a user's bot."""
    side, dot, given_field = name.rpartition(".")
    field = choose_name("field", given_field, mode.fields)
    if not dot or fold_name(side) not in ("a", "b"):
        raise InputError(f"say whose {field} varies: a.{field} or b.{field}")
    values: dict[str, str] = {}
    for count, item in enumerate(items):
        if isinstance(item, UserBot):
            _check_bot(field, item, values)
            values[item.casefold()] = item
        else:
            for value in _expand(single_line(item), field, mode.fields[field]):
                values.setdefault(value.casefold(), value)
        if max(len(values), count) > CELL_LIMIT:
            raise _too_large()
    if not values:
        raise InputError(f"no values are given for {field}; try a list, a range 1..20, or *")
    return Axis("ab".index(fold_name(side)), field, tuple(values.values()))


def _check_bot(field: str, bot: UserBot, earlier: Container[str]) -> None:
    if field != BOT_FIELD:
        raise InputError(f"{field} cannot be the function {quoted(bot)}; only {BOT_FIELD} can")
    if bot.casefold() in earlier:
        raise InputError(f"two bots are called {quoted(bot)}; give each a name of its own")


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
