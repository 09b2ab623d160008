"""The rules of one bout: what the player may do with the dice, and what comes of it."""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.events import Blows, TrickUsed
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe, Intent, draw_intent
from dnd_arena.modes.gauntlet.rules.parts import is_bloodied
from dnd_arena.modes.gauntlet.rules.round import Fighter, Result, Situation, resolve, trick_prices
from dnd_arena.modes.gauntlet.rules.tricks import Faces, changed, uses_of


class Bout(Value, frozen=True):
    """A bout with this round's dice on the table. A finished bout keeps its last round's dice."""

    fighter: Fighter
    foe: Foe
    hp: int
    stamina: int
    foe_hp: int
    intent_place: int
    dice: Faces  # after the first round, the first die is the one that was kept
    round: int = 1
    rerolls: int = 0  # the rerolls made in this round
    poisoned: bool = False
    hit_last: bool = False

    @property
    def is_over(self) -> bool:
        return not (self.hp and self.foe_hp)

    @property
    def foe_bloodied(self) -> bool:
        return is_bloodied(self.foe_hp, self.foe.hp)

    @property
    def intent(self) -> Intent:
        return self.foe.intent_now(self.intent_place, self.foe_bloodied)

    @property
    def situation(self) -> Situation:
        sides = self.hp, self.fighter.max_hp, self.foe_hp, self.foe.hp
        return Situation(*sides, self.stamina, self.poisoned, self.hit_last)

    def price_of(self, name: str) -> int:
        prices = trick_prices(self.fighter, self.intent)
        return next(price for trick, price in prices if trick.name == name)


class Preview(NamedTuple):
    """The exact state of both sides after a placing. Only the next intent is left to chance."""

    result: Result
    hp: int
    foe_hp: int
    stamina: int
    taken: int  # 0 if the round kills the foe
    healed: int
    next: dict[str, int]


def begin_bout(fighter: Fighter, foe: Foe, hp: int, dice: Dice) -> Bout:
    faces = dice.roll(20), dice.roll(20), dice.roll(20)
    return Bout(fighter, foe, hp, fighter.start_stamina, foe.hp, 0, faces)


def choices(bout: Bout) -> list[Place | UseTrick]:
    """Returns every placing, and then every use of a trick that can be paid for."""
    options: list[Place | UseTrick] = [*placings(bout.dice)]
    for trick, price in trick_prices(bout.fighter, bout.intent):
        if price <= bout.stamina:
            options += uses_of(trick, bout.dice)
    return options


@lru_cache(maxsize=8192)
def placings(dice: Faces) -> tuple[Place, ...]:
    return tuple(Place(*faces) for faces in dict.fromkeys(permutations(dice)))


def preview(bout: Bout, place: Place) -> Preview:
    """Returns exactly what a placing of the dice would do, without playing it."""
    fighter, intent = bout.fighter, bout.intent
    result = resolve(fighter, intent, bout.situation, place.attack, place.defence, place.keep)
    foe_hp = max(bout.foe_hp - result.dealt, 0)
    healed, taken = min(result.healed, fighter.max_hp - bout.hp), result.taken if foe_hp else 0
    stamina = min(max(bout.stamina + result.stamina, 0), fighter.stamina)
    weights = getattr(intent, FOLLOW_UPS[result.follow_up])
    hp = max(bout.hp + healed - taken, 0)
    return Preview(result, hp, foe_hp, stamina, taken, healed, weights)


def after_trick(bout: Bout, use: UseTrick, new: Faces) -> Bout:
    """Returns the bout after the trick is paid for and the dice that it changes show `new`."""
    return replace(
        bout,
        dice=changed(bout.dice, use.old, new),
        stamina=bout.stamina - bout.price_of(use.trick),
        rerolls=bout.rerolls + (not use.new),
    )


def use_trick(bout: Bout, use: UseTrick, dice: Dice) -> tuple[Bout, TrickUsed]:
    new = use.new or (dice.roll(20),)
    after = after_trick(bout, use, new)
    return after, TrickUsed(use.trick, use.old, new, after.stamina)


def play_round(bout: Bout, place: Place, dice: Dice) -> tuple[Bout, Blows]:
    """Plays a placing, and returns the bout at its next round (or its end) and the event."""
    ahead = preview(bout, place)
    result, faces = ahead.result, (dice.roll(20), dice.roll(20))
    blows = Blows(
        place.attack,
        place.defence,
        place.keep,
        result.hit,
        result.critical,
        result.riposte,
        result.held if bout.intent.attacks and ahead.foe_hp else None,
        result.strikes,
        result.dealt,
        ahead.healed,
        ahead.taken,
        result.recoil if ahead.foe_hp else 0,
        ahead.hp,
        ahead.stamina,
        ahead.foe_hp,
    )
    if not (ahead.hp and ahead.foe_hp):
        return replace(bout, hp=ahead.hp, stamina=ahead.stamina, foe_hp=ahead.foe_hp), blows
    return Bout(
        bout.fighter,
        bout.foe,
        ahead.hp,
        ahead.stamina,
        ahead.foe_hp,
        bout.foe.place_of(draw_intent(ahead.next, dice)),
        (result.kept, *faces),
        bout.round + 1,
        poisoned=result.poisoned,
        hit_last=result.hit,
    ), blows
