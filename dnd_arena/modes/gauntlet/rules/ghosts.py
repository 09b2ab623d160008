"""Makes a ghost, which is a foe, from one of the player's own dead gladiators."""

from msgspec.structs import replace

from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT, Content, Ghost
from dnd_arena.modes.gauntlet.rules.state import act_of

_GHOST_PREFIX = "Ghost of "
_KEEPSAKE_PREFIX = "Ghost's "
_KEEPSAKE_DAMAGE = 1  # what a ghost's weapon adds to the one that it carried in life
_MOST_DAMAGE = 20  # the limit of `Perk.damage`, beyond which a record would not load


def weapon_in_life(weapon: str) -> str:
    """Returns a weapon's original name, since a gladiator may die holding a ghost's copy."""
    return weapon.removeprefix(_KEEPSAKE_PREFIX)


def name_in_life(ghost: Ghost) -> str:
    """Returns the name of the ghost's gladiator, which may have been cut short to fit."""
    return ghost.foe.name.removeprefix(_GHOST_PREFIX)


def ghost_of(content: Content, name: str, weapon: str, bout: int, slayer: str) -> Ghost | None:
    """Returns the ghost of a gladiator that died in that bout, or None if it cannot be made.

    It waits where it fell, or just before the boss that slew it.
    """
    weapon = weapon_in_life(weapon)
    bout -= bout % BOUTS_IN_ACT == 0
    models = content.foes_of(act_of(bout), "ghost")
    ware = next((ware for ware in content.weapons if ware.name == weapon), None)
    if not models or ware is None:
        return None
    line = f"Slain by {slayer}. Lay it to rest, and its {weapon} is yours."
    foe = replace(models[0], name=(_GHOST_PREFIX + name)[:NAME_LIMIT].strip(), line=line)
    damage = min(ware.damage + _KEEPSAKE_DAMAGE, _MOST_DAMAGE)
    keepsake = (_KEEPSAKE_PREFIX + weapon)[:NAME_LIMIT].strip()
    return Ghost(bout, foe, replace(ware, name=keepsake, damage=damage))
