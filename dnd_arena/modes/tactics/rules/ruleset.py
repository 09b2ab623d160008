"""The rules: turn order, and what each action does."""

import dataclasses
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import get_args

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.grid import Square
from dnd_arena.core.ruleset import Decision, Outcome, Ruleset
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import DEFENCE_COST, PIP_COSTS, Action, Defence
from dnd_arena.modes.tactics.rules.character import Trait
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.objectives import HoldZone, ObjectiveSetup, objective_of
from dnd_arena.modes.tactics.rules.orders import legal_actions
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.state import Incoming, State
from dnd_arena.modes.tactics.rules.stats import Stat
from dnd_arena.modes.tactics.rules.strikes import CERTAIN, healing, open_defences, strikes_of
from dnd_arena.modes.tactics.rules.unit import FIRED, HEALING, USED, Unit

KNOCK_OUT, ZONE_HELD, LEADER_OUT = "last team standing", "held the zone", "put out the leader"


def start(setup: Setup, dice: Dice) -> tuple[State, list[Event]]:
    """Place the characters, toss the coin for ties, and begin the first turn."""
    units = tuple(
        Unit.enter(character, seat, square)
        for seat, team in enumerate(setup.teams)
        for character, square in zip(team.members, setup.map.starts[seat], strict=False)
    )
    coin = dice.roll(2) - 1
    before_round_one = State(setup.map, setup.formulas, setup.round_limit, units, coin, 0, (), 0)
    step = _Step(replace(before_round_one, objective=objective_of(setup)), dice)
    step.events.append(events.CoinTossed(coin))
    step.next_turn()
    return step.state, step.events


def victory(state: State) -> Outcome | None:
    """Return the outcome if a seat has won, or else None."""
    seats = [unit.seat for unit in state.units if not unit.fate]
    if 1 not in seats or 0 not in seats:
        return Outcome(int(1 in seats), KNOCK_OUT)
    if state.objective is None:
        return None
    for seat, leader in enumerate(state.leaders):
        if state.units[leader].fate:
            return Outcome(1 - seat, LEADER_OUT)
    if isinstance(state.objective, HoldZone) and state.objective.points in state.score:
        return Outcome(state.score.index(state.objective.points), ZONE_HELD)
    return None


def status(state: State) -> Decision[Action] | Outcome:
    """Return who must decide and what they may do, or the outcome if the game is over."""
    if won := victory(state):
        return won
    if state.turn == len(state.order):
        return Outcome(None, "round limit")
    if state.incoming:
        answers: list[Action] = [*map(actions.Defend, defences(state)), actions.Decline()]
        return Decision(state.units[state.incoming.target].seat, tuple(answers))
    return Decision(state.actor.seat, legal_actions(state))


