"""Exact odds of a duel, averaged over whatever its sides leave to be generated.

The two fighters' attacks are independent. Each has a chance to still be standing after n of the
other's attacks, and the chance to strike first combines the two series.
"""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import product, zip_longest
from math import nextafter
from typing import TypeVar

from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.core.sliced_work import result_of
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.damage_distribution import (
    AttackSequence,
    DamageDistribution,
    attack_chances,
)
from dnd_arena.modes.arena.rules.fighter import armor_stats
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.arena.rules.sides import Side, levels
from dnd_arena.modes.gladiator.gear import Weapon
from dnd_arena.modes.gladiator.scores import even_score, modifier

T = TypeVar("T")

# A fight can last any number of rounds. The sums stop when less than this chance is left.
NEGLIGIBLE = 1e-13


def odds(a: Side, b: Side, variant: str = "") -> Odds:
    return result_of(odds_in_steps(a, b))


def odds_in_steps(a: Side, b: Side) -> Iterator[Odds | None]:
    """Yield None after each slice of work, so that a screen can read keys, then A's odds."""
    duel = _Duel(a, b)
    yield from duel.work_out()
    win = duel.chance_to_win(0)
    # A natural 20 always hits, so no duel is certain, however a float rounds it.
    win = min(max(win, 2**-53), nextafter(1, 0))
    yield Odds(win, 1 - win)


def outlook(a: Side, b: Side, variant: str = "") -> Outlook:
    """Return the duel's expected rounds, and the chances of the winner's hit points left."""
    return result_of(outlook_in_steps(a, b))


def outlook_in_steps(a: Side, b: Side) -> Iterator[Outlook | None]:
    duel = _Duel(a, b)
    yield from duel.work_out()
    a_left = yield from duel.winner_hp(0)
    b_left = yield from duel.winner_hp(1)
    yield Outlook(duel.expected_rounds, (a_left, b_left))


def possible_attackers(side: Side, level: int) -> list[tuple[float, Weapon, int]]:
    """List each weapon and StrMod that a side can be rolled with, after its chance."""
    return [
        (armed * strong, weapon, modifier(strength))
        for weapon, armed in _gear(side.weapon, FROZEN_WEAPONS, kernel.WEAPON_POOLS[level]).items()
        for strength, strong in _scores(side.strength, level).items()
    ]


def possible_classes(side: Side, level: int) -> set[int]:
    """Return every armor class that a side can be rolled with."""
    return {
        kernel.armor_class(dexterity, armor_stats(armor))
        for armor in _gear(side.armor, FROZEN_ARMORS, kernel.ARMOR_POOLS[level])
        for dexterity in _scores(side.dexterity, level)
    }


def possible_hp(side: Side, level: int) -> list[int]:
    return [hp for hp, chance in enumerate(_hp_chances(side, level)) if chance]


def last_blows(attacker: Side, dexterity: int, level: int, negligible: float) -> list[float]:
    """Return the chance of killing an opponent after 0, 1, ... of its attacks, if alive."""
    foes = _targets(Side(), level, attacker, attacker.level or level)
    sequences = _sequences(foes)
    while _attack(foes, sequences) > negligible:
        pass
    return _kills(modifier(dexterity), foes)


@cache
def chance_to_strike_first(own_modifier: int, other_modifier: int) -> float:
    if own_modifier == other_modifier:
        return 0.5
    edge = own_modifier - other_modifier
    leads = (own + edge - other for own, other in product(range(20), repeat=2))
    return sum((lead or edge) > 0 for lead in leads) / 400


def _evenly(values: Sequence[T]) -> dict[T, float]:
    return {value: count / len(values) for value, count in Counter(values).items()}


def _plus(sums: list[float], weight: float, terms: list[float]) -> list[float]:
    return [so_far + weight * term for so_far, term in zip_longest(sums, terms, fillvalue=0.0)]


def _scores(given: int | None, level: int) -> dict[int, float]:
    """Return the chance of each rolled score. Scores with one modifier count as one."""
    if given is not None:
        return {given: 1.0}
    scores = (kernel.opponent_score(face, level) for face in range(1, 5))
    return _evenly([even_score(score) for score in scores])


def _gear(given: T | None, table: Sequence[T], pool: Sequence[int]) -> dict[T, float]:
    if given is not None:
        return {given: 1.0}
    return _evenly([table[place] for place in pool[1 : 1 + pool[0]]])


@cache
def _rolled_hp(constitution: int, level: int) -> list[float]:
    """Returns the chance of each hit point total at this level, indexed by hit points."""
    if level == 1:
        return [0.0] * kernel.first_hit_points(constitution) + [1.0]
    before = _rolled_hp(constitution, level - 1)
    chances = [0.0] * (len(before) + kernel.level_hit_points(10, constitution))
    for face in range(1, 11):
        gain = kernel.level_hit_points(face, constitution)
        for hp, chance in enumerate(before, gain):
            chances[hp] += chance / 10
    return chances


def _hp_chances(side: Side, level: int) -> list[float]:
    if side.hp is not None:
        return [0.0] * side.hp + [1.0]
    cases = [
        (share, _rolled_hp(s, level)) for s, share in _scores(side.constitution, level).items()
    ]
    chances = [0.0] * max(len(case) for _, case in cases)
    for share, case in cases:
        for hp, chance in enumerate(case):
            chances[hp] += share * chance
    return chances


