"""The odds of an encounter: exact for one creature against one, and simulated for groups."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache, reduce
from math import nextafter
from typing import TypeAlias

import numpy as np

from dnd_arena.core.mode import Casualty, GroupOdds, MatchSummary, Outlook
from dnd_arena.core.splitmix import series_seed
from dnd_arena.lab.tally import wilson
from dnd_arena.modes.encounter.rules.batch import DRAW, Array, Batch
from dnd_arena.modes.encounter.rules.creatures import ROUND_LIMIT, Attack, Creature, Encounter, Roll
from dnd_arena.modes.encounter.rules.fight import hits

FIGHTS = 10_000  # enough for a 95% interval to be within 1 point at any chance
# Any two creatures could miss for 100 rounds. A draw less likely than this is reported as none.
_NEGLIGIBLE = 1e-15

Answer: TypeAlias = tuple[GroupOdds, Outlook]


def answer_in_steps(encounter: Encounter) -> Iterator[Answer | None]:
    """None after each short slice of the work, and then the answer."""
    if not (known := _kept_answer(encounter)):
        if len(encounter.members) == 2:
            known.append(exact(encounter))
        else:
            # Seed 0 makes the answer the same each time, and the same as `simulate --seed 0`.
            batch = Batch(encounter, [series_seed(0, place) for place in range(FIGHTS)])
            yield from batch.play()
            known.append(_odds_from_batch(encounter, batch))
    yield known[0]


@lru_cache(maxsize=4)
def _kept_answer(encounter: Encounter) -> list[Answer]:
    """A place for the answer, since a report asks for the odds and the outlook one by one."""
    return []


def play_batch(encounter: Encounter, seeds: list[int]) -> Iterator[tuple[int | None, MatchSummary]]:
    batch = Batch(encounter, seeds)
    deque(batch.play(), maxlen=0)
    columns = batch.winner, batch.rounds, batch.hp.sum(axis=1), batch.hp == 0
    for winner, rounds, left, down in zip(*(column.tolist() for column in columns), strict=True):
        drawn = winner == DRAW
        yield None if drawn else winner, MatchSummary(rounds, 0 if drawn else left, tuple(down))


def _odds_from_batch(encounter: Encounter, batch: Batch) -> Answer:
    wins, losses, draws = (int((batch.winner == seat).sum()) for seat in (0, 1, DRAW))
    down = zip(encounter.members, (batch.hp == 0).mean(axis=0).tolist(), strict=True)
    odds = GroupOdds(
        *(count / FIGHTS for count in (wins, losses, draws)),
        rounds=float(batch.rounds.mean()),
        down=tuple(Casualty(member.seat, member.name, chance) for member, chance in down),
        exact=False,
        n=FIGHTS,
        interval=wilson(wins, FIGHTS),
    )
    a, b = (np.bincount(batch.hp[batch.winner == seat].sum(axis=1)) / FIGHTS for seat in (0, 1))
    return odds, Outlook(odds.rounds, (_by_hp(a), _by_hp(b)))


def exact(encounter: Encounter) -> Answer:
    """Solve one creature against one.

    Wounds do not weaken attacks, so each creature's hit points follow a chain of their own. The
    fight is a race between the two chains, and no table of pairs of hit points is needed.
    """
    a, b = (member.creature for member in encounter.members)
    chains = _chain(a, b), _chain(b, a)
    a_first = _chance_to_act_first(a.init, b.init)
    rounds, left = 0.0, []
    for seat, first in enumerate((a_first, 1 - a_first)):
        standing, kills = chains[seat][0], chains[1 - seat][1]
        # Before its turn in round r, it has borne r - 1 turns if it acts first, and r if not.
        ready = first * standing[:-1] + (1 - first) * standing[1:]
        left.append(kills @ ready)
        rounds += float(kills * ready.sum(axis=1) @ np.arange(1, ROUND_LIMIT + 1))
    draw = float(chains[0][0][-1].sum() * chains[1][0][-1].sum())
    rounds += ROUND_LIMIT * draw
    win, loss = (min(float(chances.sum()), nextafter(1, 0)) for chances in left)
    names = [member.name for member in encounter.members]
    down = Casualty(0, names[0], loss), Casualty(1, names[1], win)
    draw = min(draw, 1.0) if draw > _NEGLIGIBLE else 0.0
    odds = GroupOdds(win, loss, draw, rounds=rounds, down=down)
    return odds, Outlook(rounds, (_by_hp(left[0]), _by_hp(left[1])))


def _by_hp(chances: Array) -> dict[int, float]:
    return {hp: chance for hp, chance in enumerate(chances.tolist()) if chance}


def _chance_to_act_first(init: int, other: int) -> float:
    pairs = [((a + init, init), (b + other, other)) for a in range(20) for b in range(20)]
    return sum((mine > theirs) + (mine == theirs) / 2 for mine, theirs in pairs) / len(pairs)


def _chain(victim: Creature, attacker: Creature) -> tuple[Array, Array]:
    """The victim's chance of each hit point total after 0 to 100 turns of attack and healing.

    With it comes the chance that it falls in each of those turns.
    """
    most = victim.hp
    swings = (_swing_damage(*swing, victim) for swing in attacker.swings)
    damage = reduce(lambda a, b: _capped(np.convolve(a, b), most), swings)
    at_least = np.pad(damage[::-1].cumsum()[::-1], (0, most + 1 - len(damage)))
    healed = np.minimum(np.arange(1, most + 1) + victim.regeneration, most)
    standing = np.zeros((ROUND_LIMIT + 1, most + 1))
    standing[0, most] = 1
    for turn in range(ROUND_LIMIT):
        wounded = np.convolve(standing[turn], damage[::-1])[len(damage) :]  # from 1 hit point up
        standing[turn + 1] = np.bincount(healed, wounded, most + 1)
    return standing, standing[:-1] @ at_least


def _swing_damage(attack: Attack, bonus: int, victim: Creature) -> Array:
    """The chance of each amount of damage from one attack roll, up to the victim's hit points."""
    faces = [face for face in range(1, 21) if hits(face, bonus, victim.ac)]
    hit = len(faces) / 20
    critical = sum(face >= attack.threat for face in faces) / 20 * hit
    chances = np.zeros(victim.hp + 1)
    chances[0] = 1 - hit
    for chance, times in ((hit - critical, 1), (critical, attack.multiplier)):
        totals, weights = _totals(attack.damage, times)
        damage = np.bincount(np.maximum(np.maximum(totals, 1) - victim.dr, 0), weights)
        for extra in attack.extra:
            damage = np.convolve(damage, np.bincount(*_totals(extra, 1)))
        damage = _capped(damage, victim.hp)
        chances[: len(damage)] += chance * damage
    return np.trim_zeros(chances, "b")


@lru_cache(maxsize=32)
def _totals(roll: Roll, times: int) -> tuple[Array, Array]:
    """Each total of a roll made so many times, and its chance."""
    chances: Array = np.ones(1)
    for _ in range(roll.count * times):
        chances = np.convolve(chances, np.full(roll.sides, 1 / roll.sides))
    return np.arange(len(chances)) + (roll.count + roll.bonus) * times, chances


def _capped(chances: Array, most: int) -> Array:
    return np.bincount(np.minimum(np.arange(len(chances)), most), chances)
