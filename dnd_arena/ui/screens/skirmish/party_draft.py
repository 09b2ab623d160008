"""The party being made and the enemy's level, which outlast a battle and a restart."""

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, choose_name
from dnd_arena.core.match import Match
from dnd_arena.rulesets.skirmish.content import CHARACTERS, SHOP, TUNIC
from dnd_arena.rulesets.skirmish.party import Party, check_ready, outfit, recruit
from dnd_arena.rulesets.skirmish.rules import RULES
from dnd_arena.rulesets.skirmish.sides import Side, lay_out
from dnd_arena.rulesets.skirmish.state import Level
from dnd_arena.storage.saved.skirmish import PARTY, SavedParty
from dnd_arena.ui.app import App
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.screen import Screen, ScreenFactory


def _party_from(gear: dict[str, list[str]]) -> Party:
    party: Party = ()
    try:
        for member, (name, items) in enumerate(gear.items()):
            party = recruit(party, choose_name("character", name, CHARACTERS))
            party = outfit(party, member, [choose("item", item, SHOP) for item in items])
    except InputError:
        pass  # whatever is still on offer and affordable stays
    return party


class PartyDraft:
    """`home` leads to the skirmish menu."""

    def __init__(self, app: App, home: ScreenFactory) -> None:
        self.app, self.home = app, home
        saved = app.store.notes.get(PARTY) or SavedParty()
        self.level, self.party = saved.level, _party_from(saved.gear)

    def keep(self, party: Party, level: Level | None = None) -> None:
        gear = {member.name: [i.name for i in member.gear if i != TUNIC] for member in party}
        self.app.store.notes.put(PARTY, SavedParty(level or self.level, gear))
        self.party, self.level = party, level or self.level

    def start_battle(self, party: Party) -> Screen:
        check_ready(party)
        match = Match(RULES, lay_out(Side(None, party), Side(self.level)), self.app.new_seed())
        return start_session(self.app, match, match.setup.bots, self.home)
