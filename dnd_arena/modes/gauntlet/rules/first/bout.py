"""One bout of the first rules: its choices, the exact preview of each, and playing a round."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.fields import fold_name
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.effects import Move, changes_of
from dnd_arena.modes.gauntlet.rules.events import Exchange
from dnd_arena.modes.gauntlet.rules.first.damage import Damage
from dnd_arena.modes.gauntlet.rules.first.round import (
    FirstFighter,
    Result,
    can_play,
    resolve,
    stamina_after,
)
from dnd_arena.modes.gauntlet.rules.first_moves import BASIC_MOVES, moves_of
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe, Intent, draw_intent
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.parts import MAX_STAMINA, is_bloodied


class FirstBout(Value, frozen=True):
    """A bout with this round's dice on the table. A finished bout keeps its last round's dice."""

    fighter: FirstFighter
    foe: Foe
    hp: int
    stamina: int
    foe_hp: int
    intent_place: int
    dice: tuple[int, int]  # the higher die comes first
    round: int = 1

    @property
    def is_over(self) -> bool:
        return not (self.hp and self.foe_hp)

    @property
    def bloodied(self) -> bool:
        return is_bloodied(self.hp, self.fighter.max_hp)

    @property
    def foe_bloodied(self) -> bool:
        return is_bloodied(self.foe_hp, self.foe.hp)

    @property
    def intent(self) -> Intent:
        return self.foe.intent_now(self.intent_place, self.foe_bloodied)

    def move_named(self, name: str) -> Move:
        for move in self.fighter.moves:
            if move.name == name:
                return move
        raise KeyError(name)


class Preview(Struct, frozen=True):
    """The exact result of a choice this round. Only the damage and next intent are left to roll."""

    result: Result
    damage: Damage
    stamina: int  # the stamina left after the round
    follow_ups: dict[str, int]
    hp: int  # the gladiator's hit points, if the foe survives


def begin_bout(fighter: FirstFighter, foe: Foe, hp: int, dice: Dice) -> FirstBout:
    return FirstBout(fighter, foe, hp, fighter.stamina, foe.hp, 0, _two_d20(dice))


def choices(bout: FirstBout) -> list[Play]:
    """Returns each playable move, with the higher die attacking and then with the lower."""
    high, low = bout.dice
    roles = [(high, low), (low, high)] if high > low else [(high, low)]
    return [
        Play(move.name, *dice)
        for move in bout.fighter.moves
        if can_play(bout.fighter, move, bout.stamina)
        for dice in roles
    ]


def preview(bout: FirstBout, play: Play) -> Preview:
    """Returns what a play would do, with the damage still to be rolled."""
    fighter, intent, move = bout.fighter, bout.intent, bout.move_named(play.move)
    result = resolve(
        fighter, intent, move, play.attack, play.defence, bout.bloodied, bout.foe_bloodied
    )
    damage = Damage(fighter.weapon, fighter.damage + intent.strike_bonus, result.rolls, result.flat)
    return Preview(
        result,
        damage,
        stamina_after(fighter, bout.stamina, result.stamina),
        getattr(intent, FOLLOW_UPS[result.follow_up]),
        max(bout.hp - result.taken, 0),
    )


def play_round(bout: FirstBout, play: Play, dice: Dice) -> tuple[FirstBout, Exchange]:
    ahead, intent = preview(bout, play), bout.intent
    result, next_dice = ahead.result, _two_d20(dice)
    place = bout.foe.place_of(draw_intent(ahead.follow_ups, dice))
    dealt = ahead.damage.roll(dice)
    foe_hp = max(bout.foe_hp - dealt, 0)
    hp = ahead.hp if foe_hp else bout.hp
    answered = bool(intent.attacks and (foe_hp or result.countered))
    exchange = Exchange(
        play.move,
        None if bout.move_named(play.move).rests else play.attack,
        play.defence,
        result.hit,
        result.critical,
        result.countered,
        result.held if answered else None,
        dealt,
        result.taken if foe_hp else 0,
        result.recoil if foe_hp else 0,
        _drained(bout, play, ahead) if foe_hp and intent.drain else 0,
        hp,
        ahead.stamina,
        foe_hp,
    )
    after = replace(bout, hp=hp, stamina=ahead.stamina, foe_hp=foe_hp)
    if not after.is_over:
        after = replace(after, intent_place=place, dice=next_dice, round=bout.round + 1)
    return after, exchange


def _drained(bout: FirstBout, play: Play, ahead: Preview) -> int:
    """Returns the stamina that the foe really drained, which is at most what there was."""
    fighter, harmless = bout.fighter, replace(bout.intent, drain=0)
    move, dice = bout.move_named(play.move), (play.attack, play.defence)
    result = resolve(fighter, harmless, move, *dice, bout.bloodied, bout.foe_bloodied)
    return stamina_after(fighter, bout.stamina, result.stamina) - ahead.stamina


def _two_d20(dice: Dice) -> tuple[int, int]:
    a, b = dice.roll(20), dice.roll(20)
    return (a, b) if a >= b else (b, a)


def fighter_of(gladiator: Gladiator, against: Foe | None = None) -> FirstFighter:
    """Returns the gladiator's numbers for a bout. Moves that the foe has studied cost more."""
    studied = gladiator.favourites[: against.studies] if against else ()
    moves = moves_of(gladiator.perks)
    spelling = {fold_name(move.name): move.name for move in moves}
    effects = [
        replace(effect, move=spelling.get(fold_name(effect.move), effect.move))
        if effect.move
        else effect
        for perk in gladiator.perks
        for effect in perk.effects
    ]
    always = [effect for effect in effects if not (effect.when or effect.move)]
    effects = [replace(each, attack=0, defence=0) if each in always else each for each in effects]

    def priced(move: Move) -> Move:
        change = sum(effect.cost for effect in effects if effect.move == move.name)
        # No perk puts a price on a free move, so that there is always something to play.
        cost = move.cost and max(move.cost + change, 0)
        cost = min(cost + (move.name in studied), MAX_STAMINA)
        return move if cost == move.cost else replace(move, cost=cost)

    return FirstFighter(
        gladiator.max_hp,
        gladiator.attack + sum(each.attack for each in always),
        gladiator.ac + sum(each.defence for each in always),
        gladiator.weapon.weapon,
        gladiator.damage_bonus,
        gladiator.stamina,
        tuple(map(priced, moves)),
        tuple(effect for effect in effects if changes_of(effect)),
        studied,
    )


def favourite_moves(fighter: FirstFighter, played: Sequence[str]) -> tuple[str, ...]:
    """Returns the moves played, commonest and then latest first, leaving out Strike and rests."""
    exempt = {BASIC_MOVES[0].name, *(move.name for move in fighter.moves if move.rests)}
    counts = Counter(name for name in reversed(played) if name not in exempt)
    return tuple(name for name, _ in counts.most_common())
