"""Checks the skirmish against its balance targets, and exits 1 if one is missed.

Name the parts to run: first, loadouts or campaign. With none, it runs all three.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

import click

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.modes.skirmish.content import built_in
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules import campaign as campaigns
from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC, Scenario
from dnd_arena.modes.skirmish.rules.layout import TURN_LIMIT, lay_out
from dnd_arena.modes.skirmish.rules.party import Market, Party, dismiss
from dnd_arena.modes.skirmish.rules.state import Level
from dnd_arena.modes.skirmish.rules.units import Armor, Kind, Shield, Weapon

CATALOGUE = built_in()
FRESH_SEEDS = 10**6  # final figures come from seeds that no search has seen


def play(match: AnyMatch, player: str) -> AnyMatch:
    while (decision := match.decision) and match.state.turn <= TURN_LIMIT:
        match.act(bot_action(MODE, match, match.setup.bots[1] if decision.seat else player))
    return match


def results(
    scenario: Scenario, party: Party, bots: tuple[Level, Level], seeds: range
) -> tuple[float, float]:
    """The party's share of wins, and the mean share of its hit points that a win leaves."""
    setup, wins, health = lay_out(CATALOGUE, scenario, party, bots), 0, 0.0
    for seed in seeds:
        match = play(Match(MODE.rules, setup, Seed.of(seed)), bots[0])
        if match.outcome and match.outcome.winner == 0:
            wins += 1
            left = sum(piece.hp for piece in match.state.pieces[: len(party)])
            health += left / sum(member.stats.hp for member in party)
    return wins / len(seeds), health / len(seeds)


def starting_parties(market: Market) -> Iterator[Party]:
    """Every team in its suggested gear, and in swords, shields and mail."""
    heavy = CATALOGUE.items(["Iron Sword", "Buckler", "Chain Mail"])
    for names in combinations(CATALOGUE.characters, market.party_size):
        party = market.party_of(names)
        yield market.with_suggested_gear(party)
        for member in range(len(party)):
            party = market.outfit(party, member, heavy)
        yield party


def mutated(market: Market, party: Party, dice: Dice) -> Party:
    """The party with another order, another member, or new gear for one or two."""
    weapons, armors, shields = (
        [item for item in market.stock.values() if isinstance(item, kind)]
        for kind in (Weapon, Armor, Shield)
    )
    while True:
        changed = tuple(dice.sample(party, len(party))) if dice.roll(5) == 1 else party
        with suppress(InputError):
            if dice.roll(4) == 1:
                name = dice.choice(list(CATALOGUE.characters))
                changed = market.recruit(dismiss(changed, dice.choice(changed).name), name)
                changed = market.outfit(changed, len(changed) - 1, market.usual_gear(name))
            for member in dice.sample(range(len(changed)), dice.roll(2)):
                old = changed[member]
                first = dice.choice([old.weapons[0], dice.choice(weapons)])
                second = dice.choice([None, None, dice.choice(weapons), dice.choice(shields)])
                armor = dice.choice([old.armor, dice.choice(armors)])
                changed = market.outfit(changed, member, filter(None, (first, second, armor)))
            return changed


def search(scenario: Scenario, enemy: Level, effort: int) -> list[Party]:
    """The two best parties found, when `normal` plays them. Weak ones are dropped early."""
    market, dice = Market(CATALOGUE, scenario), Seed.of(scenario.name).keyed("search")
    merit: dict[Party, float] = {}
    played = Counter[Party]()

    def best(parties: Sequence[Party], battles: int, keep: int) -> list[Party]:
        for party in parties:
            if seeds := range(played[party], battles):
                wins, health = results(scenario, party, ("normal", enemy), seeds)
                total = merit.get(party, 0) * played[party] + (wins + health) * len(seeds)
                merit[party], played[party] = total / battles, battles
        return sorted(dict.fromkeys(parties), key=merit.__getitem__, reverse=True)[:keep]

    leaders = best(best(list(starting_parties(market)), effort, 10), 4 * effort, 4)
    for _ in range(4):
        trials = [mutated(market, leader, dice) for leader in leaders for _ in range(6)]
        leaders = best([*leaders, *best(trials, effort, 4)], 4 * effort, 4)
    return best(leaders, 10 * effort, 2)


def described(party: Party) -> str:
    gear = ("/".join(item.name for item in member.gear if item != TUNIC) for member in party)
    return f"team={'+'.join(member.name for member in party)},gear={'+'.join(gear)}"


def report(what: str, figure: str, met: bool, target: str) -> bool:
    print(f"{what:48}{figure:>12}   {'ok' if met else 'MISSED'} ({target})", flush=True)
    return met


