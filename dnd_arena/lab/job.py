"""A matchup as plain data, which can be sent to another process or machine."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name, fold_name
from dnd_arena.core.lab_profile import LabProfile
from dnd_arena.core.matchup import BOT_FIELD, GivenSide, Matchup
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import single_line
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES, get_mode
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
    campaign: str | None = None  # each match of a simulation is then this whole campaign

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

    def with_campaign(self, name: str | None) -> "Job":
        """Returns this job set to play the named campaign, or unchanged if the name is None."""
        if name is None:
            return self
        mode = self.find_mode()
        if (campaigns := mode.campaigns) is None or mode.bots is None:
            having = " or ".join(each for each in MODE_NAMES if get_mode(each).campaigns)
            raise InputError(f"the {self.mode} mode has no campaigns; try --mode {having}")
        for side in self.fields:
            if others := [field for field in side or () if field != BOT_FIELD]:
                raise InputError(f"a campaign has its own {others[0]}; give each side only a bot")
        short = {fold_name(each.removeprefix("The ")): each for each in campaigns.names}
        found = short.get(fold_name(name)) or choose_name("campaign", name, campaigns.names)
        a, b = (side or {BOT_FIELD: mode.bots.level_of(None)} for side in self.fields)
        return replace(self, fields=(a, b), campaign=found)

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
        mode = get_mode(self.mode)
        return mode.campaigns.lab if self.campaign and mode.campaigns else mode.lab

    @property
    def title(self) -> str:
        title = rules_title(get_mode(self.mode), self.variant)
        return f"{title}, {self.campaign}" if self.campaign else title


def rules_title(mode: AnyMode, variant: str) -> str:
    return f"{mode.title}, {variant}" if len(mode.variants) > 1 else mode.title
