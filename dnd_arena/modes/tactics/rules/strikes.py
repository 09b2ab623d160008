"""The formulas for chance, damage and healing. The rules, forecasts and bots all use these."""

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import DEFENCE_COST, PIP_COSTS, Defence
from dnd_arena.modes.tactics.rules.character import Blow
from dnd_arena.modes.tactics.rules.setup import Formulas
from dnd_arena.modes.tactics.rules.stats import HARMABLE, POOLS, Hand, Skill, Stat
from dnd_arena.modes.tactics.rules.unit import Unit

# Chances are in thousandths, so that a percentage scaled by cover is still a whole number.
CERTAIN = 1000


class Strike(Value, frozen=True):
    """An attack as one character would make it now, before the target's cover and armor."""

    name: Name
    pips: int
    percent: int
    low: int
    high: int
    harms: Stat
    min_range: int
    max_range: int
    ranged: bool
    aimed: bool

    @property
    def fires(self) -> bool:
        """Whether it spends ammunition."""
        return self.ranged and self.name != actions.THROW

    def chance(self, cover: int) -> int:
        """Return the chance to hit, in thousandths, against a target with that much cover."""
        return self.percent * (100 - (cover if self.ranged else 0)) // 10

    def damages(self, target: Unit) -> list[int]:
        """List what the target would lose for each face of the damage die."""
        armor = target.armor_against(self.harms)
        return [max(roll - armor, 0) for roll in range(self.low, self.high + 1)]


def _within_bounds(percent: int, formulas: Formulas) -> int:
    return min(max(percent, formulas.least_chance), formulas.greatest_chance)


def strikes_of(unit: Unit, formulas: Formulas) -> dict[str, Strike]:
    """Return, by name, the attacks that a character's skills and weapon in hand give it."""
    stats, skills = unit.stats, unit.character.skills
    strikes = {}

    def grant(name: str, skill: Skill, blow: Blow, ranged: bool = False, pips: int = 0) -> None:
        aimed = name in (actions.MELEE_AIMED, actions.RANGED_AIMED)
        percent = formulas.attack_base + skills.of(skill) // formulas.skill_divisor
        percent += blow.accuracy + stats[Stat.ACCURACY] + aimed * formulas.aimed_bonus
        bonus = stats[blow.power] // formulas.power_divisor
        if name in actions.UNARMED and blow.harms is Stat.PHYSICAL:
            bonus += stats[Stat.UNARMED]
        low, high = blow.low + bonus, blow.high + bonus
        if name == actions.MELEE_HEAVY:
            percent -= formulas.heavy_penalty
            low, high = low * formulas.heavy_multiplier, high * formulas.heavy_multiplier
        strikes[name] = Strike(
            name,
            pips or PIP_COSTS[name],
            _within_bounds(percent, formulas),
            low,
            high,
            blow.harms,
            blow.min_range,
            blow.max_range,
            ranged,
            aimed,
        )

    if weapon := unit.weapon:
        ranged = unit.in_hand is Hand.RANGED
        shots = (actions.RANGED_STANDARD, actions.RANGED_AIMED)
        swings = (actions.MELEE_STANDARD, actions.MELEE_AIMED, actions.MELEE_HEAVY)
        for name in shots if ranged else swings:
            grant(name, weapon.skill, weapon.blow, ranged)
        if spell := weapon.spell:
            grant(spell.name, Skill.MAGIC, spell.blow, ranged, spell.pips)
        grant(actions.THROW, weapon.skill, weapon.thrown, ranged=True)
    if skills.karate:
        grant(actions.KARATE_CHOP, Skill.KARATE, formulas.karate_chop)
        grant(actions.KARATE_KICK, Skill.KARATE, formulas.karate_kick)
    grant(actions.PUNCH, Skill.BRAWLING, formulas.punch)
    grant(actions.KICK, Skill.BRAWLING, formulas.kick)
    grant(actions.SLAP, Skill.BRAWLING, formulas.slap)
    return strikes


def defence_refusal(unit: Unit, defence: Defence, strike: Strike) -> str | None:
    """Return why the character cannot use a defence against the attack, or None if it can."""
    if strike.ranged and defence not in (Defence.DODGE, Defence.SHIELD_BLOCK):
        return "cannot stop a ranged attack"
    match defence:
        case Defence.BRAWLING_PARRY if not unit.character.skills.brawling:
            return "needs Brawling"
        case Defence.KARATE_PARRY if not unit.character.skills.karate:
            return "needs Karate"
        case Defence.MELEE_PARRY if unit.in_hand is not Hand.MELEE or unit.weapon is None:
            return "needs a melee weapon in hand"
        case Defence.SHIELD_BLOCK if unit.character.shield is None:
            return "needs a shield"
    return None


def defence_chance(unit: Unit, defence: Defence, strike: Strike, formulas: Formulas) -> int:
    """Return the chance, in thousandths, that a defence stops the attack."""
    character = unit.character
    if defence is Defence.DODGE:
        percent = formulas.dodge_base + unit.stats[Stat.DEXTERITY]
    else:
        skill = {
            Defence.BRAWLING_PARRY: Skill.BRAWLING,
            Defence.KARATE_PARRY: Skill.KARATE,
            Defence.SHIELD_BLOCK: Skill.SHIELD,
        }.get(defence, character.melee.skill)
        percent = formulas.parry_base + character.skills.of(skill) // formulas.skill_divisor
        if defence is Defence.SHIELD_BLOCK and character.shield:
            percent += character.shield.block
    if strike.aimed:
        percent //= formulas.aimed_defence_divisor
    return _within_bounds(percent, formulas) * 10


def known_defences(unit: Unit, strike: Strike, formulas: Formulas) -> dict[Defence, int]:
    """Return the chance of each defence that suits the attack, even with no pip to pay."""
    return {
        defence: defence_chance(unit, defence, strike, formulas)
        for defence in Defence
        if defence_refusal(unit, defence, strike) is None
    }


def open_defences(unit: Unit, strike: Strike, formulas: Formulas) -> dict[Defence, int]:
    """Return the chance of each defence that the character can pay for and use now."""
    return known_defences(unit, strike, formulas) if unit.pips >= DEFENCE_COST else {}


def heal_amount(healer: Unit, formulas: Formulas) -> int:
    return formulas.heal_base + healer.character.skills.magic // formulas.power_divisor


def healing(healer: Unit, patient: Unit, formulas: Formulas) -> dict[Stat, int]:
    """Return what a Heal would give back to each damaged pool and drained attribute."""
    for_pool = heal_amount(healer, formulas)
    for_attribute = max(for_pool // formulas.heal_attribute_divisor, 1)
    return {
        stat: min(harm, for_pool if stat in POOLS else for_attribute)
        for stat in HARMABLE
        if (harm := patient.harm(stat))
    }
