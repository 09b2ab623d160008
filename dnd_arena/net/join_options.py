"""What a player brings to a match."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from dnd_arena.core.fields import choose_name
from dnd_arena.core.text import clean_name
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.sides import check_team


class JoinOptions(Struct, frozen=True):
    """A team or map that is None is left to the server's dice."""

    name: str | None = None
    team: tuple[str, ...] | None = None
    map: str | None = None

    @classmethod
    def of(cls, name: str | None, team: Sequence[str] | None, map_name: str | None) -> Self:
        """With each name in its proper spelling. Raises InputError for a bad one."""
        return cls(
            None if name is None else clean_name(name),
            None if team is None else check_team(team),
            None if map_name is None else choose_name("map", map_name, MAPS),
        )

    def or_else(self, other: "JoinOptions") -> "JoinOptions":
        return JoinOptions(self.name or other.name, self.team or other.team, self.map or other.map)
