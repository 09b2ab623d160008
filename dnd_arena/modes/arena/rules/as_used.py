"""A side's attack, armor class, hit points and damage, over all that it could be rolled as."""

from dnd_arena.core.text import range_text
from dnd_arena.modes.arena.rules import odds
from dnd_arena.modes.arena.rules.sides import Side, levels


def side_as_used(given: tuple[Side | None, Side | None], variant: str, seat: int) -> list[str]:
    if given == (None, None):
        return []
    sides = [side or Side() for side in given]
    side, level = sides[seat], levels(*sides)[seat]
    attackers = odds.possible_attackers(side, level)
    strengths = [strength for _, _, strength in attackers]
    share = f"{range_text(strengths, '+')} for {'' if side.strength else 'rolled '}Strength"
    if weapon := side.weapon:
        bonuses = dict.fromkeys(weapon.bonus + end for end in (min(strengths), max(strengths)))
        damage = " to ".join(weapon.dice_text + (f"{end:+}" if end else "") for end in bonuses)
        damage += f" (of which {share}), critical {weapon.critical}"
    else:
        dice = dict.fromkeys(drawn.damage for _, drawn, _ in attackers)
        damage = f"{' or '.join(dice)}, and {share}"
    attack = range_text((level + strength for strength in strengths), "+")
    armor_class = range_text(odds.possible_classes(side, level))
    hp = range_text(odds.possible_hp(side, level))
    return [f"attack {attack}, AC {armor_class}, hp {hp}", f"damage {damage}"]
