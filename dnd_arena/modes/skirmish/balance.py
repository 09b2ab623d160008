"""The parts of `balance skirmish`: the first battle, each mission's best party, and campaigns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import AnyMode
from dnd_arena.lab.balance import (
    SHARE,
    Column,
    Finding,
    Plan,
    Remark,
    Study,
    Table,
    Target,
    mean,
    share_target,
)
from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC, Catalogue, Scenario
from dnd_arena.modes.skirmish.rules.layout import lay_out
from dnd_arena.modes.skirmish.rules.party import Market, Party, dismiss
from dnd_arena.modes.skirmish.rules.state import Level
from dnd_arena.modes.skirmish.rules.units import Armor, Kind, Shield, Weapon
from dnd_arena.modes.skirmish.whole_campaign import play_campaign

_HEAVY_GEAR = ("Iron Sword", "Buckler", "Chain Mail")
_MOST_TEAMS = 40  # that a search starts from
_UNSEARCHED = 10**6  # no search comes this far in the seeds
_MOST_TRIES = 200  # at a change that the purse allows


class Trial(NamedTuple):
    """Some battles of one party."""

    scenario: str
    party: Party
    bots: tuple[Level, Level]
    seeds: range


def _seeds(study: Study, start: int, stop: int) -> range:
    """Part of the block of seeds that the study's own seed stands for."""
    first = (study.seed.number - 1) % 10**9 * 10 * _UNSEARCHED
    return range(first + start, first + stop)


def _play_out(mode: AnyMode, player: str, match: AnyMatch) -> AnyMatch:
    while decision := match.decision:
        match.act(bot_action(mode, match, match.setup.bots[1] if decision.seat else player))
    return match


def _fight(mode: AnyMode, trial: Trial) -> tuple[int, float]:
    """The party's wins, and the sum over them of the share of its hit points that was left."""
    catalogue, party, wins, health = mode.content, trial.party, 0, 0.0
    setup = lay_out(catalogue, catalogue.scenario(trial.scenario), party, trial.bots)
    for seed in trial.seeds:
        match = _play_out(mode, trial.bots[0], mode.new_match(setup, Seed.of(seed)))
        if match.outcome and match.outcome.winner == 0:
            wins += 1
            left = sum(piece.hp for piece in match.state.pieces[: len(party)])
            health += left / sum(member.stats.hp for member in party)
    return wins, health


def _wins(
    study: Study, scenario: Scenario, party: Party, bots: tuple[Level, Level], n: int
) -> float:
    """The party's share of wins, on dice that no search has seen."""
    seeds = _seeds(study, _UNSEARCHED, _UNSEARCHED + n)
    trials = [Trial(scenario.name, party, bots, range(seed, seed + 1)) for seed in seeds]
    return sum(wins for wins, _ in study.each("battles", _fight, trials)) / n


def _starting_parties(market: Market, dice: Dice) -> Iterator[Party]:
    """Teams in their suggested gear, and in swords, shields and mail if they can afford those."""
    catalogue = market.catalogue
    teams = list(islice(combinations(catalogue.characters, market.party_size), 100 * _MOST_TEAMS))
    for names in teams if len(teams) <= _MOST_TEAMS else dice.sample(teams, _MOST_TEAMS):
        with suppress(InputError):
            party = market.party_of(names)
            yield market.with_suggested_gear(party)
            for member in range(len(party)):
                party = market.outfit(party, member, catalogue.items(_HEAVY_GEAR))
            yield party
    yield market.suggested_party()


def _mutated(market: Market, party: Party, dice: Dice) -> Party:
    """The party with another order, another member, or new gear for one or two."""
    weapons, armors, shields = (
        [item for item in market.stock.values() if isinstance(item, kind)]
        for kind in (Weapon, Armor, Shield)
    )
    for _ in range(_MOST_TRIES):
        changed = tuple(dice.sample(party, len(party))) if dice.roll(5) == 1 else party
        with suppress(InputError):
            if dice.roll(4) == 1:
                name = dice.choice(list(market.catalogue.characters))
                changed = market.recruit(dismiss(changed, dice.choice(changed).name), name)
                changed = market.outfit(changed, len(changed) - 1, market.usual_gear(name))
            for member in dice.sample(range(len(changed)), dice.roll(2)):
                old = changed[member]
                first = dice.choice([old.weapons[0], dice.choice(weapons)])
                second = dice.choice([None, None, dice.choice(weapons), dice.choice(shields)])
                armor = dice.choice([old.armor, dice.choice(armors)])
                changed = market.outfit(changed, member, filter(None, (first, second, armor)))
            return changed
    return party


def _search(study: Study, scenario: Scenario, enemy: Level, effort: int) -> list[Party]:
    """The two best parties found, when `normal` plays them. Weak ones are dropped early."""
    market, dice = Market(study.mode.content, scenario), Seed.of(scenario.name).keyed("search")
    points: dict[Party, float] = {}
    played = Counter[Party]()

    def best(parties: Sequence[Party], battles: int, keep: int) -> list[Party]:
        parties = list(dict.fromkeys(parties))
        trials = [
            Trial(scenario.name, party, ("normal", enemy), _seeds(study, played[party], battles))
            for party in parties
            if played[party] < battles
        ]
        for trial, result in zip(trials, study.each("parties", _fight, trials), strict=True):
            points[trial.party] = points.get(trial.party, 0) + sum(result)
            played[trial.party] = battles
        return sorted(parties, key=lambda party: -points[party] / played[party])[:keep]

    leaders = best(best(list(_starting_parties(market, dice)), effort, 10), 4 * effort, 4)
    for _ in range(4):
        changed = [_mutated(market, leader, dice) for leader in leaders for _ in range(6)]
        leaders = best([*leaders, *best(changed, effort, 4)], 4 * effort, 4)
    return best(leaders, 10 * effort, 2)


