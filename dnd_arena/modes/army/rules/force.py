"""An army in the field. It works by arithmetic on squads, never unit by unit."""

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate, chain

from dnd_arena.modes.army.rules.army import Army

# Lining up this many squads for a new mix of cooldowns takes about as long as one volley.
_SQUADS_A_VOLLEY = 10


class FiringGroup:
    """The squads that fire on one tick, in line order, with running totals from the front."""

    def __init__(self, places: list[int], sizes: list[int], attacks: list[int]) -> None:
        self.places = places
        self.attacks = [attacks[place] for place in places]
        self.shots = [0, *accumulate(sizes[place] for place in places)]
        self.damage = [0, *accumulate(sizes[place] * attacks[place] for place in places)]


class Force:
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
        return self._by_cooldown[cooldown][-1] >= self._front

    def aim(self, cooldowns: tuple[int, ...]) -> tuple[FiringGroup, int, int]:
        """The group of these cooldowns, its living shooters, and the damage its dead forgo."""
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
