"""What a player asks for in a match."""

from msgspec import Struct
from msgspec.structs import astuple

from dnd_arena.core.fields import choose_name
from dnd_arena.core.text import clean_name
from dnd_arena.modes.tactics.content.catalogue import Catalogue
from dnd_arena.modes.tactics.rules.objectives import VARIANTS
from dnd_arena.modes.tactics.sides import check_team


class JoinOptions(Struct, frozen=True):
    """A player's requests. One that is None is left to the opponent, or else to the server."""

    name: str | None = None
    team: tuple[str, ...] | None = None
    map: str | None = None
    variant: str | None = None

    def checked(self, catalogue: Catalogue) -> "JoinOptions":
        """Return the options with their names spelt properly. Raise InputError for a bad one."""
        return JoinOptions(
            None if self.name is None else clean_name(self.name),
            None if self.team is None else check_team(self.team, catalogue),
            None if self.map is None else choose_name("map", self.map, catalogue.map_choices),
            None if self.variant is None else choose_name("variant", self.variant, VARIANTS),
        )

    def or_else(self, other: "JoinOptions") -> "JoinOptions":
        """Return these options, with those that are not set taken from `other`."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return JoinOptions(*(ours or theirs for ours, theirs in pairs))
