"""Describes rewards, intents and hardships. The words come from the numbers, so they stay true."""

from functools import lru_cache

from dnd_arena.core.text import join_with_and, plural, sentence
from dnd_arena.modes.gauntlet.rules.effects import Changes, Effect, Move, changes_of
from dnd_arena.modes.gauntlet.rules.first_moves import DICE_CHANGES
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, WeaponWare, strike_of
from dnd_arena.modes.gauntlet.rules.setup import Content, Hardship
from dnd_arena.modes.gauntlet.rules.tricks import Trick

REACTION_WORDS = {
    "if_rested": "miss",
    "if_hit": "hit",
    "if_held": "hold",
    "if_clean": "hit clean",
    "if_heavy": "strike twice",
}


def changes_text(changes: Changes) -> str:
    return ", ".join(_change_text(name, amount) for name, amount in changes_of(changes))


def _change_text(name: str, amount: int) -> str:
    rolls = "+" + plural(amount, "damage roll")
    return {
        "critical": f"criticals {amount} lower",
        "rolls": f"{rolls} on a hit",
        "counter": f"{rolls} if you hold",
        "extra": f"deal {amount} more",
        "block": f"block {amount}",
        "harm": f"lose {amount} hp",
        "hits": "it hits",
        "misses": "it misses",
        "holds": "it holds",
        "fails": "the defence fails",
        "ripostes": "riposte",
        "strikes": "+" + plural(amount, "strike"),
        "doubles": "double your strikes",
        "damage": f"strikes deal {amount:+}",
        "heal": f"heal {amount}",
        "poison": f"poison the foe for {amount} a round",
        "grow": f"the kept die {'grows' if amount > 0 else 'shrinks'} by {abs(amount)}",
        "turns": "the kept die turns over",
    }.get(name, f"{amount:+} {name}")


def effect_text(effect: Effect) -> str:
    change = changes_text(effect)
    if effect.cost:
        price = f"costs {abs(effect.cost)} {'less' if effect.cost < 0 else 'more'} stamina"
        change = ", ".join(filter(None, (price, change)))
    occasion = ", ".join(filter(None, (effect.move, *(each.words for each in effect.conditions))))
    return f"{occasion}: {change}" if occasion else change


def trick_text(trick: Trick) -> str:
    return f"{trick.name} ({trick.cost} stamina): {trick.words}"


def move_text(move: Move) -> str:
    dice = DICE_CHANGES[move.dice].words if move.dice else ""
    parts = ("no attack" if move.rests else "", dice, changes_text(move))
    return ", ".join(filter(None, parts)) or "a plain attack"


def weapon_text(ware: WeaponWare) -> str:
    weapon = ware.weapon
    if weapon.sides > 1:  # under the first rules, damage is rolled
        return f"{weapon.damage}{f'{ware.damage:+}' if ware.damage else ''} {weapon.critical}"
    faces = "20" if weapon.critical_from == 20 else f"{weapon.critical_from}+"
    critical = plural(weapon.critical_rolls, "strike")
    return f"strikes for {strike_of(weapon) + ware.damage}; {critical} on {faces}"


@lru_cache(maxsize=256)
def perk_text(perk: Perk) -> str:
    """Describes all that a perk gives, in short sentences."""
    parts = []
    if isinstance(perk, WeaponWare):
        parts.append(weapon_text(perk))
    elif perk.damage:
        parts.append(_change_text("damage", perk.damage))
    if isinstance(perk, ArmorWare):
        cap = "" if perk.armor.max_dex is None else f", Dexterity up to +{perk.armor.max_dex}"
        parts.append(f"+{perk.armor.bonus} defence{cap}")
    if trick := perk.trick:
        name = "trick" if trick.name == perk.name else trick.name
        parts.append(f"{name} ({trick.cost} stamina): {trick.words}")
    if move := perk.move:
        parts.append(f"new move {move.name} ({move.cost} stamina): {move_text(move)}")
    parts += map(effect_text, perk.effects)
    parts += [f"{perk.hp:+} hit points"] if perk.hp else []
    parts += [f"{perk.stamina:+} max stamina"] if perk.stamina else []
    parts += [f"rest heals {perk.rest} more"] if perk.rest else []
    return " ".join(map(sentence, parts))


def build_name(gladiator: Gladiator) -> str:
    """Names the one or two commonest themes of a gladiator's perks: "pairs and low dice"."""
    themes = gladiator.themes.most_common(2)
    return " and ".join(theme for place, (theme, count) in enumerate(themes) if count > place)


def least_die(target: int, bonus: int) -> int:
    """Returns the lowest face that reaches the target with this bonus. A 20 always does."""
    return min(max(target - bonus, 1), 20)


def quirks_of(intent: Intent) -> list[str]:
    """Returns a phrase for each special thing that an intent does, besides its damage."""
    quirks = list(map(effect_text, intent.effects))
    quirks += [f"tricks cost {intent.tax} more"] if intent.tax else []
    quirks += [f"a failed defence: -{intent.drain} stamina"] if intent.drain else []
    quirks += [f"a hit: lose {intent.thorns} hp"] if intent.thorns else []
    return quirks + ([_change_text("damage", intent.strike_bonus)] if intent.strike_bonus else [])


def follow_ups_text(weights: dict[str, int]) -> str:
    total = sum(weights.values())
    likeliest = sorted(weights, key=lambda name: -weights[name])
    if len(weights) == 1:
        return likeliest[0]
    return " or ".join(f"{name} {weights[name] / total:.0%}" for name in likeliest)


def fury_text(foe: Foe) -> str:
    gains = [f"+{foe.fury} damage"] if foe.fury else []
    gains += [f"{foe.fury_threat} harder to hold off"] if foe.fury_threat else []
    return f"Fury at {foe.hp // 2} hp: {', '.join(gains)}." if gains else ""


def tier_text(content: Content, tier: int) -> str:
    """Describes the hardship and any new bosses that a tier above the first adds."""
    bosses = [foe.name for foe in content.foes if (foe.role, foe.tier) == ("boss", tier)]
    newcomers = f" New boss: {join_with_and(bosses)}." if bosses else ""
    return hardship_text(content.hardships[tier - 2]) + newcomers


def hardship_text(hardship: Hardship) -> str:
    parts = {
        f"foes have {hardship.foe_hp_percent}% more hit points": hardship.foe_hp_percent,
        f"every blow deals {hardship.foe_damage} more damage": hardship.foe_damage,
        f"bosses' threats are {hardship.boss_threat} higher": hardship.boss_threat,
        f"the surgeon asks {hardship.surgeon} more gold a hit point": hardship.surgeon,
        f"every foe studies {hardship.foe_studies} more of your moves": hardship.foe_studies,
        f"tricks cost {hardship.foe_tax} more against a foe's first intent": hardship.foe_tax,
        f"rest heals {hardship.less_rest} less": hardship.less_rest,
    }
    return sentence(join_with_and([text for text, amount in parts.items() if amount]) or "none")
