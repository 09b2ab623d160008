"""Varied words for blows and for the crowd. `turn` is any counter: the same one gives the same."""

from collections.abc import Sequence

from dnd_arena.core.splitmix import mix

_BLUNT = ("batters", "cracks", "hammers", "thumps", "rattles")
_EDGED = ("cuts", "slashes", "gashes", "bites into", "rakes")
# By a word in the weapon's name. Any other weapon is taken to have an edge.
_VERBS = {
    "unarmed": _BLUNT,
    "knuckles": _BLUNT,
    "mace": _BLUNT,
    "club": _BLUNT,
    "morningstar": _BLUNT,
    "hammer": _BLUNT,
    "axe": ("hews", "chops into", "hacks", "bites into"),
    "spear": ("pierces", "jabs", "stabs", "drives into"),
    "dagger": ("stabs", "nicks", "slips into", "pricks"),
}
_CRITICAL = ("rips into", "tears into", "crashes through", "staggers", "lays open")
_MISSES = ("goes wide", "is turned aside", "finds only air", "glances off", "falls short")
_DEATHS = ("falls", "drops to the sand", "goes down", "crumples", "sinks to the sand")
_SHOUTS = {
    "hit": ("Again!", "That's it!", "Press on!", "Harder!"),
    "critical": ("What a blow!", "Habet! Habet!", "Did you see that?"),
    "hurt": ("Ooh!", "Get up your guard!", "That will scar!", "Move your feet!"),
    "idle": ("Get on with it!", "Fight!", "We paid for blood!"),
}


def vary(options: Sequence[str], turn: int) -> str:
    """One of the options, and never the same one for two turns in a row."""
    lap, place = divmod(turn, len(options))
    order = sorted(range(len(options)), key=lambda each: mix(each + 31 * len(options[0])))
    if lap % 2 and len(order) > 3:
        order[1], order[2] = order[2], order[1]
    return options[order[place]]


def hit_verb(weapon: str, turn: int, critical: bool = False) -> str:
    """What a weapon of this name does to its target, as in `the Mace batters Odo`."""
    verbs = next((verbs for word, verbs in _VERBS.items() if word in weapon.lower()), _EDGED)
    return vary(_CRITICAL if critical else verbs, turn)


def miss_phrase(turn: int) -> str:
    """As in `the Mace goes wide`."""
    return vary(_MISSES, turn)


def death_phrase(turn: int) -> str:
    """As in `Odo drops to the sand`."""
    return vary(_DEATHS, turn)


def shout(occasion: str, turn: int) -> str:
    """What the crowd calls at a `hit`, a `critical`, a favourite `hurt` or an `idle` round."""
    return vary(_SHOUTS[occasion], turn)
