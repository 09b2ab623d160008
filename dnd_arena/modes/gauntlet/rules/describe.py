"""Moves, perks, intents and hardships in words, made from their numbers so that they stay true."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from dnd_arena.core.text import join_with_and, plural, sentence
from dnd_arena.modes.gauntlet.rules.dice_changes import DICE_CHANGES
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, WeaponWare
from dnd_arena.modes.gauntlet.rules.moves import STUDIED_COST, Changes, Effect, Move, changes_of
from dnd_arena.modes.gauntlet.rules.round import CLEAN, CLOSE, FAR_APART, HALF_DIE, LOW_DIE, Fighter
from dnd_arena.modes.gauntlet.rules.setup import Content, Hardship

_CONDITIONS = {
    "pair": "the dice are a pair",
    "close": f"the dice are within {CLOSE}",
    "far apart": f"the dice are {FAR_APART} or more apart",
    "both low": f"both dice are {HALF_DIE} or less",
    "low attack": f"you attack with {LOW_DIE} or less",
    "low defence": f"you defend with {LOW_DIE} or less",
    "higher attacks": "the higher die attacks",
    "lower attacks": "the lower die attacks",
    "even attack": "you attack with an even die",
    "odd defence": "you defend with an odd die",
    "paid move": "the move costs stamina",
    "free move": "the move is free",
    "studied move": "the foe has studied the move",
    "opening": "the foe's intent deals no damage",
    "bloodied": "you are at half health or less",
    "foe bloodied": "the foe is at half health or less",
    "hit": "you hit",
    "clean hit": f"you hit clean ({CLEAN} to spare)",
    "miss": "you miss",
    "critical": "you land a critical",
    "held": "you hold off a blow",
    "clean hold": f"you hold with {CLEAN} to spare",
    "struck": "you are struck",
}
REACTION_WORDS = {
    "if_rested": "rest",
    "if_hit": "hit",
    "if_held": "hold",
    "if_clean": "hit clean",
    "if_heavy": "hit hard",
}


def changes_text(changes: Changes, when: Collection[str] = ()) -> str:
    """`when` is the conditions that have been stated, which need no repeating."""
    return ", ".join(_change(name, amount, when) for name, amount in changes_of(changes))


def _change(name: str, amount: int, when: Collection[str]) -> str:
    rolls = "+" + plural(amount, "damage roll")
    hits, holds = (any(each.endswith(end) for each in when) for end in ("hit", ("held", "hold")))
    return {
        "critical": f"critical range {amount} wider",
        "rolls": rolls if hits else f"{rolls} on a hit",
        "counter": rolls if holds else f"{rolls} if you hold",
        "extra": f"+{amount} damage",
        "block": f"take {amount} less",
        "harm": f"lose {amount} hp",
    }.get(name, f"{amount:+} {name}")


@lru_cache(maxsize=64)
def move_text(move: Move) -> str:
    dice = DICE_CHANGES[move.dice].words if move.dice else ""
    parts = ("no attack" if move.rests else "", dice, changes_text(move))
    return ", ".join(filter(None, parts)) or "a plain attack"


def effect_text(effect: Effect) -> str:
    change = changes_text(effect, effect.when)
    if effect.cost:
        price = f"costs {abs(effect.cost)} {'less' if effect.cost < 0 else 'more'} stamina"
        change = ", ".join(filter(None, (price, change)))
    when = join_with_and([_CONDITIONS[condition] for condition in effect.when])
    occasion = ", ".join(filter(None, (effect.move, when and f"if {when}")))
    if effect.harm and not occasion:
        occasion = "each round"
    return f"{occasion}: {change}" if occasion else change


@lru_cache(maxsize=256)
def perk_text(perk: Perk) -> str:
    """All that a perk gives, in short sentences."""
    parts = []
    if isinstance(perk, WeaponWare):
        bonus = f"{perk.damage:+}" if perk.damage else ""
        parts.append(f"{perk.weapon.damage}{bonus} {perk.weapon.critical}")
    elif perk.damage:
        parts.append(f"{perk.damage:+} on each damage roll")
    if isinstance(perk, ArmorWare):
        cap = "" if perk.armor.max_dex is None else f", Dexterity up to +{perk.armor.max_dex}"
        parts.append(f"+{perk.armor.bonus} defence{cap}")
    parts += [f"{perk.hp:+} hit points"] if perk.hp else []
    parts += [f"{perk.stamina:+} stamina"] if perk.stamina else []
    parts += [f"rest heals {perk.rest} more"] if perk.rest else []
    if move := perk.move:
        price = f"{move.cost} stamina" if move.cost else "free"
        name = "" if move.name == perk.name else f", {move.name}"
        parts.append(f"new move{name} ({price}): {move_text(move)}")
    return " ".join(map(sentence, (*parts, *map(effect_text, perk.effects))))


def least_die(target: int, bonus: int) -> int:
    """The lowest die that reaches the target. A natural 20 always does."""
    return min(max(target - bonus, 1), 20)


def blow_damage(intent: Intent, fighter: Fighter) -> int:
    """What an intent deals if it lands, less what is always blocked."""
    block = sum(effect.block for effect in fighter.effects if not (effect.when or effect.move))
    return max(intent.damage - block, intent.chip)


def threat_text(intent: Intent, fighter: Fighter) -> str:
    """What an intent does, before any move, or any effect that does not always count."""
    if not intent.attacks:
        return "no attack"
    damage = blow_damage(intent, fighter)
    if damage == intent.chip and damage and not intent.drain:
        return f"{damage} damage, whatever you do"
    harms = [f"{damage} damage"] if intent.damage else []
    harms += [f"{intent.drain} stamina lost"] if intent.drain else []
    die = least_die(intent.threat, fighter.ac - 10)
    defence = "20" if die == 20 else f"{die} or more"
    unless = f", or {intent.chip} if" if intent.chip else " unless"
    return f"{' and '.join(harms)}{unless} you defend on {defence}"


def opening_text(intent: Intent, fighter: Fighter) -> str:
    die = least_die(intent.ac, fighter.attack)
    bonus = intent.roll_bonus
    rolls = f", for {abs(bonus)} {'more' if bonus > 0 else 'less'} a roll" if bonus else ""
    clean_die = intent.ac + CLEAN - fighter.attack
    clean = f" (clean on {max(clean_die, 1)})" if intent.if_clean else ""
    thorns = f", but lose {intent.thorns} hp" if intent.thorns else ""
    return f"you hit on {'20' if die == 20 else f'{die} or more'}{clean}{rolls}{thorns}"


def follow_ups_text(weights: dict[str, int]) -> str:
    total = sum(weights.values())
    likeliest = sorted(weights, key=lambda name: -weights[name])
    if len(weights) == 1:
        return likeliest[0]
    return ", ".join(f"{name} {weights[name] / total:.0%}" for name in likeliest)


def provoked_intent(weights: dict[str, int], usual: dict[str, int]) -> str:
    """The intent whose chance has grown the most."""

    def gain(name: str) -> float:
        return weights[name] / sum(weights.values()) - usual.get(name, 0) / sum(usual.values())

    return max(weights, key=gain)


def provoked_text(weights: dict[str, int], usual: dict[str, int]) -> str:
    """That intent, with a question mark unless it is certain."""
    return provoked_intent(weights, usual) + "?" * (len(weights) > 1)


def fury_text(foe: Foe) -> str:
    gains = [f"+{foe.fury} damage"] if foe.fury else []
    gains += [f"{foe.fury_threat} harder to hold off"] if foe.fury_threat else []
    return f"Fury at {foe.hp // 2} hp: {', '.join(gains)}." if gains else ""


def studied_text(moves: Sequence[str]) -> str:
    each = " each" * (len(moves) > 1)
    return f"The foe has studied {join_with_and(list(moves))}: +{STUDIED_COST} stamina{each}."


def damage_text(fighter: Fighter) -> str:
    return f"{fighter.weapon.damage}{fighter.damage:+}" if fighter.damage else fighter.weapon.damage


def tier_text(content: Content, tier: int) -> str:
    """What a tier above the first adds."""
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
        f"rest heals {hardship.less_rest} less": hardship.less_rest,
    }
    return sentence(join_with_and([text for text, amount in parts.items() if amount]) or "none")
