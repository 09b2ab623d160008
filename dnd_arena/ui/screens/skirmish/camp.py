"""The party being made and the enemy's level, which outlast a battle and a restart."""

from msgspec import Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, choose_name
from dnd_arena.core.match import Match
from dnd_arena.rulesets.skirmish.content import CHARACTERS, SHOP, TUNIC
from dnd_arena.rulesets.skirmish.party import Party, check_ready, outfit, recruit
from dnd_arena.rulesets.skirmish.rules import RULES
from dnd_arena.rulesets.skirmish.sides import DEFAULT_LEVEL, Side, lay_out
from dnd_arena.rulesets.skirmish.state import Level
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.battle import start_battle

_NOTE = "skirmish"


class _Saved(Struct, frozen=True):
    """By name, so that a party follows any change to the figures or the prices."""

    level: Level = DEFAULT_LEVEL
    gear: dict[str, list[str]] = {}


def _party_from(gear: dict[str, list[str]]) -> Party:
    party: Party = ()
    try:
        for member, (name, items) in enumerate(gear.items()):
            party = recruit(party, choose_name("character", name, CHARACTERS))
            party = outfit(party, member, [choose("item", item, SHOP) for item in items])
    except InputError:
        pass  # whatever is still on offer and affordable stays
    return party


class Camp:
    """`home` leads to the skirmish menu."""

    def __init__(self, game: Game, home: Way) -> None:
        self.game, self.home = game, home
        saved = game.store.notes.get(_NOTE, _Saved) or _Saved()
        self.level, self.party = saved.level, _party_from(saved.gear)

    def keep(self, party: Party, level: Level | None = None) -> None:
        gear = {member.name: [i.name for i in member.gear if i != TUNIC] for member in party}
        self.game.store.notes.put(_NOTE, _Saved(level or self.level, gear))
        self.party, self.level = party, level or self.level

    def march(self, party: Party) -> Screen:
        check_ready(party)
        match = Match(RULES, lay_out(Side(None, party), Side(self.level)), self.game.new_seed())
        return start_battle(self.game, match, match.setup.bots, self.home)
