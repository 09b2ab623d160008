"""Collects what a finished run did that may count towards a laurel."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.events import Blows, BoutBegan, Exchange, Healed
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.rules.state import State

_Names = Annotated[tuple[Name, ...], Meta(max_length=BOUTS)]
_Amount = Annotated[int, Meta(ge=0, le=2**31)]


class Deeds(Value, frozen=True, omit_defaults=True):
    """A run's feats, saved with it so that laurels need no replay. The defaults earn nothing."""

    bosses: _Names = ()  # the bosses that were beaten
    dares: _Names = ()  # the handicap of each dare that was won
    moves: _Names = ()  # the talents that gave a trick, or in the first rules a move
    least_hp: _Amount | None = None  # the fewest hit points left after a win
    most_damage: _Amount = 0  # the most damage dealt in one round
    won_unhurt: bool = False
    beat_ghost: bool = False
    kept_weapon: bool = False  # whether every bout was fought with the school's weapon
    shunned_surgeon: bool = False


def deeds_of(state: State, events: Sequence[object]) -> Deeds:
    """Returns a run's deeds, given its last state and all of its events."""
    won = [past for past in state.history if past.result == "won"]
    exchanges = [event for event in events if isinstance(event, Blows | Exchange)]
    weapons = {event.weapon for event in events if isinstance(event, BoutBegan)}
    own_weapon, _ = state.setup.content.gear_of(state.gladiator.school)
    return Deeds(
        bosses=tuple(past.foe.name for past in won if past.foe.role == "boss"),
        dares=tuple(past.dare.handicap.name for past in won if past.dare),
        moves=tuple(each.name for each in state.gladiator.talents if each.trick or each.move),
        least_hp=min((each.hp for each in exchanges if not each.foe_hp), default=None),
        most_damage=max((each.dealt for each in exchanges), default=0),
        won_unhurt=any(not past.hp_lost for past in won),
        beat_ghost=any(past.foe.role == "ghost" for past in won),
        kept_weapon=weapons == {own_weapon.name},
        shunned_surgeon=not any(isinstance(event, Healed) for event in events),
    )