def first_battle(size: int) -> Iterator[bool]:
    scenario = CATALOGUE.first_scenario
    market, seeds = Market(CATALOGUE, scenario), range(FRESH_SEEDS, FRESH_SEEDS + 4 * size)
    suggested, effort = market.suggested_party(), max(size // 10, 1)
    found = [*search(scenario, "normal", 2 * effort), *search(scenario, "hard", effort)]
    print(f"{scenario.name}, {len(seeds)} battles each. The best parties found:")
    print(*(f"  {described(party)}" for party in found), sep="\n")

    def wins(party: Party, player: Level, enemy: Level = "normal") -> float:
        return results(scenario, party, (player, enemy), seeds)[0]

    pairs: list[tuple[Level, Level]] = [
        ("normal", "normal"),
        ("normal", "hard"),
        ("hard", "normal"),
    ]
    for bots in pairs:
        usual, top = wins(suggested, *bots), max(wins(party, *bots) for party in found)
        what = f"Suggested and best found, {' against '.join(bots)}"
        yield report(what, f"{usual:.0%}, {top:.0%}", top - usual <= 0.2, "within 20 points")
    yield report("Suggested, by hard", f"{usual:.0%}", 0.6 <= usual <= 0.9, "60 to 90%")
    rate = wins(suggested, "random")
    yield report("Suggested, by random", f"{rate:.0%}", rate < 0.1, "under 10%")
    others = [name for name in CATALOGUE.characters if name not in scenario.party]
    rate = wins(market.with_suggested_gear(market.party_of(others)), "hard")
    yield report(f"{', '.join(others)}, by hard", f"{rate:.0%}", rate >= 0.5, "50% or more")


def loadouts(size: int) -> Iterator[bool]:
    kinds = set()
    for scenario in CATALOGUE.scenarios.values():
        party = search(scenario, "normal", max(size // 16, 1))[0]
        kinds |= {weapon.kind for member in party for weapon in member.weapons}
        seeds = range(FRESH_SEEDS, FRESH_SEEDS + size)
        top, usual = (
            results(scenario, each, ("normal", "normal"), seeds)[0]
            for each in (party, Market(CATALOGUE, scenario).suggested_party())
        )
        print(f"{scenario.name}: suggested {usual:.0%}, best {top:.0%}", flush=True)
        print(f"  {described(party)}")
    missing = [kind.value for kind in Kind if kind not in {*kinds, Kind.OTHER}]
    figure = ", ".join(missing) or "none"
    yield report("Kinds of weapon in no mission's best loadout", figure, not missing, "none")


def prepared(campaign: Campaign) -> Campaign:
    """Fills the company, the mission's suggested members first, and buys the suggested gear."""

    def equipped(campaign: Campaign) -> Campaign:
        party = campaign.market(CATALOGUE).with_suggested_gear(campaign.party)
        return campaigns.refitted(CATALOGUE, campaign, party)

    market = campaign.market(CATALOGUE)
    if not campaign.members:
        return campaigns.refitted(CATALOGUE, campaign, market.suggested_party())
    for name in (*market.suggested_names(), *CATALOGUE.characters):
        with suppress(InputError):
            campaign = equipped(campaigns.hire(CATALOGUE, campaign, name))
    return equipped(campaign)


def whole_campaign(size: int) -> Iterator[bool]:
    name = next(iter(CATALOGUE.campaigns))
    targets = {"hard": (0.4, 0.8, "40 to 80%"), "easy": (0, 0.099, "under 10%")}
    for player, (least, most, target) in targets.items():
        ends = []
        for seed in range(size):
            campaign = campaigns.begin(CATALOGUE, name, "normal", Seed.of(seed))
            while campaign.stage == "preparing":
                campaign = prepared(campaign)
                match = play(campaigns.start_mission(CATALOGUE, campaign), player)
                mission = campaign.mission(CATALOGUE)
                campaign = campaigns.after_mission(CATALOGUE, campaign, mission, match)
            ends.append(campaign)
        print(f"{name}, by {player} against normal, with no retries")
        print(f"  {'Mission':18}{'Played':>7}{'Won':>5}{'Deaths':>8}{'Turns':>7}{'Stars':>7}")
        for place, mission_name in enumerate(ends[0].missions):
            played = [end for end in ends if len(end.ratings) >= place]
            won = [end.ratings[place] for end in played if len(end.ratings) > place]
            sums = map(sum, zip(*((len(r.fallen), r.turns, r.stars) for r in won), strict=True))
            means = "".join(f"{total / len(won):7.1f}" for total in sums)
            print(f"  {mission_name:18}{len(played):7}{len(won):5} {means}")
        rate = sum(end.stage == "won" for end in ends) / size
        yield report(
            f"Campaigns finished by {player}", f"{rate:.0%}", least <= rate <= most, target
        )


PARTS: dict[str, Callable[[int], Iterator[bool]]] = {
    "first": first_battle,
    "loadouts": loadouts,
    "campaign": whole_campaign,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("-n", "size", type=click.IntRange(1), default=100, help="Scales every sample.")
def main(parts: Sequence[str], size: int) -> None:
    met = [result for part in parts or PARTS for result in PARTS[part](size)]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
