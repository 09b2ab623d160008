"""Plays whole runs with the computer players, and keeps what the balance study needs of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import AnyMode
from dnd_arena.lab.balance import Study
from dnd_arena.modes.gauntlet.rules.actions import Action, Challenge, Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.rules.state import PastBout, State
from dnd_arena.modes.gauntlet.sides import Side
from dnd_arena.modes.gauntlet.solver.solutions import solution_for


class Entrant(NamedTuple):
    side: Side
    seed: Seed


class Run(NamedTuple):
    school: str
    title: bool
    bouts: tuple[PastBout, ...]
    offered: set[str]
    taken: set[str]
    held: set[str]  # the names of what the gladiator had at the end
    kept: list[float]  # the rounds in which it kept the lowest, the middle and the highest die
    # The share of its health that best play expected to lose to the last boss.
    last_boss_toll: float | None


def entrants(study: Study, level: str, count: int, tier: int = 1) -> list[Entrant]:
    """Returns `count` runs to play. The schools take turns, and every level gets the same seeds."""
    schools = study.mode.content.schools
    return [
        Entrant(Side(level, schools[place % len(schools)].name, tier), seed)
        for place, seed in enumerate(study.seeds(count))
    ]


def steps(mode: AnyMode, entrant: Entrant) -> Iterator[tuple[State, Action, State]]:
    """Plays a run, and yields each action with the states before and after it."""
    setup = mode.make_setup(entrant.side, None, mode.variants[0], entrant.seed)
    match = mode.new_match(setup, entrant.seed)
    while match.decision:
        before, action = match.state, bot_action(mode, match, entrant.side.bot)
        match.act(action)
        yield before, action, match.state


def wounds(fighter: Fighter, foe: Foe) -> float:
    """Returns the damage that best play expects to take in a bout, if it cannot die."""
    return -solution_for(fighter, foe, fighter.max_hp, "wounds").start_value(fighter.max_hp)


def play(mode: AnyMode, entrant: Entrant) -> Run:
    """Plays one whole run with a computer player, and returns what the study counts of it."""
    offered, taken, kept, toll = set[str](), set[str](), [0.0] * 3, None
    for before, action, state in steps(mode, entrant):
        if isinstance(action, Place):
            faces = sorted((action.attack, action.defence, action.keep))
            for rank in range(3):
                kept[rank] += (faces[rank] == action.keep) / faces.count(action.keep)
        elif not isinstance(action, UseTrick):
            prize = (state.dare.prize,) if state.dare else ()
            offered |= {
                each.name for each in (*state.talents, *state.trophies, *state.stock, *prize)
            }
        if before.phase != "enlisting" and state.gladiator is not before.gladiator:
            taken |= _names(state.gladiator) - _names(before.gladiator)
        if isinstance(action, Challenge) and state.number == BOUTS and entrant.side.bot == "hard":
            fighter = state.gladiator.fighter()
            toll = wounds(fighter, state.offers[0]) / fighter.max_hp
    school, title = state.gladiator.school.name, state.phase == "champion"
    return Run(school, title, state.history, offered, taken, _names(state.gladiator), kept, toll)


def _names(gladiator: Gladiator) -> set[str]:
    return {perk.name for perk in gladiator.perks[1:] if perk is not gladiator.handicap}


def round_costs(mode: AnyMode, entrant: Entrant) -> list[float]:
    """Plays a run, and returns the hit points that each round's choices cost against best play."""
    costs = defaultdict[tuple[int, int], float](float)
    for state, action, _ in steps(mode, entrant):
        if isinstance(bout := state.bout, Bout) and isinstance(action, Place | UseTrick):
            solution = solution_for(bout.fighter, bout.foe, bout.fighter.max_hp, "wounds")
            values = solution.choice_values(bout)
            costs[state.number, bout.round] += max(values.values()) - values[action]
    return list(costs.values())
