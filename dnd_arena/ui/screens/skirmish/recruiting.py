"""Choosing three of the six characters."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import astuple

from dnd_arena.core.text import Role, Text, listed, plural
from dnd_arena.rulesets.skirmish import party as parties
from dnd_arena.rulesets.skirmish.content import CHARACTERS, PARTY_SIZE
from dnd_arena.rulesets.skirmish.mode import HELP
from dnd_arena.ui.screen import Next
from dnd_arena.ui.screens.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.screens.skirmish.camp import Camp
from dnd_arena.ui.screens.skirmish.figures import SHORT_LABELS, figure_cells, gear_text
from dnd_arena.ui.screens.skirmish.shop import Shop
from dnd_arena.ui.widgets import Column, Either, Fill, Panel, Table, Widget

_HEADER = ("Name", "Role", "Str", "Dex", "Con", "Int", "Wis", "Luck", "HP", "")
_ALIGN = ">" * len(SHORT_LABELS)


def _portrait(name: str) -> Widget:
    character, (kitted,) = CHARACTERS[name], parties.with_usual_kits([name])
    rows = [("No gear", *figure_cells(character.fighter)), ("Usual kit", *figure_cells(kitted))]
    return Panel(
        character.blurb,
        Either(""),
        Table(rows, ("", *SHORT_LABELS), "<" + _ALIGN),
        Fill(Role.MUTED(f"Usual kit: {gear_text(kitted)} ({parties.gear_cost(kitted):,} gold)")),
        title=f"{name} the {character.fighter.role}",
    )


class Recruiting(MenuScreen):
    title = "Recruit a Party"
    help = (
        "# Recruiting",
        "Choose a character to recruit, and again to dismiss with a full refund. The first recruit "
        "starts the battle in front.",
        *HELP,
    )

    def __init__(self, camp: Camp) -> None:
        super().__init__(camp.game, camp.home)
        self._camp = camp
        if len(camp.party) == PARTY_SIZE:
            self.cursor = len(CHARACTERS)

    def entries(self) -> Sequence[Entry]:
        party = self._camp.party
        missing = PARTY_SIZE - len(party)
        recruits = [
            Entry(key, name, partial(self._toggle, name), self._cells(name))
            for key, name in zip(LETTERS, CHARACTERS, strict=False)
        ]
        return [
            *recruits,
            Entry(
                "n",
                "Next: buy weapons and armor",
                lambda: Shop(self._camp, lambda: self),
                refusal=f"recruit {plural(missing, 'more character')} first" if missing else "",
            ),
            Entry("s", "Start from the suggested party", self._suggest),
        ]

    def body(self) -> Widget:
        names = list(CHARACTERS)
        return Column(
            Panel(self.menu(_HEADER, "<<>>>>>>><")),
            Either(_portrait(names[self.cursor]) if self.cursor < len(names) else self._muster()),
            Either(plain=Column(*map(_portrait, names)) if self.game.plain else None),
        )

    def status(self) -> Text:
        party = self._camp.party
        names = listed([member.name for member in party]) or "choose three"
        gold = Role.GOLD(f"{parties.gold_left(party):,} gold")
        return (f"Party ({len(party)} of {PARTY_SIZE}): ", Role.STRONG(names), "  ", gold)

    def _cells(self, name: str) -> Sequence[Text]:
        fighter = CHARACTERS[name].fighter
        joined = parties.is_recruited(self._camp.party, name)
        standing = Role.SIDE_A("■ in the party") if joined else ""
        return fighter.role, *map(str, astuple(fighter.stats)), standing

    def _muster(self) -> Widget:
        party = self._camp.party
        rows: list[Sequence[Text]] = [
            (Role.SIDE_A(member.name), *figure_cells(member)) for member in party
        ]
        table = Table(rows, ("", *SHORT_LABELS), "<" + _ALIGN)
        return Panel(Fill(table if party else Role.MUTED("Nobody yet.")), title="Your party")

    def _toggle(self, name: str) -> Next:
        party = self._camp.party
        if parties.is_recruited(party, name):
            self._camp.keep(parties.dismiss(party, name))
            return self.saying(f"{name} leaves the party.")
        self._camp.keep(parties.recruit(party, name))
        if len(self._camp.party) == PARTY_SIZE:
            self.cursor = len(CHARACTERS)
        return None

    def _suggest(self) -> None:
        self._camp.keep(parties.suggested_party())
        self.cursor = len(CHARACTERS)
