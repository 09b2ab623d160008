"""A matchup as plain data, which can be sent to another process or machine."""

from typing import Any

from dnd_arena.core.matchup import Matchup
from dnd_arena.core.ruleset import Value
from dnd_arena.rulesets import get_mode


class LabError(Exception):
    """The work broke off for a reason other than bad input. The message is shown as it is."""


class Job(Value, frozen=True):
    mode: str
    rules: int
    variant: str
    fields: tuple[dict[str, str] | None, dict[str, str] | None]
    content: dict[str, Any] | None  # the table that the mode was extended with

    @classmethod
    def of(cls, matchup: Matchup, content: dict[str, Any] | None = None) -> "Job":
        a, b = (None if fields is None else dict(fields) for fields in matchup.fields)
        return cls(matchup.mode.name, matchup.mode.rules.version, matchup.variant, (a, b), content)

    def matchup(self) -> Matchup:
        mode = get_mode(self.mode)
        if mode.rules.version != self.rules:
            raise LabError(
                f"a worker has version {mode.rules.version} of the {self.mode} rules, "
                f"not {self.rules}; install the same game everywhere"
            )
        if self.content is not None and mode.extend is not None:
            mode = mode.extend(self.content)
        return Matchup.of(mode, self.variant, *self.fields)
