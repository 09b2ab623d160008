"""The games that a server offers, and how two players' requests become one setup."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from dnd_arena.core.content import Section
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.text import NAME_LIMIT, clean_name, distinct_names
from dnd_arena.modes.tactics.content.catalogue import RANDOM_MAP, STANDARD, Catalogue
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.address import clean_room
from dnd_arena.modes.tactics.online.limits import CONTENT_BYTES, CONTENT_FILES
from dnd_arena.modes.tactics.online.protocol import NEWEST_RULES, STANDARD_RULES, Join, Offer, write
from dnd_arena.modes.tactics.rules.objectives import STANDARD_GAME, VARIANTS, variant_of
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.sides import build_setup, check_team, draw_team
from dnd_arena.storage.content import ContentFile, mode_with_content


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


class ServerGames:
    """The game's own content with the host's added. Making one raises InputError for bad files."""

    def __init__(self, files: Sequence[ContentFile] = ()) -> None:
        mode = mode_with_content(MODE.name, files)
        self.catalogue: Catalogue = mode.content
        self.has_content = mode.has_user_content
        tables = tuple(
            table
            for file in files
            for key, table in file.table.items()
            if fold_name(key) == MODE.name
        )
        roster, maps = tuple(self.catalogue.roster), self.catalogue.map_choices
        self.offer = write(Offer(NEWEST_RULES, roster, maps, VARIANTS, tables))
        if len(tables) > CONTENT_FILES or len(self.offer.encode()) > CONTENT_BYTES:
            limit = f"{CONTENT_FILES} files and {CONTENT_BYTES // 1000} KB"
            raise InputError(f"a server's tactics content is limited to {limit}")

    def checked(self, join: Join) -> Join:
        """Return the join with its names spelt properly. Raise InputError for one not on offer."""
        options = JoinOptions(join.name, join.team, join.map, join.variant).checked(self.catalogue)
        if options.variant not in (None, STANDARD_GAME) and not _plays_objectives(join):
            raise InputError(f"an objective needs newest_rules {NEWEST_RULES}; upgrade your client")
        return replace(join, room=clean_room(join.room), **asdict(options))

    def draw_setup(self, joins: Sequence[Join], seed: Seed) -> Setup:
        """Build a match's setup from both requests, drawing whatever they leave open.

        The draws use keyed dice, so that the players cannot work out the seed from them.
        """
        catalogue = self.catalogue
        maps = [join.map for join in joins if join.map]
        variants = [join.variant for join in joins if join.variant]
        if not all(map(_plays_objectives, joins)):
            variants = []
        return build_setup(
            _teams(joins, seed, catalogue),
            _player_names(joins),
            seed.keyed("map choice").choice(maps or list(catalogue.maps)),
            variant=seed.keyed("variant").choice(variants or [STANDARD_GAME]),
            seed=seed,
            catalogue=catalogue,
        )

    def unmet_request(self, joins: Sequence[Join], seat: int, setup: Setup) -> str:
        """Say why a player did not get the game that they asked for, or return "" if they did."""
        join, other = joins[seat], setup.players[1 - seat]
        played_map = setup.map.name if setup.map.name in self.catalogue.maps else RANDOM_MAP
        if join.variant not in (None, variant_of(setup)):
            if not _plays_objectives(joins[1 - seat]):
                return f"{other} cannot play objectives, so this match has none."
            return f"{other} asked for another objective, and won the toss."
        if join.map not in (None, played_map):
            return f"{other} asked for another map, and won the toss."
        return ""


def offered_catalogue(tables: Sequence[dict[str, Any]]) -> Catalogue:
    """Build a catalogue from the content that a server sent. Raise InputError for a mistake."""
    catalogue = STANDARD
    for table in tables:
        section = Section("the server's content", table, MODE.name)
        catalogue = catalogue.extended(section)
        section.raise_mistakes()
    return catalogue


def _plays_objectives(join: Join) -> bool:
    return join.newest_rules > STANDARD_RULES


def _teams(joins: Sequence[Join], seed: Seed, catalogue: Catalogue) -> list[list[str]]:
    """Return both teams. A player who chose none gets characters that are not yet in play."""
    teams = [list(join.team or ()) for join in joins]
    for seat, team in enumerate(teams):
        if not team:
            team += draw_team(seed.keyed("team", seat), catalogue, [*teams[0], *teams[1]])
    return teams


def _player_names(joins: Sequence[Join]) -> tuple[str, ...]:
    names = tuple(join.name for join in joins)
    if distinct_names(*names) == names:
        return names
    return distinct_names(*(name[: NAME_LIMIT - len(" (A)")] for name in names))
