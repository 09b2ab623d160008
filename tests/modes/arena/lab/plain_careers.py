"""The lab's career policy written the obvious way: exact odds, and every duel as a match."""

from functools import lru_cache

from msgspec.structs import replace

from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.rules.luck import attack_moments
from dnd_arena.modes.arena.rules.odds import odds
from dnd_arena.modes.arena.rules.sides import Side
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, Weapon


@lru_cache(maxsize=4096)
def _chance(fighter, level):
    return odds(Side.of(fighter), Side(level=level)).win


def _shop(career):
    def merit(item):
        fighter = career.fighter.wearing(item)
        if isinstance(item, Weapon):
            return attack_moments(fighter, fighter)[0]
        return fighter.armor_class

    for worn, table in ((career.fighter.weapon, WEAPONS), (career.fighter.armor, ARMORS)):
        within_reach = [item for item in table if career.cost(item) <= career.gold]
        career = career.equip(max([worn, *within_reach], key=merit))
    return career


def plain_career(origin, policy):
    """The career at its end."""
    rolls = (origin.recruit(roll, "Recruit") for roll in range(1, policy.rolls + 1))
    career = Career(origin, max(rolls, key=lambda fighter: _chance(fighter, 1)))
    career = replace(career, capped_pay=policy.capped_pay)
    while career.alive and career.champion_after is None:
        career = _shop(career)
        level = career.highest_open
        while level > 1 and career.fighter.level < 20:
            if _chance(career.fighter, level) >= policy.least_odds:
                break
            level -= 1
        career, _ = career.fight(level)
    return career
