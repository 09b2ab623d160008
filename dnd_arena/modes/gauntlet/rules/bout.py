"""One bout: its choices, the exact preview of each, and playing a round."""

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.damage import Damage
from dnd_arena.modes.gauntlet.rules.events import Exchange
from dnd_arena.modes.gauntlet.rules.foes import FOLLOW_UPS, Foe, Intent, is_bloodied
from dnd_arena.modes.gauntlet.rules.moves import Move
from dnd_arena.modes.gauntlet.rules.round import Fighter, Result, can_play, resolve, stamina_after


class Bout(Value, frozen=True):
    """A bout with this round's dice on the table. Once it is over, they are the last round's."""

    fighter: Fighter
    foe: Foe
    hp: int
    stamina: int
    foe_hp: int
    intent_place: int
    dice: tuple[int, int]  # the higher first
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
    """Exactly what a choice does this round. Only the damage and the next intent are to roll."""

    result: Result
    damage: Damage
    stamina: int  # after the round
    follow_ups: dict[str, int]
    hp: int  # the gladiator's, if the foe still lives
    kill_chance: float

    @property
    def outcome(self) -> tuple[object, ...]:
        """Equal for two choices of a round if it makes no difference which is played."""
        return (*self.blows, self.stamina) if self.kill_chance < 1 else self.blows

    @property
    def blows(self) -> tuple[object, ...]:
        """The outcome without its stamina. Every sure kill has the same."""
        return (self.damage, self.hp, self.result.follow_up) if self.kill_chance < 1 else ()

    @property
    def death_chance(self) -> float:
        return 0 if self.hp else 1 - self.kill_chance


def begin_bout(fighter: Fighter, foe: Foe, hp: int, dice: Dice) -> Bout:
    return Bout(fighter, foe, hp, fighter.stamina, foe.hp, 0, _two_d20(dice))


def choices(bout: Bout) -> list[Play]:
    """Each move that can be played, with the higher die attacking and then with the lower."""
    high, low = bout.dice
    roles = [(high, low), (low, high)] if high > low else [(high, low)]
    return [
        Play(move.name, *dice)
        for move in bout.fighter.moves
        if can_play(bout.fighter, move, bout.stamina)
        for dice in roles
    ]


def preview(bout: Bout, play: Play) -> Preview:
    fighter, intent, move = bout.fighter, bout.intent, bout.move_named(play.move)
    result = resolve(
        fighter, intent, move, play.attack, play.defence, bout.bloodied, bout.foe_bloodied
    )
    damage = Damage(fighter.weapon, fighter.damage + intent.roll_bonus, result.rolls, result.flat)
    return Preview(
        result,
        damage,
        stamina_after(fighter, bout.stamina, result.stamina),
        getattr(intent, FOLLOW_UPS[result.follow_up]),
        max(bout.hp - result.taken, 0),
        damage.chance_of_at_least(bout.foe_hp),
    )


def play_round(bout: Bout, play: Play, dice: Dice) -> tuple[Bout, Exchange]:
    ahead, intent = preview(bout, play), bout.intent
    result, next_dice = ahead.result, _two_d20(dice)
    place = bout.foe.place_of(_weighted(ahead.follow_ups, dice))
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


def _drained(bout: Bout, play: Play, ahead: Preview) -> int:
    """The stamina that the foe really took, which is less than its drain if there was less."""
    fighter, harmless = bout.fighter, replace(bout.intent, drain=0)
    move, dice = bout.move_named(play.move), (play.attack, play.defence)
    result = resolve(fighter, harmless, move, *dice, bout.bloodied, bout.foe_bloodied)
    return stamina_after(fighter, bout.stamina, result.stamina) - ahead.stamina


def _two_d20(dice: Dice) -> tuple[int, int]:
    a, b = dice.roll(20), dice.roll(20)
    return (a, b) if a >= b else (b, a)


def _weighted(weights: dict[str, int], dice: Dice) -> str:
    left = dice.roll(sum(weights.values()))
    for name, weight in weights.items():
        left -= weight
        if left <= 0:
            return name
    raise AssertionError("a roll is never more than the sum of the weights")
