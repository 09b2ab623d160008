"""The parts of `balance tactics`: the roster, seats, computer players and objectives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.lab.balance import Finding, Plan, Remark, Study, Target, share_target
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.objectives import HOLD, LEADER, STANDARD_GAME, VARIANTS
from dnd_arena.modes.tactics.rules.ruleset import LEADER_OUT, ZONE_HELD
from dnd_arena.modes.tactics.rules.stats import Fate
from dnd_arena.modes.tactics.sides import Side, draw_team

# A level, one below it, and the least share of games that it must win.
_LADDER = (
    ("hard", "random", 0.95),
    ("hard", "easy", 0.7),
    ("hard", "normal", 0.6),
    ("normal", "easy", 0.6),
    ("easy", "random", 0.6),
)
_ORDER_NAMES: dict[type, str] = {
    actions.Move: actions.MOVE,
    actions.Swap: actions.SWAP,
    actions.Reload: actions.RELOAD,
    actions.Heal: actions.HEAL,
    actions.Stance: actions.STANCE,
    actions.Decline: "Decline",
}


class Game(NamedTuple):
    winner: int | None
    rounds: int
    by_objective: bool
    lineup: list[tuple[int, str]]
    fates: Counter[str]
    chosen: Counter[str]


def _name_of(action: Any) -> str:
    if isinstance(action, actions.Attack | actions.Boost):
        return action.name
    return action.defence if isinstance(action, actions.Defend) else _ORDER_NAMES[type(action)]


def _game_figures(match: AnyMatch) -> Game:
    assert match.outcome is not None
    return Game(
        match.outcome.winner,
        match.state.round,
        match.outcome.reason in (ZONE_HELD, LEADER_OUT),
        [(seat, character.name) for seat, character in match.setup.lineup],
        Counter(event.fate for event in match.events if isinstance(event, events.WentOut)),
        Counter(map(_name_of, match.actions)),
    )


def _drawn_game(mode: AnyMode, seed: Seed) -> Game:
    return _game_figures(
        Matchup.of(mode, STANDARD_GAME, {"bot": "hard"}, {"bot": "hard"}).play(seed)
    )


def _same_team_game(a: str, b: str, mode: AnyMode, seed: Seed) -> Game:
    team = "+".join(draw_team(seed.keyed("team"), mode.content))
    sides = {"bot": a, "team": team}, {"bot": b, "team": team}
    return _game_figures(Matchup.of(mode, STANDARD_GAME, *sides).play(seed))


def _swapped_team_game(variant: str, mode: AnyMode, game: tuple[Seed, Seed, bool]) -> Game:
    """A game on a generated map. Each pair of drawn teams plays twice, once from each seat."""
    seed, pair_seed, swapped = game
    first = draw_team(pair_seed.stream(SIDE_A_STREAM), mode.content)
    second = draw_team(pair_seed.stream(SIDE_B_STREAM), mode.content, taken=first)
    teams = (second, first) if swapped else (first, second)
    a, b = ({"bot": "hard", "team": "+".join(team), "map": "random"} for team in teams)
    return _game_figures(Matchup.of(mode, variant, a, b).play(seed))


def _pursuer_wins(variant: str, mode: AnyMode, game: tuple[int, Seed]) -> bool:
    """Plays a game in which only one side heeds the objective. Returns whether that side won."""
    place, seed = game
    side, pursuer = Side("hard", draw_team(seed.keyed("team"), mode.content), "random"), place % 2
    match = mode.new_match(mode.make_setup(side, side, variant, seed), seed)
    while decision := match.decision:
        objective = match.state.objective if decision.seat == pursuer else None
        state = replace(match.state, objective=objective)
        match.act(choose("hard", state, decision, seed.keyed("bot")))
    return match.outcome is not None and match.outcome.winner == pursuer


def _length(prefix: str, games: Sequence[Game]) -> Iterator[Target]:
    rounds = median(game.rounds for game in games)
    yield Target(f"{prefix}: median rounds", rounds, len(games), 5, 15, is_share=False)
    yield share_target(f"{prefix}: draws", (game.winner is None for game in games), under=0.02)


def roster(study: Study) -> Iterator[Finding]:
    """`hard` against `hard`, with teams and maps drawn from the seeds."""
    games = study.each("games", _drawn_game, study.seeds(study.n))
    yield from _length("Drawn teams", games)
    for name in study.mode.content.roster:
        won = (game.winner == seat for game in games for seat, who in game.lineup if who == name)
        target = share_target(f"{name}'s teams win", won, least=0.35, most=0.65)
        yield target
        if target.figure is not None and not target.met:
            verdict = "too strong" if target.figure > 0.5 else "too weak"
            yield Remark(name, verdict, f"its teams win {target.figure:.0%} of {target.n:,} games")
    fates, chosen = Counter[str](dict.fromkeys(Fate, 0)), Counter[str]()
    chosen.update(dict.fromkeys([*actions.PIP_COSTS, *actions.Defence], 0))
    for game in games:
        fates.update(game.fates)
        chosen.update(game.chosen)
    for heading, counts in (("Out", fates), ("Chosen", chosen)):
        for name, times in counts.most_common():
            yield Target(f"{heading}: {name}", times, len(games), least=1, is_share=False)


def seats(study: Study) -> Iterator[Finding]:
    """`hard` against `hard`, with the same team on both seats."""
    games = study.each("games", partial(_same_team_game, "hard", "hard"), study.seeds(study.n))
    for seat, label in enumerate("AB"):
        yield share_target(f"Seat {label} wins", (game.winner == seat for game in games), most=0.6)


def levels(study: Study) -> Iterator[Finding]:
    """Each level against those below it, with the same team on both seats."""
    for a, b, least in _LADDER:
        games = study.each("games", partial(_same_team_game, a, b), study.seeds(study.n))
        yield share_target(f"{a} beats {b}", (game.winner == 0 for game in games), least=least)


def pursuit(study: Study) -> Iterator[Finding]:
    """`hard` against a `hard` that is not shown the objective, with the same team on both seats."""
    for variant in (HOLD, LEADER):
        won = study.each(
            "games", partial(_pursuer_wins, variant), [*enumerate(study.seeds(study.n))]
        )
        yield share_target(f"{variant}: pursuing it wins", won, least=0.55)


def fairness(variant: str, study: Study) -> Iterator[Finding]:
    """`hard` against `hard` on generated maps."""
    seeds = study.seeds(study.n)
    wanted = [(seed, seeds[at - at % 2], at % 2 == 1) for at, seed in enumerate(seeds)]
    games = study.each("games", partial(_swapped_team_game, variant), wanted)
    for seat, label in enumerate("AB"):
        won = (game.winner == seat for game in games)
        yield share_target(f"{variant}: seat {label} wins", won, least=0.45, most=0.55)
    yield from _length(variant, games)
    if variant != STANDARD_GAME:
        by_objective = (game.by_objective for game in games)
        yield share_target(f"{variant}: won by objective", by_objective, least=1 / 3)


PLAN = Plan(
    {"roster": roster, "seats": seats, "levels": levels, "pursuit": pursuit}
    | {variant: partial(fairness, variant) for variant in VARIANTS},
    default_n=400,
)
