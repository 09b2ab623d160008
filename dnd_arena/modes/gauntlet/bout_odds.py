"""`odds` for the Gauntlet: one bout under best play, for a gladiator given by its numbers."""

from dnd_arena.core.fields import Fields, choose
from dnd_arena.core.mode import Odds
from dnd_arena.core.text import Role, Text, percent
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.sides import parse_fighter
from dnd_arena.modes.gauntlet.solver.solutions import odds_against


class BestPlayOdds(Odds, frozen=True):
    value: float = 0
    hp_lost: float = 0


def bout_odds(content: Content, fields: Fields, foe_name: str) -> tuple[Odds, list[Text]]:
    fighter = parse_fighter(content, fields)
    foes = {foe.name: foe for foe in content.foes if foe.role != "ghost"}
    foe = choose("foe", foe_name, foes)
    value, death, hp_lost, _ = odds_against(fighter, foe, fighter.max_hp)
    return BestPlayOdds(1 - death, death, 0.0, value, hp_lost), [
        Role.TITLE(f"One bout against {foe.name}, under best play"),
        f"A: attack {fighter.attack:+}, AC {fighter.ac}, hp {fighter.max_hp}, "
        f"{fighter.damage} a strike, critical {fighter.critical_from}/x{fighter.critical_strikes}",
        "",
        ("Wins             ", Role.GOOD(percent(1 - death))),
        ("Dies             ", Role.BAD(percent(death))),
        f"Hit points lost  {hp_lost:z.2f} of {fighter.max_hp}",
        (f"Value            {value:z.2f}", Role.MUTED(f"  (a death counts as -{fighter.max_hp})")),
    ]
