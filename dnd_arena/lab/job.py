"""A matchup as plain data, which can be sent to another process or machine."""

from collections.abc import Iterable
from pathlib import Path

from dnd_arena.core.fields import Fields
from dnd_arena.core.lab_profile import LabProfile
from dnd_arena.core.matchup import GivenSide, Matchup
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import single_line
from dnd_arena.modes import DEFAULT_MODE, get_mode
from dnd_arena.storage.content import ContentFile, mode_with_content
from dnd_arena.storage.lookup import find_content, find_variant, side_fields


class LabError(RuntimeError):
    """The work broke off for a reason other than bad input. The message is shown as it is."""


class Job(Value, frozen=True):
    mode: str
    rules: int  # their version, which a worker must share
    variant: str
    fields: tuple[Fields | None, Fields | None]
    content: tuple[ContentFile, ...] = ()

    @classmethod
    def find(
        cls,
        a: GivenSide = None,
        b: GivenSide = None,
        mode: str = DEFAULT_MODE,
        variant: str | None = None,
        content: Iterable[Path] = (),
    ) -> "Job":
        """Reads a user's sides, mode and content. It checks no values, as a sweep adds some."""
        files = find_content(mode, content)
        found = mode_with_content(mode, files)
        variant = find_variant(found, variant)
        fields = side_fields(found, "A", a), side_fields(found, "B", b)
        return cls(found.name, found.rules.version, variant, fields, files)

    def matchup(self) -> Matchup:
        options = (file.option for file in self.content)
        return Matchup.of(self.find_mode(), self.variant, *self.fields, options)

    def find_mode(self) -> AnyMode:
        """The Mode, with the job's content."""
        mode = get_mode(self.mode)
        if mode.rules.version != self.rules:
            raise LabError(
                f"a worker has version {mode.rules.version} of the {self.mode} rules, "
                f"not {self.rules}; install the same game everywhere"
            )
        return mode_with_content(self.mode, self.content)

    def describe(self, seat: int) -> str:
        fields = self.fields[seat]
        if fields is None:
            return "left to the mode and the seed"
        return single_line(", ".join(f"{name}={value}" for name, value in fields.items())) or "any"

    @property
    def profile(self) -> LabProfile:
        return get_mode(self.mode).lab

    @property
    def title(self) -> str:
        return rules_title(get_mode(self.mode), self.variant)


def rules_title(mode: AnyMode, variant: str) -> str:
    return f"{mode.title}, {variant}" if len(mode.variants) > 1 else mode.title
