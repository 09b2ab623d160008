"""Everything that a match starts from: the teams, the map and the numbers in the formulas."""

from typing import Annotated

from msgspec import Meta

from dnd_arena.core.grid import Square, walk
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, distinct_names
from dnd_arena.modes.tactics.rules.character import Amount, Blow, Character, Score, require

TEAM_SIZE = 3
ROUND_LIMIT = 100
FULL_COVER = 100
MAP_LIMIT = 26  # squares each way: a column is named by a letter

_Row = Annotated[str, Meta(min_length=1, max_length=MAP_LIMIT)]
_Starts = Annotated[tuple[Square, ...], Meta(min_length=1, max_length=TEAM_SIZE)]


class Terrain(Value, frozen=True):
    symbol: Annotated[str, Meta(pattern=r"\A[!-~]\Z")]
    name: Name
    # In steps of 20, so that half of it is still a step of 10.
    cover: Annotated[int, Meta(ge=0, le=FULL_COVER, multiple_of=20)]
    passable: bool


class Map(Value, frozen=True, cache_hash=True):
    name: Name
    rows: Annotated[tuple[_Row, ...], Meta(min_length=1, max_length=MAP_LIMIT)]
    legend: tuple[Terrain, ...]
    starts: tuple[_Starts, _Starts]

    def __post_init__(self) -> None:
        require(all(len(row) == self.width for row in self.rows), "the map is not a rectangle")
        passable = {terrain.symbol: terrain.passable for terrain in self.legend}
        require(len(passable) == len(self.legend), "the legend repeats a symbol")
        require(set("".join(self.rows)) <= set(passable), "the legend lacks a symbol of the map")
        require(
            not any(terrain.passable and terrain.cover == FULL_COVER for terrain in self.legend),
            "nobody can stand inside full cover",
        )

        def is_open(square: Square) -> bool:
            x, y = square
            return 0 <= x < self.width and 0 <= y < self.height and passable[self.rows[y][x]]

        starts = [*self.starts[0], *self.starts[1]]
        require(len(set(starts)) == len(starts), "two characters start on one square")
        require(all(map(is_open, starts)), "a starting square is blocked or off the map")
        joined = walk(starts[0], self.width * self.height, self.width, self.height, is_open)
        require(all(start in joined for start in starts), "no path joins the starting squares")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


class Formulas(Value, frozen=True, cache_hash=True, kw_only=True):
    """The numbers in the formulas for chance, damage and healing. Chances are percentages."""

    attack_base: Amount
    skill_divisor: Score  # of a skill, for a chance
    power_divisor: Score  # of an attribute, for damage, and of Magic, for healing
    least_chance: Score
    greatest_chance: Score
    aimed_bonus: Amount
    aimed_defence_divisor: Score
    heavy_penalty: Amount
    heavy_multiplier: Annotated[int, Meta(ge=1, le=10)]
    dodge_base: Amount
    parry_base: Amount
    heal_base: Score
    heal_attribute_divisor: Score
    punch: Blow
    kick: Blow
    slap: Blow
    karate_chop: Blow
    karate_kick: Blow

    def __post_init__(self) -> None:
        require(self.least_chance <= self.greatest_chance, "the least chance is the greater")


class Team(Value, frozen=True):
    player: Name
    members: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=TEAM_SIZE)]

    def __post_init__(self) -> None:
        names = {member.name for member in self.members}
        require(len(names) == len(self.members), "a team has two characters of one name")


class Setup(Value, frozen=True):
    teams: tuple[Team, Team]
    map: Map
    formulas: Formulas
    round_limit: Annotated[int, Meta(ge=1, le=1000)] | None  # None lets a game go on

    def __post_init__(self) -> None:
        for team, starts in zip(self.teams, self.map.starts, strict=True):
            require(len(team.members) <= len(starts), "the map has too few starting squares")

    @property
    def players(self) -> tuple[str, str]:
        return distinct_names(self.teams[0].player, self.teams[1].player)

    @property
    def lineup(self) -> list[tuple[int, Character]]:
        """Each character with its seat. Actions and events number characters in this order."""
        return [(seat, member) for seat, team in enumerate(self.teams) for member in team.members]