def _described(party: Party) -> str:
    gear = ("/".join(item.name for item in member.gear if item != TUNIC) for member in party)
    return f"team={'+'.join(member.name for member in party)},gear={'+'.join(gear)}"


def first_battle(study: Study) -> Iterator[Finding]:
    """Measures how the suggested party and the best parties found do in the first mission."""
    catalogue: Catalogue = study.mode.content
    scenario, n, effort = catalogue.first_scenario, 4 * study.n, max(study.n // 10, 1)
    market = Market(catalogue, scenario)
    suggested = market.suggested_party()
    found = [
        *_search(study, scenario, "normal", 2 * effort),
        *_search(study, scenario, "hard", effort),
    ]
    rows = {str(place): [_described(party)] for place, party in enumerate(found, 1)}
    yield Table("first_parties", "Best", [Column("side", f"Party for {scenario.name}")], rows)

    def wins(party: Party, player: Level, enemy: Level = "normal") -> float:
        return _wins(study, scenario, party, (player, enemy), n)

    pairs: list[tuple[Level, Level]] = [
        ("normal", "normal"),
        ("normal", "hard"),
        ("hard", "normal"),
    ]
    shares = {}
    for bots in pairs:
        usual, top = wins(suggested, *bots), max(wins(party, *bots) for party in found)
        shares[" against ".join(bots)] = usual, top
        yield Target(f"Best over suggested: {' against '.join(bots)}", top - usual, n, most=0.2)
    yield Table("first_battle", scenario.name, _win_columns(), shares)
    yield Target("Suggested party, by hard", usual, n, 0.6, 0.9)
    yield Target("Suggested party, by random", wins(suggested, "random"), n, under=0.1)
    others = [name for name in catalogue.characters if name not in scenario.party]
    if len(others := others[: market.party_size]) == market.party_size:
        party = market.with_suggested_gear(market.party_of(others))
        yield Target(f"{', '.join(others)}, by hard", wins(party, "hard"), n, least=0.5)


def _win_columns(plotted: str = "") -> list[Column]:
    return [Column("suggested", "Suggested", SHARE, plotted), Column("best", "Best", SHARE)]


def loadouts(study: Study) -> Iterator[Finding]:
    """Finds each mission's best party, and reports the kinds of weapon that none of them uses."""
    catalogue: Catalogue = study.mode.content
    kinds, shares, sides = {Kind.OTHER}, {}, {}
    for scenario in catalogue.scenarios.values():
        best = _search(study, scenario, "normal", max(study.n // 16, 1))[0]
        kinds |= {weapon.kind for member in best for weapon in member.weapons}
        parties = Market(catalogue, scenario).suggested_party(), best
        shares[scenario.name] = [
            _wins(study, scenario, party, ("normal", "normal"), study.n) for party in parties
        ]
        sides[scenario.name] = [_described(best)]
    yield Table("missions", "Mission", _win_columns("Wins of the suggested party"), shares)
    yield Table("best_parties", "Mission", [Column("side", "Best party")], sides)
    missing = [kind.value for kind in Kind if kind not in kinds]
    yield Target(
        "Kinds of weapon in no best party", len(missing), len(sides), most=0, is_share=False
    )
    yield from (Remark(kind, "too weak", "no mission's best party has one") for kind in missing)


def _campaign(name: str, player: str, mode: AnyMode, seed: Seed) -> Campaign:
    return play_campaign(mode.content, name, "normal", seed, partial(_play_out, mode, player))[0]


def whole_campaign(study: Study) -> Iterator[Finding]:
    """The first campaign against `normal`, with no retries."""
    name = next(iter(study.mode.content.campaigns))
    columns = [Column(each.lower(), each, ",d") for each in ("Played", "Won")]
    columns += [Column(each.lower(), each, ".1f") for each in ("Deaths", "Turns", "Stars")]
    seeds = [Seed.of(seed) for seed in _seeds(study, 0, study.n)]
    for player, limits in (("hard", {"least": 0.4, "most": 0.8}), ("easy", {"under": 0.1})):
        ends = study.each("campaigns", partial(_campaign, name, player), seeds)
        rows = {}
        for place, mission in enumerate(ends[0].missions):
            played = sum(len(end.ratings) >= place for end in ends)
            won = [end.ratings[place] for end in ends if len(end.ratings) > place]
            deaths, turns = mean(len(r.fallen) for r in won), mean(r.turns for r in won)
            rows[mission] = played, len(won), deaths, turns, mean(r.stars for r in won)
        yield Table(f"campaign_{player}", f"{name}, by {player}", columns, rows)
        finished = (end.stage == "won" for end in ends)
        yield share_target(f"Campaigns finished by {player}", finished, **limits)


PLAN = Plan({"first": first_battle, "loadouts": loadouts, "campaign": whole_campaign}, 100)
