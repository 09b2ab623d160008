"""Seeds that carry what a run inherits from earlier ones, so that one seed is one run anywhere.

In `42+b9.21+g3.4.17.Jorund`, `b` lists the bosses that the run before beat. `g` is the ghost: the
bout of its death, its weapon, its slayer and its name. Foes and weapons are places in the content,
counted from 1, and a slayer of 0 is one that the content does not have.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dnd_arena.core.dice import Seed
from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.modes.gauntlet.rules.foes import ACTS
from dnd_arena.modes.gauntlet.rules.ghosts import ghost_of, weapon_in_life
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Content, Ghost, Named

_WITH_PAST = re.compile(
    rf"[0-9]+(?:\+b(?P<bosses>[0-9]+(?:\.[0-9]+){{,{ACTS - 1}}}))?"
    r"(?:\+g(?P<bout>[0-9]+)\.(?P<weapon>[0-9]+)\.(?P<slayer>[0-9]+)"
    rf"\.(?P<name>.{{1,{NAME_LIMIT}}}))?"
)


class Fallen(NamedTuple):
    """A dead gladiator, of whom a ghost can be made."""

    name: str
    weapon: str
    bout: int
    slayer: str | None


def daily_seed(day: str) -> Seed:
    return Seed.of(f"daily {day}")


def day_of(seed: Seed) -> date | None:
    """Returns the day whose daily run has this seed, or None."""
    with suppress(ValueError):
        day = date.fromisoformat(seed.text.removeprefix("daily "))
        return day if daily_seed(str(day)) == seed else None
    return None


def seed_with_past(
    content: Content, seed: Seed, bosses: Iterable[str], fallen: Fallen | None
) -> Seed:
    """Returns the seed with the beaten bosses and the ghost added, if the content has them."""
    text = seed.text
    if places := [str(place) for boss in bosses if (place := _place(content.foes, boss))]:
        text += "+b" + ".".join(places[:ACTS])
    if fallen and (weapon := _place(content.weapons, weapon_in_life(fallen.weapon))):
        text += f"+g{fallen.bout}.{weapon}.{_place(content.foes, fallen.slayer)}.{fallen.name}"
    return Seed.of(text)


def past_in(content: Content, seed: Seed) -> tuple[Ghost | None, tuple[str, ...]]:
    """Returns the ghost and the beaten bosses that a seed carries. Most seeds carry neither."""
    if (past := _WITH_PAST.fullmatch(seed.text)) is None:
        return None, ()
    places = past["bosses"].split(".") if past["bosses"] else []
    bosses = tuple(name for place in places if (name := _name(content.foes, place)))
    if not past["name"] or not 1 <= int(past["bout"]) <= BOUTS:
        return None, bosses
    weapon, slayer = _name(content.weapons, past["weapon"]), _name(content.foes, past["slayer"])
    ghost = ghost_of(content, past["name"], weapon, int(past["bout"]), slayer or "the Gauntlet")
    return ghost, bosses


def _place(things: Sequence[Named], name: str | None) -> int:
    return next((place for place, thing in enumerate(things, 1) if thing.name == name), 0)


def _name(things: Sequence[Named], place: str) -> str:
    return things[int(place) - 1].name if 1 <= int(place) <= len(things) else ""
