"""A matchup as plain data, which can be sent to another process or machine."""

from pathlib import Path
from typing import Any

from dnd_arena.core.fields import Fields
from dnd_arena.core.files import read_toml
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import single_line
from dnd_arena.rulesets import get_mode
from dnd_arena.storage.lookup import find_matchup, side_fields


class LabError(Exception):
    """The work broke off for a reason other than bad input. The message is shown as it is."""


class Job(Value, frozen=True):
    mode: str
    rules: int
    variant: str
    fields: tuple[Fields | None, Fields | None]
    content: dict[str, Any] | None  # the table that the mode was extended with

    @classmethod
    def find(
        cls,
        a: str | None = None,
        b: str | None = None,
        mode: str = "arena",
        variant: str | None = None,
        units: Path | None = None,
    ) -> "Job":
        """As `find_matchup`, but the sides may be incomplete, since a sweep adds to them."""
        bare = find_matchup(None, None, mode, variant, units)
        fields = side_fields(bare.mode, "A", a), side_fields(bare.mode, "B", b)
        content = None if units is None else read_toml(units)
        return cls(bare.mode.name, bare.mode.rules.version, bare.variant, fields, content)

    def matchup(self) -> Matchup:
        return Matchup.of(self.descriptor(), self.variant, *self.fields)

    def descriptor(self) -> AnyMode:
        mode = get_mode(self.mode)
        if mode.rules.version != self.rules:
            raise LabError(
                f"a worker has version {mode.rules.version} of the {self.mode} rules, "
                f"not {self.rules}; install the same game everywhere"
            )
        if self.content is not None and mode.extend is not None:
            return mode.extend(self.content)
        return mode

    def describe(self, seat: int) -> str:
        fields = self.fields[seat]
        if fields is None:
            return "left to the mode and the seed"
        return single_line(", ".join(f"{name}={value}" for name, value in fields.items())) or "any"

    @property
    def title(self) -> str:
        mode = get_mode(self.mode)
        return f"{mode.title}, {self.variant}" if len(mode.variants) > 1 else mode.title
