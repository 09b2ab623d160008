"""Choosing three of the six characters."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import astuple

from dnd_arena.core.text import Role, Text, join_with_and, plural
from dnd_arena.rulesets.skirmish import party as parties
from dnd_arena.rulesets.skirmish.content import CHARACTERS, PARTY_SIZE
from dnd_arena.rulesets.skirmish.mode import HELP
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.screen import Next
from dnd_arena.ui.screens.skirmish.party_draft import PartyDraft
from dnd_arena.ui.screens.skirmish.shop import Shop
from dnd_arena.ui.screens.skirmish.stats import SHORT_LABELS, gear_text, stat_cells
from dnd_arena.ui.widgets import Column, Fill, GridOrPlain, Panel, Table, Widget

_HEADER = ("Name", "Role", "Str", "Dex", "Con", "Int", "Wis", "Luck", "HP", "")
_ALIGN = ">" * len(SHORT_LABELS)


def _portrait(name: str) -> Widget:
    character, (kitted,) = CHARACTERS[name], parties.with_usual_gear([name])
    rows = [("No gear", *stat_cells(character.fighter)), ("Usual kit", *stat_cells(kitted))]
    return Panel(
        character.blurb,
        GridOrPlain(""),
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

    def __init__(self, draft: PartyDraft) -> None:
        super().__init__(draft.app, draft.home)
        self._draft = draft
        if len(draft.party) == PARTY_SIZE:
            self.cursor = len(CHARACTERS)

    def entries(self) -> Sequence[Entry]:
        party = self._draft.party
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
                lambda: Shop(self._draft, lambda: self),
                refusal=f"recruit {plural(missing, 'more character')} first" if missing else "",
            ),
            Entry("s", "Start from the suggested party", self._suggest),
        ]

    def body(self) -> Widget:
        names = list(CHARACTERS)
        return Column(
            Panel(self.menu(_HEADER, "<<>>>>>>><")),
            GridOrPlain(
                _portrait(names[self.cursor]) if self.cursor < len(names) else self._muster()
            ),
            GridOrPlain(plain=Column(*map(_portrait, names)) if self.app.plain else None),
        )

    def status(self) -> Text:
        party = self._draft.party
        names = join_with_and([member.name for member in party]) or "choose three"
        gold = Role.GOLD(f"{parties.gold_left(party):,} gold")
        return (f"Party ({len(party)} of {PARTY_SIZE}): ", Role.STRONG(names), "  ", gold)

    def _cells(self, name: str) -> Sequence[Text]:
        fighter = CHARACTERS[name].fighter
        joined = parties.is_recruited(self._draft.party, name)
        standing = Role.SIDE_A("■ in the party") if joined else ""
        return fighter.role, *map(str, astuple(fighter.stats)), standing

    def _muster(self) -> Widget:
        party = self._draft.party
        rows: list[Sequence[Text]] = [
            (Role.SIDE_A(member.name), *stat_cells(member)) for member in party
        ]
        table = Table(rows, ("", *SHORT_LABELS), "<" + _ALIGN)
        return Panel(Fill(table if party else Role.MUTED("Nobody yet.")), title="Your party")

    def _toggle(self, name: str) -> Next:
        party = self._draft.party
        if parties.is_recruited(party, name):
            self._draft.keep(parties.dismiss(party, name))
            return self.saying(f"{name} leaves the party.")
        self._draft.keep(parties.recruit(party, name))
        if len(self._draft.party) == PARTY_SIZE:
            self.cursor = len(CHARACTERS)
        return None

    def _suggest(self) -> None:
        self._draft.keep(parties.suggested_party())
        self.cursor = len(CHARACTERS)