class _Target:
    """Tracks whether a fighter of one Dexterity still stands, over all gear it may meet."""

    def __init__(
        self, dexterity: int, share: float, sequences: list[tuple[float, AttackSequence]]
    ) -> None:
        self.modifier = modifier(dexterity)
        self.share = share
        self.sequences = sequences
        self.standing = [1.0]  # after 0, 1, ... attacks

    def note_attack(self) -> float:
        self.standing.append(sum([share * sequence.standing for share, sequence in self.sequences]))
        return self.standing[-1]


def _targets(side: Side, level: int, foe: Side, foe_level: int) -> list[_Target]:
    """Returns the side as a target for each Dexterity it may have, with the attacks it may face."""
    hp_chances = _hp_chances(side, level)
    threats = [
        (likely, weapon, str_mod, DamageDistribution(weapon, str_mod, hp_chances))
        for likely, weapon, str_mod in possible_attackers(foe, foe_level)
    ]
    armors = _gear(side.armor, FROZEN_ARMORS, kernel.ARMOR_POOLS[level])
    targets = []
    # Against a high attack bonus, another Dexterity or armor often makes the very same case.
    sequence_of = cache(AttackSequence)
    for dexterity, share in _scores(side.dexterity, level).items():
        cases: dict[tuple[tuple[int, int, int], int, DamageDistribution], float] = defaultdict(
            float
        )
        for (armor, worn), (likely, weapon, str_mod, damage) in product(armors.items(), threats):
            armor_class = kernel.armor_class(dexterity, armor_stats(armor))
            faces = attack_chances(weapon, foe_level + str_mod, armor_class)
            cases[faces, weapon.critical_rolls, damage] += worn * likely
        sequences = [(chance, sequence_of(*case)) for case, chance in cases.items()]
        targets.append(_Target(dexterity, share, sequences))
    return targets


def _sequences(targets: Sequence[_Target]) -> list[AttackSequence]:
    """List the targets' attack sequences, each once even if targets share it."""
    return list(dict.fromkeys(sequence for target in targets for _, sequence in target.sequences))


def _attack(targets: Sequence[_Target], sequences: Sequence[AttackSequence]) -> float:
    """Make one more attack on a side. Returns the chance that it still stands."""
    for sequence in sequences:
        sequence.attack()
    return sum([target.share * target.note_attack() for target in targets])


def _kills(own_modifier: int, foes: Sequence[_Target]) -> list[float]:
    """Return the chance of killing the foe after 0, 1, ... of its attacks, if still alive."""
    kills = [0.0] * len(foes[0].standing)
    for foe in foes:
        first = chance_to_strike_first(own_modifier, foe.modifier)
        for faced in range(len(kills) - 1):
            falls = foe.share * (foe.standing[faced] - foe.standing[faced + 1])
            kills[faced] += first * falls
            kills[faced + 1] += (1 - first) * falls
    return kills


class _Duel:
    def __init__(self, a: Side, b: Side) -> None:
        a_level, b_level = levels(a, b)
        self._sides = ((a, a_level, b, b_level), (b, b_level, a, a_level))
        self._targets: list[list[_Target]] = []
        self.expected_rounds = 0.0

    def work_out(self) -> Iterator[None]:
        """Works out the duel round by round until it is all but decided, yielding to pause."""
        for side, level, foe, foe_level in self._sides:
            if side.hp is None:
                # Each level builds on the cached one below, so these are the slices of that work.
                for reached, score in product(range(level), _scores(side.constitution, level)):
                    _rolled_hp(score, reached + 1)
                    yield None
            self._targets.append(_targets(side, level, foe, foe_level))
            yield None
        sequences = [_sequences(targets) for targets in self._targets]
        undecided = 1.0
        while undecided > NEGLIGIBLE:
            self.expected_rounds += undecided
            undecided = 1.0
            for targets, suffered in zip(self._targets, sequences, strict=True):
                undecided *= _attack(targets, suffered)
                yield None

    def _kills(self, own: _Target, seat: int) -> list[float]:
        return _kills(own.modifier, self._targets[1 - seat])

    def chance_to_win(self, seat: int) -> float:
        return sum(
            own.share * kill * standing
            for own in self._targets[seat]
            for kill, standing in zip(self._kills(own, seat), own.standing, strict=True)
        )

    def winner_hp(self, seat: int) -> Generator[None, None, dict[int, float]]:
        """Returns the chance that the seat wins with each hit point total, yielding to pause."""
        kills: dict[AttackSequence, list[float]] = defaultdict(list)
        for own in self._targets[seat]:
            own_kills = self._kills(own, seat)
            for share, sequence in own.sequences:
                kills[sequence] = _plus(kills[sequence], own.share * share, own_kills)
        # The chance of winning after each number of damage rolls, found by facing them again.
        wins: dict[DamageDistribution, list[float]] = defaultdict(list)
        for sequence, chances in kills.items():
            fresh = sequence.restarted()
            for kill in chances:
                if kill > NEGLIGIBLE / len(chances):
                    wins[fresh.damage] = _plus(wins[fresh.damage], kill, fresh.rolls_made)
                fresh.attack()
                yield None
        left: dict[int, float] = defaultdict(float)
        for damage, chances in wins.items():
            for rolls, win in enumerate(chances):
                for hp, chance in damage.hp_left(rolls).items():
                    left[hp] += win * chance
                yield None
        return {hp: chance for hp, chance in sorted(left.items()) if chance > NEGLIGIBLE}
