"""Measures what each reward, weapon and armor is worth, and how often it changes best play.

Each is tried in the same sample of bouts, which are taken from runs of `normal`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.mode import AnyMode
from dnd_arena.lab.balance import SHARE, Column, Finding, Remark, Study, Table, mean, share_target
from dnd_arena.modes.gauntlet.lab.runs import Entrant, entrants, steps, wounds
from dnd_arena.modes.gauntlet.lab.titles import sold_gear
from dnd_arena.modes.gauntlet.rules.actions import Challenge, Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import begin_bout, play_round, use_trick
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, WeaponWare
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Content
from dnd_arena.modes.gauntlet.solver.exact import Solution
from dnd_arena.modes.gauntlet.solver.solutions import EQUAL, solution_for

_RUNS_A_SAMPLE = 8  # the sample has one bout for this many of -n
_NOTABLE = 0.5  # a worth within this many hit points of the median is never out of line
_ROUNDS_PLAYED = 20  # the rounds played with each reward in each sample bout
_CHANGES_PLAY = 0.15  # the share of rounds in which a reward should change best play
_TOO_STRONG, _TOO_WEAK = 2, 1 / 3  # the bounds, as multiples of the median worth of a reward's kind
_BOUT_STEP = 7  # it shares no factor with BOUTS, so the sample visits every bout in turn


class Sample(NamedTuple):
    """A gladiator and its foe, as they were at the start of a bout."""

    gladiator: Gladiator
    foe: Foe
    seed: Seed


class Trial(NamedTuple):
    """What one reward did in one sample bout."""

    saved: float
    at_stake: float  # the hit points that the bout costs without the reward
    changed: float  # the share of rounds in which the reward changed best play


def _sample(mode: AnyMode, wanted: tuple[Entrant, int]) -> Sample:
    """Plays a run, and returns the bout with this number, or its last if it ends sooner."""
    entrant, number = wanted
    for before, action, state in steps(mode, entrant):
        if isinstance(action, Challenge) and state.bout:
            sample = Sample(before.gladiator, state.bout.foe, entrant.seed)
            if state.number == number:
                break
    return sample


def _without(content: Content, gladiator: Gladiator, perk: Perk) -> Gladiator:
    """Returns the gladiator without the perk. A weapon or armor gives way to the school's own."""
    if isinstance(perk, WeaponWare | ArmorWare):
        weapon, armor = content.gear_of(gladiator.school)
        return gladiator.given(weapon if isinstance(perk, WeaponWare) else armor)
    return replace(
        gladiator,
        talents=tuple(each for each in gladiator.talents if each != perk),
        charms=tuple(each for each in gladiator.charms if each != perk),
        trophies=tuple(each for each in gladiator.trophies if each != perk),
    )


@lru_cache(maxsize=3)  # the bout without a reward is the same for most of them
def _solved(fighter: Fighter, foe: Foe, hp: int | None) -> tuple[Solution, float]:
    """Solves a bout, and returns the solution and the loss expected from `hp`.

    If `hp` is None, the gladiator cannot die.
    """
    if hp is None:
        return solution_for(fighter, foe, fighter.max_hp, "wounds"), wounds(fighter, foe)
    solution = solution_for(fighter, foe, hp, "odds")
    return solution, solution.odds(hp).hp_lost


def _measure_perk(mode: AnyMode, wanted: tuple[Sample, Perk]) -> Trial | None:
    (gladiator, foe, seed), perk = wanted
    bare = _without(mode.content, gladiator, perk)
    if not bare.has_room_for(perk):
        return None
    given = bare.given(perk)
    minds_health = any(effect.minds_health for effect in perk.effects)
    hp = ceil(2 * min(bare.max_hp, given.max_hp) / 3) if minds_health else None
    try:
        before, at_stake = _solved(bare.fighter(), foe, hp)
        after, lost = _solved(given.fighter(), foe, hp)
    except InputError:  # the bout is too large for the solver
        return None
    saved = at_stake - lost + given.rest - bare.rest
    changes = _changes(before, after, hp or given.max_hp, seed.keyed("trial"))
    return Trial(
        saved, at_stake, sum(next(changes) for _ in range(_ROUNDS_PLAYED)) / _ROUNDS_PLAYED
    )


