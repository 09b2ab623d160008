"""Encodes a bout as numbers. The dice are taken lowest first, however they lie on the table."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from struct import Struct
from typing import get_args

from dnd_arena.core.encoding import Encoding, filled, one_hot, packed
from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.gauntlet.rules.actions import Action, Place
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, MAX_INTENTS, Foe, Intent
from dnd_arena.modes.gauntlet.rules.round import Fighter, resolve, trick_prices
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.rules.tricks import (
    MAX_NUDGE,
    MAX_TRICKS,
    Faces,
    Trick,
    TrickKind,
    uses_of,
)
from dnd_arena.modes.gauntlet.solver.solutions import solution_for

ORDERS = tuple(permutations(range(3)))
NUDGES = (*range(-MAX_NUDGE, 0), *range(1, MAX_NUDGE + 1))
USES = 3 * len(NUDGES)  # the most ways in which one trick can be used
BOUT_ACTIONS = len(ORDERS) + MAX_TRICKS * USES
BOUT_PARTS = {
    "gladiator": (8,),
    "tricks": (MAX_TRICKS, len(get_args(TrickKind)) + 2),
    "foe": (3,),
    "pattern": (MAX_INTENTS, 8 + MAX_INTENTS),
    "intent": (8 + MAX_INTENTS,),
    "round": (8,),
    "placings": (len(ORDERS), 11),
}
_pack_placing = Struct("8f").pack  # it packs as `packed` does, in a quarter of the time


class BoutEncoding(Encoding[State, Action]):
    """Encodes a run's first bout as an episode, whose worth is counted as the solver's value is."""

    action_count = BOUT_ACTIONS
    parts = BOUT_PARTS

    def numbered(self, state: State, actions: Sequence[Action]) -> dict[int, Action]:
        return numbered_choices(_bout_of(state)) if state.phase == "bout" else {}

    def observe(self, state: State, seat: int) -> list[bytes]:
        return observe_bout(_bout_of(state))

    def picture(self, state: State) -> list[str]:
        return bout_picture(_bout_of(state))

    def worth(self, state: State, outcome: Outcome | None, seat: int) -> float:
        bout = _bout_of(state)
        return float(bout.hp or -bout.fighter.max_hp)

    def ends_early(self, state: State) -> bool:
        return state.phase == "aftermath"

    def exact_values(self, state: State) -> Mapping[Action, float]:
        bout = _bout_of(state)
        return dict(solution_for(bout.fighter, bout.foe, bout.hp).choice_values(bout).items())


def _bout_of(state: State) -> Bout:
    assert isinstance(state.bout, Bout)
    return state.bout


def numbered_choices(bout: Bout) -> dict[int, Action]:
    """Returns the legal actions by number. Of several numbers for one action, the lowest counts."""
    dice = tuple(sorted(bout.dice))
    numbered = _numbered_placings(dice).copy()
    for slot, (trick, price) in enumerate(trick_prices(bout.fighter, bout.intent)):
        if price <= bout.stamina:
            numbered |= _numbered_uses(trick, slot, dice)
    return numbered


@lru_cache(maxsize=2048)
def _numbered_placings(dice: Faces) -> dict[int, Action]:
    orders = list(permutations(dice))
    return {orders.index(faces): Place(*faces) for faces in orders}


@lru_cache(maxsize=8192)
def _numbered_uses(trick: Trick, slot: int, dice: Faces) -> dict[int, Action]:
    """Returns each way to use the trick on these dice, keyed by its action number."""
    numbered: dict[int, Action] = {}
    for use in uses_of(trick, dice):
        if len(use.old) == 2:
            place = list(permutations(dice, 2)).index(use.old)
        else:
            place = dice.index(use.old[0])
            place += 3 * NUDGES.index(use.new[0] - use.old[0]) if trick.does == "nudge" else 0
        numbered[len(ORDERS) + slot * USES + place] = use
    return numbered


def observe_bout(bout: Bout) -> list[bytes]:
    """Returns the bout as packed numbers, with a forecast for each order of the dice."""
    fighter, intent, now, dice = bout.fighter, bout.intent, bout.situation, sorted(bout.dice)
    shown, outlooks = _intent_parts(fighter, bout.foe, bout.intent_place, bout.foe_bloodied)
    hp, foe_hp = bout.hp, bout.foe_hp
    standing = foe_hp / 50, bout.stamina / 3, bout.poisoned, bout.hit_last, bout.foe_bloodied
    found = [
        packed(hp / 50),
        fighter_parts(fighter),
        _foe_parts(fighter, bout.foe),
        shown,
        packed(dice[0] / 20, dice[1] / 20, dice[2] / 20, *standing),
    ]
    for faces in permutations(dice):
        result = resolve(fighter, intent, now, *faces)
        kills = result.dealt >= foe_hp
        dealt, lost = (foe_hp, 0) if kills else (result.dealt, result.taken)
        if result.healed:
            lost -= min(result.healed, fighter.max_hp - hp)
        amounts = dealt / 10, lost / 10, result.stamina / 3, result.kept / 20
        row = _pack_placing(*amounts, result.hit, result.held, kills, lost >= hp)
        found += row, outlooks[result.follow_up]
    return found


@lru_cache(maxsize=64)
def fighter_parts(fighter: Fighter) -> bytes:
    """Packs the observation's `gladiator` part, less its first number, and its `tricks` part."""
    numbers = packed(
        fighter.max_hp / 50,
        fighter.attack / 20,
        fighter.ac / 20,
        fighter.damage / 10,
        fighter.critical_from / 20,
        fighter.critical_strikes / 3,
        fighter.stamina / 3,
    )
    tricks = (
        packed(*one_hot(get_args(TrickKind), trick.does), trick.cost / 3, trick.amount / 20)
        for trick in fighter.tricks
    )
    return numbers + filled(BOUT_PARTS["tricks"], *tricks)


