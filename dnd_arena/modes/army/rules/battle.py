"""The battle itself. Its clock jumps from volley to volley, and it never loops over units."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heapreplace
from itertools import accumulate, chain
from typing import TypeAlias

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Outcome, Tagged, Value
from dnd_arena.modes.army.rules.army import TOO_LONG, VOLLEY_LIMIT, Army, Battle, Roster, cost_of

# Lining up this many squads for a new mix of cooldowns takes about as long as one volley.
_SQUADS_A_VOLLEY = 10


class FiringGroup:
    """Holds the squads that fire on one tick, with running totals from the front."""

    def __init__(self, places: list[int], sizes: list[int], attacks: list[int]) -> None:
        self.places = places
        self.attacks = [attacks[place] for place in places]
        self.shots = [0, *accumulate(sizes[place] for place in places)]
        self.damage = [0, *accumulate(sizes[place] * attacks[place] for place in places)]


class Force:
    """Tracks an army's losses during a battle, by arithmetic on whole squads."""

    def __init__(self, army: Army) -> None:
        squads = army.squads
        self._sizes = [squad.size for squad in squads]
        self._attacks = [squad.unit.attack for squad in squads]
        self._healths = [squad.unit.hit_points for squad in squads]
        self._by_cooldown: dict[int, list[int]] = defaultdict(list)
        for place, squad in enumerate(squads):
            self._by_cooldown[squad.unit.cooldown].append(place)
        self._groups: dict[tuple[int, ...], FiringGroup] = {}
        self._front = 0  # the first squad with anyone alive
        self._fallen = 0  # of that squad
        self._wounds = 0  # of its first living unit
        self.left = sum(self._sizes)
        self.hit_points = army.hit_points
        self.effort = 0  # in volleys

    @property
    def cooldowns(self) -> list[int]:
        return list(self._by_cooldown)

    def still_fires(self, cooldown: int) -> bool:
        """Return whether any unit with this cooldown is still alive."""
        return self._by_cooldown[cooldown][-1] >= self._front

    def aim(self, cooldowns: tuple[int, ...]) -> tuple[FiringGroup, int, int]:
        """Return the group that fires, its living shooters, and the damage lost to deaths."""
        group = self._groups.get(cooldowns)
        if group is None:
            places = sorted(chain.from_iterable(self._by_cooldown[each] for each in cooldowns))
            group = self._groups[cooldowns] = FiringGroup(places, self._sizes, self._attacks)
            self.effort += len(places) // _SQUADS_A_VOLLEY
        self.effort += 1 + len(cooldowns) // 2
        index = bisect_left(group.places, self._front)
        fallen = self._fallen if group.places[index] == self._front else 0
        shots = group.shots[-1] - group.shots[index] - fallen
        return group, shots, group.damage[index] + fallen * group.attacks[index]

    def take_pooled(self, group: FiringGroup, spent: int) -> None:
        """Take a volley in `stack`, where damage beyond a kill carries on."""
        damage = min(group.damage[-1] - spent, self.hit_points)
        kills, self._wounds = divmod(self._wounds + damage, self._healths[0])
        self.hit_points -= damage
        self._remove(kills)

    def take_shots(self, group: FiringGroup, spent: int) -> None:
        """Take a volley in `line`, where damage beyond a kill is lost.

        `spent` is how far along the group's running total of damage the volley has got.
        """
        totals = group.damage
        while self.left:
            health = self._healths[self._front]
            lethal = spent + health - self._wounds
            if lethal > totals[-1]:
                self._wounds += totals[-1] - spent
                self.hit_points -= totals[-1] - spent
                return
            killer = bisect_left(totals, lethal) - 1
            attack = group.attacks[killer]
            spent = lethal + (totals[killer] - lethal) % attack  # on to the end of that shot
            # The rest of the killer's squad takes the same number of shots for each further kill.
            per_kill = health + -health % attack
            behind = self._sizes[self._front] - self._fallen - 1
            further = min((totals[killer + 1] - spent) // per_kill, behind)
            spent += further * per_kill
            self.hit_points -= (1 + further) * health - self._wounds
            self._wounds = 0
            self._remove(1 + further)

    def _remove(self, kills: int) -> None:
        self.left -= kills
        self._fallen += kills
        if self._fallen == self._sizes[self._front]:
            self._front, self._fallen = self._front + 1, 0


# Up to this round every volley is an event. Later events each sum up a stretch that is a share
# of the rounds so far, so that a record grows with the logarithm of a battle's length.
DETAILED_ROUNDS = 200
_STRETCH_DIVISOR = 25


class Muster(Tagged, frozen=True, tag="muster"):
    side: int
    units: int
    hit_points: int
    cost: int


class Volley(Tagged, frozen=True, tag="volley"):
    """Records all that one side fired on one tick."""

    tick: int
    attacker: int
    shots: int
    damage: int  # the hit points that the target lost
    kills: int
    units_left: int  # the target's
    hp_left: int  # the whole target army's


class Barrage(Volley, frozen=True, tag="barrage"):
    """Sums up all that one side fired after the tick `since`, late in a long battle."""

    since: int


class Aftermath(Tagged, frozen=True, tag="aftermath"):
    tick: int
    survivors: tuple[int, int]
    cost_lost: tuple[int, int]


Event: TypeAlias = Muster | Volley | Barrage | Aftermath


class Ending(Value, frozen=True):
    """Holds the finished match's state. A round is a tick on which anyone fires."""

    ticks: int
    rounds: int
    survivors: tuple[int, int]
    hit_points: tuple[int, int]


class BattleOutcome(Outcome, frozen=True):
    survivors: tuple[int, int] = (0, 0)
    ticks: int = 0


def fight(battle: Battle) -> tuple[Ending, list[Event]]:
    """Fight to the end. Raises InputError if that takes more than VOLLEY_LIMIT volleys."""
    a, b = forces = [Force(army) for army in battle.armies]
    events: list[Event] = [
        Muster(side, forces[side].left, forces[side].hit_points, army.cost)
        for side, army in enumerate(battle.armies)
    ]
    take = Force.take_pooled if battle.variant == "stack" else Force.take_shots
    writer = _EventWriter(forces, events)
    tick = rounds = 0
    for tick, ready in _clock(forces):
        # Both sides aim before either is hit: whoever is alive as a tick starts fires in it.
        volleys = [(side, forces[side].aim(ready[side])) for side in (0, 1) if ready[side]]
        for side, (group, shots, spent) in volleys:
            take(forces[1 - side], group, spent)
            writer.shots[side] += shots
        rounds += 1
        if rounds >= writer.due or not (a.left and b.left):
            writer.write(tick, rounds)
        if a.effort + b.effort > VOLLEY_LIMIT:
            raise InputError(TOO_LONG)
    lost_a, lost_b = (
        army.cost - cost_of(Roster(army).survivors(force.left))
        for army, force in zip(battle.armies, forces, strict=True)
    )
    events.append(Aftermath(tick, (a.left, b.left), (lost_a, lost_b)))
    return Ending(tick, rounds, (a.left, b.left), (a.hit_points, b.hit_points)), events


def start(battle: Battle, dice: Dice) -> tuple[Ending, list[Event]]:
    return fight(battle)


def status(ending: Ending) -> BattleOutcome:
    if not any(ending.survivors):
        return BattleOutcome(None, "both armies fell", ending.survivors, ending.ticks)
    winner = 0 if ending.survivors[0] else 1
    return BattleOutcome(winner, "last army standing", ending.survivors, ending.ticks)


def _clock(forces: list[Force]) -> Iterator[tuple[int, list[tuple[int, ...]]]]:
    """Yield each tick on which anyone fires, with the cooldowns that are due on each side."""
    timers = [(each, side, each) for side in (0, 1) for each in forces[side].cooldowns]
    heapify(timers)
    while forces[0].left and forces[1].left:
        tick = timers[0][0]
        ready: list[tuple[int, ...]] = [(), ()]
        while timers[0][0] == tick:
            _, side, cooldown = timers[0]
            if forces[side].still_fires(cooldown):
                ready[side] += (cooldown,)
                heapreplace(timers, (tick + cooldown, side, cooldown))
            else:
                heappop(timers)
        if ready[0] or ready[1]:
            yield tick, ready


class _EventWriter:
    """Turns what has changed since it last wrote into events."""

    def __init__(self, forces: list[Force], events: list[Event]) -> None:
        self._forces = forces
        self._events = events
        self._seen = [(force.left, force.hit_points) for force in forces]
        self._tick = self._round = 0
        self.shots = [0, 0]
        self.due = 1  # the round after which to write next

    def write(self, tick: int, rounds: int) -> None:
        """Adds an event for each side that has fired since the last call, and resets the counts."""
        for side, shots in enumerate(self.shots):
            if not shots:
                continue
            target = self._forces[1 - side]
            left, hit_points = self._seen[1 - side]
            self._seen[1 - side] = after = (target.left, target.hit_points)
            facts = (tick, side, shots, hit_points - target.hit_points, left - target.left, *after)
            single = rounds == self._round + 1
            self._events.append(Volley(*facts) if single else Barrage(*facts, since=self._tick))
        self.shots = [0, 0]
        self._tick, self._round = tick, rounds
        self.due = rounds + (1 if rounds < DETAILED_ROUNDS else rounds // _STRETCH_DIVISOR)