def apply(state: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    """Play one legal action, and return the new state with what happened."""
    step = _Step(state, dice)
    match action:
        case actions.Move(to):
            step.move(to)
        case actions.Attack(name, target):
            step.attack(name, target)
        case actions.Boost(_, target):
            step.boost(target)
        case actions.Heal(target):
            step.heal(target)
        case actions.Swap():
            step.swap()
        case actions.Reload():
            step.reload()
        case actions.Stance():
            step.events.append(events.StanceTaken(state.active, state.actor.pips))
        case actions.Defend(defence):
            step.answer(defence)
        case actions.Decline():
            step.answer(None)
    if isinstance(action, actions.Stance) or not (step.state.actor.pips or step.state.incoming):
        step.next_turn()
    return step.state, step.events


def defences(state: State) -> dict[Defence, int]:
    """Return the chance, in thousandths, of each defence against the incoming attack."""
    assert state.incoming is not None
    return open_defences(state.units[state.incoming.target], state.incoming.strike, state.formulas)


def automatic_defence(state: State) -> actions.Defend:
    """Return the defence that is most likely to stop the incoming attack."""
    chances = defences(state)
    return actions.Defend(max(chances, key=chances.__getitem__))


def turn_order(units: Sequence[Unit], coin: int) -> tuple[int, ...]:
    """Sort the characters by falling Initiative. Ties alternate between seats, `coin` first."""
    standing = [number for number, unit in enumerate(units) if not unit.fate]
    standing.sort(key=lambda number: -units[number].initiative)
    order: list[int] = []
    for _, group in groupby(standing, key=lambda number: units[number].initiative):
        tied = list(group)
        by_seat = ([n for n in tied if units[n].seat == seat] for seat in (coin, 1 - coin))
        order += [number for pair in zip_longest(*by_seat) for number in pair if number is not None]
    return tuple(order)


class _Step:
    """One action being resolved: the state so far, and the events that led to it."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def move(self, to: Square) -> None:
        self.events.append(events.Moved(self.state.active, self.state.path_to(to)))
        self._pay(PIP_COSTS[actions.MOVE], replace(self.state.actor, square=to))

    def attack(self, name: str, target: int) -> None:
        """Pays for an attack and rolls it. A hit lands, or waits if the target can defend."""
        state, unit, victim = self.state, self.state.actor, self.state.units[target]
        strike = strikes_of(unit, state.formulas)[name]
        if strike.fires:
            unit = unit.gain(Trait(FIRED, Stat.AMMO, -1))
        elif name == actions.THROW:
            unit = replace(unit, thrown=(*unit.thrown, unit.in_hand))
            self.events.append(events.WeaponThrown(state.active, unit.in_hand))
        self._pay(strike.pips, unit)

        cover = state.ground.cover(unit.square, victim.square) if strike.ranged else 0
        chance, roll = strike.chance(cover), self.dice.roll(CERTAIN)
        hit = roll <= chance
        self.events.append(events.Attacked(state.active, target, name, cover, chance, roll, hit))
        if hit and open_defences(victim, strike, state.formulas):
            self.state = replace(self.state, incoming=Incoming(target, strike))
        elif hit:
            self._deal_damage(Incoming(target, strike))

    def answer(self, defence: Defence | None) -> None:
        """Rolls the target's defence, if it makes one, and lands the hit unless it is stopped."""
        incoming, chances = self.state.incoming, defences(self.state)
        assert incoming is not None
        self.state = replace(self.state, incoming=None)
        target, stopped = incoming.target, False
        if defence is None:
            self.events.append(events.Declined(target))
        else:
            self._put(target, self.state.units[target].spend(DEFENCE_COST))
            roll = self.dice.roll(CERTAIN)
            stopped = roll <= chances[defence]
            self.events.append(events.Defended(target, defence, chances[defence], roll, stopped))
        if not stopped:
            self._deal_damage(incoming)

    def boost(self, target: int) -> None:
        unit = self.state.actor
        assert unit.weapon is not None and unit.weapon.boon is not None
        boon = unit.weapon.boon
        self._pay(boon.pips, unit)
        self._put(target, self.state.units[target].gain(boon.trait))
        self.events.append(events.Boosted(self.state.active, target, boon.trait))

    def heal(self, target: int) -> None:
        state = self.state
        restored = healing(state.actor, state.units[target], state.formulas)
        traits = tuple(Trait(HEALING, stat, amount) for stat, amount in restored.items())
        self._pay(PIP_COSTS[actions.HEAL], state.actor.gain(Trait(USED, Stat.HEALS, -1)))
        for trait in traits:
            self._put(target, self.state.units[target].gain(trait))
        self.events.append(events.Healed(state.active, target, traits))

    def swap(self) -> None:
        unit = self.state.actor
        self._pay(PIP_COSTS[actions.SWAP], replace(unit, in_hand=unit.in_hand.other))
        self.events.append(events.Swapped(self.state.active, unit.in_hand.other))

    def reload(self) -> None:
        self._pay(PIP_COSTS[actions.RELOAD], self.state.actor.reloaded())
        self.events.append(events.Reloaded(self.state.active, self.state.actor.stats[Stat.AMMO]))

    def next_turn(self) -> None:
        """Pass the turn to the next character that can take it, unless the game is over."""
        while not victory(self.state):
            self.state = state = replace(self.state, turn=self.state.turn + 1)
            if state.turn >= len(state.order):
                if state.zone and state.round:
                    state = self._count_zone()
                if state.round == state.round_limit or victory(state):
                    return
                order = turn_order(state.units, state.coin)
                self.state = replace(state, round=state.round + 1, order=order, turn=0)
                self.events.append(events.RoundBegan(state.round + 1, order))
            if not self.state.actor.fate and self._begin_turn():
                return

    def _count_zone(self) -> State:
        state = self.state
        first, second = state.in_zone(0), state.in_zone(1)
        score = (state.score[0] + (first > second), state.score[1] + (second > first))
        self.events.append(events.ZoneCounted((first, second), score))
        self.state = replace(state, score=score)
        return self.state

    def _begin_turn(self) -> bool:
        """Age the active character's traits. Return False if losing a boon puts it out."""
        number, unit = self.state.active, self.state.actor
        ended = [
            events.BoostEnded(number, trait.name)
            for trait in unit.traits
            if trait.turns == 1 and trait.stat is not Stat.PIPS
        ]
        unit = unit.at_next_turn()
        self._put(number, unit)
        if unit.fate:
            self.events += [*ended, events.WentOut(number, unit.fate)]
        else:
            self.events += [events.TurnBegan(number, unit.pips), *ended]
        return not unit.fate

    def _deal_damage(self, incoming: Incoming) -> None:
        target, strike = incoming.target, incoming.strike
        face = self.dice.roll(strike.high - strike.low + 1) - 1
        damage = strike.damages(self.state.units[target])[face]
        victim = self.state.units[target].suffer(strike.harms, damage)
        self._put(target, victim)
        left = victim.left(strike.harms)
        self.events.append(events.Damaged(target, strike.harms, strike.low + face, damage, left))
        if victim.fate:
            self.events.append(events.WentOut(target, victim.fate))

    def _pay(self, pips: int, actor: Unit) -> None:
        self._put(self.state.active, actor.spend(pips))

    def _put(self, number: int, unit: Unit) -> None:
        units = self.state.units
        self.state = replace(self.state, units=(*units[:number], unit, *units[number + 1 :]))


RULES: Ruleset[Setup, State, Action, Event] = Ruleset(
    name="tactics",
    version=1,
    setup_type=Setup,
    action_types=get_args(Action),
    event_types=get_args(events.StandardEvent),
    start=start,
    status=status,
    apply=apply,
)
# Version 2 adds objectives, and changes nothing else.
OBJECTIVE_RULES = dataclasses.replace(
    RULES, version=2, setup_type=ObjectiveSetup, event_types=get_args(Event)
)
