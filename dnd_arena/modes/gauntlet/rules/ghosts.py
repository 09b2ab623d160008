"""Making a foe of one of the player's own dead."""

from msgspec.structs import replace

from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT, Content, Ghost
from dnd_arena.modes.gauntlet.rules.state import act_of

_GHOST_PREFIX = "Ghost of "
_KEEPSAKE_PREFIX = "Ghost's "
_KEEPSAKE_DAMAGE = 1  # what a ghost's weapon adds to the one that it carried in life
_MOST_DAMAGE = 20  # the limit of `Perk.damage`, beyond which a record would not load


def weapon_in_life(weapon: str) -> str:
    """The weapon of which that one is a copy, since a gladiator may die with a ghost's."""
    return weapon.removeprefix(_KEEPSAKE_PREFIX)


def name_in_life(ghost: Ghost) -> str:
    """The name of the ghost's gladiator, as far as the ghost's own had room for it."""
    return ghost.foe.name.removeprefix(_GHOST_PREFIX)


def ghost_of(content: Content, name: str, weapon: str, bout: int, slayer: str) -> Ghost | None:
    """The ghost of a gladiator that died in that bout, or None if the content cannot make one.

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