def intent_numbers(fighter: Fighter, intent: Intent) -> tuple[float, ...]:
    """Returns an intent's scaled numbers: the dice that hit and hold, its damage and the rest."""
    hits_on, holds_on = intent.ac - fighter.attack, intent.threat + 10 - fighter.ac
    amounts = intent.damage, intent.chip, intent.strike_bonus, intent.thorns
    tens = (amount / 10 for amount in amounts)
    return hits_on / 20, holds_on / 20, *tens, intent.drain / 3, intent.tax / 3


def _chances(foe: Foe, weights: Mapping[str, int]) -> list[float]:
    total = sum(weights.values())
    return [weights.get(intent.name, 0) / total for intent in foe.intents]


@lru_cache(maxsize=256)
def _foe_parts(fighter: Fighter, foe: Foe) -> bytes:
    shape = BOUT_PARTS["pattern"]
    rows = (
        filled(shape[1:], packed(*intent_numbers(fighter, each), *_chances(foe, each.next)))
        for each in foe.intents
    )
    return packed(foe.hp / 50, foe.fury / 10, foe.fury_threat / 20) + filled(shape, *rows)


@lru_cache(maxsize=1024)
def _intent_parts(
    fighter: Fighter, foe: Foe, place: int, bloodied: bool
) -> tuple[bytes, list[bytes]]:
    """Returns the `intent` part, and the average next intent for each of FOLLOW_UPS."""
    intents = [foe.intent_now(each, bloodied) for each in range(len(foe.intents))]
    rows, intent = [intent_numbers(fighter, each) for each in intents], intents[place]

    def outlook(weights: Mapping[str, int]) -> bytes:
        weighted = list(zip(_chances(foe, weights), rows, strict=True))
        return packed(*(sum(chance * row[n] for chance, row in weighted) for n in range(3)))

    usual = outlook(intent.next)
    ways = (getattr(intent, way) for way in FOLLOW_UPS[1:])
    outlooks = [usual, *(outlook(weights) if weights else usual for weights in ways)]
    return packed(*rows[place], *one_hot(range(MAX_INTENTS), place)), outlooks


def bout_picture(bout: Bout) -> list[str]:
    """Returns a few lines of text that show both sides' hit points, the intent and the dice."""
    fighter, foe = bout.fighter, bout.foe
    lines = [
        f"You: {bout.hp}/{fighter.max_hp} hp, stamina {bout.stamina}/{fighter.stamina}",
        f"{foe.name}: {bout.foe_hp}/{foe.hp} hp",
    ]
    dice = " ".join(map(str, sorted(bout.dice)))
    table = f"Round {bout.round}: {bout.intent.name} for {bout.intent.damage}. Dice: {dice}"
    return lines if bout.is_over else [*lines, table]