def _changes(before: Solution, after: Solution, hp: int, dice: Dice) -> Iterator[bool]:
    """Plays best with a reward, and yields for each round whether the reward changed best play."""
    bout, changed = begin_bout(after.fighter, after.foe, hp, dice), False
    while True:
        bare = replace(
            bout,
            fighter=before.fighter,
            hp=min(bout.hp, before.top_hp),
            stamina=min(bout.stamina, before.fighter.stamina),
            poisoned=bout.poisoned and any(effect.poison for effect in before.fighter.effects),
        )
        best, was_best = _best(after.choice_values(bout)), _best(before.choice_values(bare))
        both = [choice for choice in best if choice in was_best]
        changed |= not both
        choice = (both or best)[0]
        if isinstance(choice, UseTrick):
            bout = use_trick(bout, choice, dice)[0]
            continue
        yield changed
        bout, changed = play_round(bout, choice, dice)[0], False
        if bout.is_over:
            bout = begin_bout(after.fighter, after.foe, hp, dice)


def _best(values: dict[Place | UseTrick, float]) -> list[Place | UseTrick]:
    top = max(values.values())
    return [choice for choice, value in values.items() if value >= top - EQUAL]


def _worth_table(study: Study, key: str, title: str, perks: Sequence[Perk]) -> Table:
    runs = entrants(study, "normal", ceil(study.n / _RUNS_A_SAMPLE))
    numbers = [(run, (2 + _BOUT_STEP * place) % BOUTS + 1) for place, run in enumerate(runs)]
    wanted = [
        (sample, perk)
        for sample in study.each("sample bouts", _sample, numbers)
        for perk in perks
        if not isinstance(perk, WeaponWare | ArmorWare) or sample.foe.act in perk.acts
    ]
    trials = list(zip(wanted, study.each("trials", _measure_perk, wanted), strict=True))
    columns = [
        Column("kind", "Kind"),
        Column("worth", "Saves", "z.1f", "Hit points saved in a bout"),
        Column("share_saved", "Of toll", "z.0%"),
        Column("changes_play", "Changes", SHARE),
    ]
    rows = {}
    for perk in perks:
        own = [trial for (_, tried), trial in trials if tried is perk and trial]
        at_stake = sum(each.at_stake for each in own)
        share = sum(each.saved for each in own) / at_stake if at_stake > 0 else None
        saved, changed = mean(each.saved for each in own), mean(each.changed for each in own)
        rows[perk.name] = _kind(study.mode.content, perk), saved, share, changed
    return Table(key, title, columns, rows)


def _kind(content: Content, perk: Perk) -> str:
    if isinstance(perk, WeaponWare | ArmorWare):
        return f"{'weapon' if isinstance(perk, WeaponWare) else 'armor'} {min(perk.acts)}"
    return "talent" if perk in content.talents else "charm" if perk in content.charms else "trophy"


def _out_of_line(table: Table) -> Iterator[Remark]:
    rows = {name: row[:2] for name, row in table.rows.items() if row[1] is not None}
    for name, (kind, worth) in rows.items():
        usual = median(other for its_kind, other in rows.values() if its_kind == kind)
        if abs(worth - usual) >= _NOTABLE and not _TOO_WEAK * usual <= worth <= _TOO_STRONG * usual:
            verdict = "too strong" if worth > usual else "too weak"
            yield Remark(name, verdict, f"saves {worth:z.1f} hp; its peers save {usual:.1f}")


def rewards(study: Study) -> Iterator[Finding]:
    table = _worth_table(study, "rewards", "Reward", study.mode.content.rewards)
    yield table
    changes = (row[-1] >= _CHANGES_PLAY for row in table.rows.values() if row[-1] is not None)
    yield share_target(f"Rewards that change {_CHANGES_PLAY:.0%} of rounds", changes, least=2 / 3)
    yield from _out_of_line(table)


def gear(study: Study) -> Iterator[Finding]:
    table = _worth_table(study, "gear", "Gear", sold_gear(study.mode.content))
    yield table
    yield from _out_of_line(table)
