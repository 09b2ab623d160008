"""From names to a setup: teams, maps, and the sides that the command line takes."""

import re
from collections.abc import Sequence

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SETUP_STREAM, SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name
from dnd_arena.rulesets.tactics.content.formulas import FORMULAS
from dnd_arena.rulesets.tactics.content.maps import MAPS
from dnd_arena.rulesets.tactics.content.roster import ROSTER
from dnd_arena.rulesets.tactics.setup import ROUND_LIMIT, TEAM_SIZE, Setup, Team

FIELDS = {"bot": BOT_LEVELS, "team": tuple(ROSTER), "map": tuple(MAPS)}


class Side(Value, frozen=True):
    """A computer player. A team or map left out is drawn from the seed."""

    bot: str = "normal"
    team: tuple[str, ...] | None = None
    map: str | None = None


def check_team(names: Sequence[str]) -> tuple[str, ...]:
    """The roster's spelling of one to three different characters."""
    if not 1 <= len(names) <= TEAM_SIZE:
        raise InputError(f"a team has 1 to {TEAM_SIZE} characters, not {len(names):,}")
    team = tuple(choose_name("character", name, ROSTER) for name in names)
    for name in team:
        if team.count(name) > 1:
            raise InputError(f"{name} is in the team twice; choose from {', '.join(ROSTER)}")
    return team


def draw_team(dice: Dice) -> tuple[str, ...]:
    return tuple(dice.sample(list(ROSTER), TEAM_SIZE))


def draw_map_name(seed: Seed) -> str:
    return seed.stream(SETUP_STREAM).choice(list(MAPS))


def build_setup(
    teams: Sequence[Sequence[str]],
    players: Sequence[str],
    map_name: str,
    round_limit: int | None = ROUND_LIMIT,
) -> Setup:
    """A match between two teams of roster names. Raises InputError for any bad name or team."""
    first, second = (
        Team(clean_name(player), tuple(ROSTER[name] for name in check_team(team)))
        for player, team in zip(players, teams, strict=True)
    )
    return Setup((first, second), MAPS[choose_name("map", map_name, MAPS)], FORMULAS, round_limit)


def parse_side(fields: Fields) -> Side:
    team, map_name = fields.get("team"), fields.get("map")
    return Side(
        choose_name("bot", fields.get("bot", Side().bot), BOT_LEVELS),
        None
        if team is None
        else check_team([name for name in re.split("[+,]", team) if name.strip()]),
        None if map_name is None else choose_name("map", map_name, MAPS),
    )


def make_setup(a: Side | None, b: Side | None, variant: str, seed: Seed) -> Setup:
    a, b = a or Side(), b or Side()
    if a.map and b.map and a.map != b.map:
        raise InputError(f"the sides name different maps, {a.map} and {b.map}; give only one")
    teams = (
        a.team or draw_team(seed.stream(SIDE_A_STREAM)),
        b.team or draw_team(seed.stream(SIDE_B_STREAM)),
    )
    players = (f"Team A ({a.bot})", f"Team B ({b.bot})")
    return build_setup(teams, players, a.map or b.map or draw_map_name(seed))
