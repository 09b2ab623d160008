"""From names to a setup: teams, maps, and the sides that the command line takes."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose_name
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SETUP_STREAM, SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import NAME_LIMIT, clean_name
from dnd_arena.modes.tactics.content.catalogue import FORMULAS, RANDOM_MAP, STANDARD, Catalogue
from dnd_arena.modes.tactics.content.maps import NAME_PREFIX, random_map
from dnd_arena.modes.tactics.rules.objectives import (
    HOLD,
    STANDARD_GAME,
    VARIANTS,
    GuardLeader,
    HoldZone,
    ObjectiveSetup,
    variant_of,
)
from dnd_arena.modes.tactics.rules.setup import ROUND_LIMIT, TEAM_SIZE, Map, Setup, Team
from dnd_arena.modes.tactics.rules.stats import POOLS
from dnd_arena.modes.tactics.rules.strikes import strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit

_TEAM_STREAMS = (SIDE_A_STREAM, SIDE_B_STREAM)


class Side(Value, frozen=True):
    """A computer player. A team or map left out is drawn from the seed."""

    bot: str = "normal"
    team: tuple[str, ...] | None = None
    map: str | None = None


def check_team(names: Sequence[str], catalogue: Catalogue = STANDARD) -> tuple[str, ...]:
    """Return a team's names as the roster spells them. Raise InputError for a bad team."""
    roster = catalogue.roster
    if not 1 <= len(names) <= TEAM_SIZE:
        raise InputError(f"a team has 1 to {TEAM_SIZE} characters, not {len(names):,}")
    team = tuple(n if n in roster else choose_name("character", n, roster) for n in names)
    for name in team:
        if team.count(name) > 1:
            raise InputError(f"{name} is in the team twice; choose from {', '.join(roster)}")
    return team


def draw_team(
    dice: Dice, catalogue: Catalogue = STANDARD, taken: Sequence[str] = ()
) -> tuple[str, ...]:
    """Pick three characters at random, leaving out those that are `taken`."""
    return tuple(dice.sample([name for name in catalogue.roster if name not in taken], TEAM_SIZE))


def drawn_teams(
    teams: Sequence[Sequence[str] | None], seed: Seed, catalogue: Catalogue = STANDARD
) -> list[Sequence[str]]:
    """Return both teams, drawing any that is empty from the seed. They may share characters."""
    return [
        team or draw_team(seed.stream(stream), catalogue)
        for team, stream in zip(teams, _TEAM_STREAMS, strict=True)
    ]


def find_map(name: str | None, seed: Seed | None, catalogue: Catalogue = STANDARD) -> Map:
    """Return the map of that name. The seed picks one for None, and generates `random`."""
    name = None if name is None else choose_name("map", name, catalogue.map_choices)
    if name in catalogue.maps:
        return catalogue.maps[name]
    assert seed is not None
    if name == RANDOM_MAP:
        return random_map(seed)
    return seed.stream(SETUP_STREAM).choice(list(catalogue.maps.values()))


def build_setup(
    teams: Sequence[Sequence[str]],
    players: Sequence[str],
    map_name: str | None,
    round_limit: int | None = ROUND_LIMIT,
    *,
    variant: str = STANDARD_GAME,
    seed: Seed | None = None,
    catalogue: Catalogue = STANDARD,
) -> Setup:
    """Return the setup for two teams of roster names. Raise InputError for a bad name.

    The seed is needed only for a map that is picked or generated.
    """
    first, second = (
        Team(clean_name(player), tuple(catalogue.roster[n] for n in check_team(team, catalogue)))
        for player, team in zip(players, teams, strict=True)
    )
    setup = Setup((first, second), find_map(map_name, seed, catalogue), FORMULAS, round_limit)
    return with_objective(setup, choose_name("variant", variant, VARIANTS), catalogue)


def with_objective(setup: Setup, variant: str, catalogue: Catalogue = STANDARD) -> Setup:
    if variant == STANDARD_GAME:
        return setup
    objective = HoldZone(catalogue.zone_of(setup.map)) if variant == HOLD else GuardLeader()
    return ObjectiveSetup(setup.teams, setup.map, setup.formulas, setup.round_limit, objective)


def rematch_setup(setup: Setup, seed: Seed) -> Setup:
    """Return the same teams, objective and map, except that a generated map is made anew."""
    if not setup.map.name.startswith(NAME_PREFIX):
        return setup
    fresh = Setup(setup.teams, random_map(seed), setup.formulas, setup.round_limit)
    return with_objective(fresh, variant_of(setup))


def parse_side(fields: Fields, catalogue: Catalogue = STANDARD) -> Side:
    team, map_name = fields.get("team"), fields.get("map")
    names = [name for name in re.split("[+,]", team or "") if name.strip()]
    return Side(
        choose_name("bot", fields.get("bot", Side().bot), BOT_LEVELS),
        None if team is None else check_team(names, catalogue),
        None if map_name is None else choose_name("map", map_name, catalogue.map_choices),
    )


def make_setup(
    a: Side | None, b: Side | None, variant: str, seed: Seed, catalogue: Catalogue = STANDARD
) -> Setup:
    """Return the setup of a game between two computer players."""
    a, b = a or Side(), b or Side()
    if a.map and b.map and a.map != b.map:
        raise InputError(f"the sides name different maps, {a.map} and {b.map}; give only one")
    teams = drawn_teams((a.team, b.team), seed, catalogue)
    players = (f"Team A ({a.bot})", f"Team B ({b.bot})")
    return build_setup(
        teams, players, a.map or b.map, variant=variant, seed=seed, catalogue=catalogue
    )


def side_as_used(
    sides: tuple[Side | None, Side | None], variant: str, seat: int, catalogue: Catalogue
) -> list[str]:
    """Return a line for each character that a side names: its attack, armor and pools."""
    side, lines = sides[seat] or Side(), []
    for name in side.team or ():
        unit = Unit.enter(catalogue.roster[name], seat, (0, 0))
        strike = next(iter(strikes_of(unit, FORMULAS).values()))
        pools = "/".join(str(unit.left(pool)) for pool in POOLS)
        lines.append(
            f"{name}: hit {strike.percent}%, damage {strike.low}-{strike.high}, "
            f"armor {unit.character.armor.physical}, pools {pools}"
        )
    return lines


def name_after_bot(setup: Setup, seat: int, bot: str) -> Setup:
    """Return the setup with one seat's player named after a user's own bot."""
    label = re.split(r"[/\\]", bot)[-1][: NAME_LIMIT - len("Team A ()")]
    teams = list(setup.teams)
    teams[seat] = replace(teams[seat], player=clean_name(f"Team {'AB'[seat]} ({label})"))
    return replace(setup, teams=tuple(teams))
