"""The exact odds of one Gauntlet bout under best play, for `odds` and `sweep`."""

from dataclasses import dataclass
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose
from dnd_arena.core.mode import Odds, PartOdds
from dnd_arena.core.text import Role, Text, percent
from dnd_arena.modes.gauntlet.rules.describe import effect_text
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.sides import fighter_fields, parse_fighter
from dnd_arena.modes.gauntlet.solver.solutions import odds_against


class BestPlayOdds(Odds, frozen=True):
    value: float = 0
    hp_lost: float = 0


@dataclass(frozen=True)
class OneBout:
    fighter: Fighter
    foe: Foe

    def odds(self) -> BestPlayOdds:
        value, death, hp_lost, _ = odds_against(self.fighter, self.foe, self.fighter.max_hp)
        return BestPlayOdds(1 - death, death, 0.0, value, hp_lost)

    def sides_as_used(self) -> list[list[str]]:
        own, foe = self.fighter, self.foe
        critical = "20" if own.critical_from == 20 else f"{own.critical_from}-20"
        numbers = (
            f"attack {own.attack:+}, AC {own.ac}, hp {own.max_hp}, {own.damage} a strike, "
            f"critical {critical}/x{own.critical_strikes}, stamina {own.stamina}"
        )
        tricks = ", ".join(f"{trick.name} ({trick.cost})" for trick in own.tricks) or "none"
        gladiator = [numbers, f"tricks: {tricks}", *map(effect_text, own.effects)]
        intents = ", ".join(intent.name for intent in foe.intents)
        return [gladiator, [f"{foe.name}: hp {foe.hp}; {intents}"]]

    def report(self) -> list[Text]:
        odds, hp = self.odds(), self.fighter.max_hp
        return [
            ("Wins             ", Role.GOOD(percent(odds.win))),
            ("Dies             ", Role.BAD(percent(odds.loss))),
            f"Hit points lost  {odds.hp_lost:z.2f} of {hp}",
            (f"Value            {odds.value:z.2f}", Role.MUTED(f"  (a death counts as -{hp})")),
        ]


def _foes(content: Content) -> dict[str, Foe]:
    return {foe.name: foe for foe in content.foes if foe.role != "ghost"}


def _parse_bout(content: Content, fields: Fields, foe_name: str) -> OneBout:
    # Imported late, since it imports numpy.
    from dnd_arena.modes.gauntlet.solver.exact import Solution

    try:
        fighter = parse_fighter(content, fields)
    except InputError as error:
        raise InputError(f"side A: {error}") from None
    foe = choose("foe", foe_name, _foes(content))
    Solution(fighter, foe, fighter.max_hp, "odds").check_size()
    return OneBout(fighter, foe)


def bout_odds(content: Content) -> PartOdds:
    """Returns what the lab needs to work out the exact odds of a single bout."""
    return PartOdds(
        method="one bout under best play, with exact odds",
        fields=fighter_fields(content),
        opponent="foe",
        opponents=tuple(_foes(content)),
        figures={"hp_lost": "Hit points lost", "value": "Value"},
        read=partial(_parse_bout, content),
    )
