"""Converts content that was written for the first rules to the three-dice round.

Weapons, conditions and most effects have an exact counterpart. Moves have none, so each becomes
the nearest trick, and the file's author is told.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from dnd_arena.core.text import join_with_and
from dnd_arena.modes.gauntlet.rules.conditions import Stage, contradict
from dnd_arena.modes.gauntlet.rules.describe import effect_text, trick_text
from dnd_arena.modes.gauntlet.rules.effects import Effect, Move, changes_of
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.setup import Hardship
from dnd_arena.modes.gauntlet.rules.tricks import Trick, TrickKind

PerkT = TypeVar("PerkT", bound=Perk)
Tell: TypeAlias = Callable[[str], None]

_PAID, _FREE = "stamina 0-1", "stamina 2+"
_CONDITIONS = {"paid move": _PAID, "studied move": _PAID, "free move": _FREE}
_TRICKS: dict[str, tuple[TrickKind, int]] = {
    "flip": ("flip", 0),
    "copy": ("copy", 0),
    "average": ("average", 0),
    "pool": ("shift", 6),
}


def upgraded_perk(perk: PerkT, tell: Tell) -> PerkT:
    effects = tuple(new for old in perk.effects for new in _effects(old, tell))
    trick = perk.trick or (perk.move and _trick(perk.move, tell))
    return replace(perk, move=None, trick=trick, effects=effects)


def upgraded_foe(foe: Foe, tell: Tell) -> Foe:
    """Converts a foe of the first rules. For each move that it studied, one intent taxes tricks."""
    intents = tuple(
        replace(
            intent,
            tax=intent.tax or int(place < foe.studies),
            effects=tuple(new for old in intent.effects for new in _effects(old, tell)),
        )
        for place, intent in enumerate(foe.intents)
    )
    return replace(foe, studies=0, intents=intents)


def upgraded_hardship(hardship: Hardship) -> Hardship:
    return replace(hardship, foe_studies=0, foe_tax=hardship.foe_tax or hardship.foe_studies)


def _trick(move: Move, tell: Tell) -> Trick:
    amount = max(move.attack, move.defence, 2)
    kind, amount = _TRICKS[move.dice.split()[0]] if move.dice else ("raise", amount)
    trick = Trick(name=move.name, does=kind, amount=amount, cost=max(move.cost, 1))
    tell(f"there are no moves now, so it gives the trick {trick_text(trick)}")
    return trick


def _effects(old: Effect, tell: Tell) -> Iterator[Effect]:
    """Yields the effects that stand for a version 1 effect, and tells of changes in meaning."""
    if contradict(old.when):
        tell(f"it can never be that {join_with_and(old.when)} hold together")
    when = [_CONDITIONS.get(each.removeprefix("not "), each) for each in old.when]
    if old.move:
        when.append(_FREE if old.move.casefold() == "strike" else _PAID)
    base = replace(old, when=tuple(dict.fromkeys(when))[:4], move=None, cost=0, rolls=0, counter=0)
    if not (old.move or old.rolls or old.counter or tuple(when) != old.when):
        yield old
        return
    new = [base] if changes_of(base) else []
    for result, strikes in (("hit", old.rolls), ("held", old.counter)):
        if strikes and base.stage < Stage.COUNTED:
            new.append(Effect(when=tuple(dict.fromkeys((*base.when, result))), strikes=strikes))
    if tuple(when) != old.when:
        now = "; ".join(map(effect_text, new)) or "nothing"
        tell(f'there are no moves now, so "{effect_text(old)}" is read as "{now}"')
    yield from new
