"""A campaign: a company that carries its gear, gold and levels from mission to mission."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name, SafeText, plural
from dnd_arena.modes.skirmish.rules.actions import Attack
from dnd_arena.modes.skirmish.rules.board import forecast
from dnd_arena.modes.skirmish.rules.catalogue import MAX_LEVEL, Catalogue, Character, Scenario
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN
from dnd_arena.modes.skirmish.rules.layout import lay_out
from dnd_arena.modes.skirmish.rules.party import Market, Party, check_armed, is_recruited
from dnd_arena.modes.skirmish.rules.ruleset import RULES
from dnd_arena.modes.skirmish.rules.state import State
from dnd_arena.modes.skirmish.rules.units import Fighter


@dataclass
class UnitTally:
    dealt: int = 0  # hit points actually taken, so never more than the target had
    expected: float = 0  # what the same attacks deal on average
    taken: int = 0
    kills: int = 0


def tally(match: AnyMatch) -> list[UnitTally]:
    """Add up the damage and kills of each unit over a battle."""
    units = [UnitTally() for _ in match.state.pieces]
    for before, step in pairwise(match.steps):
        if isinstance(attack := step.action, Attack):
            hp, left = (state.pieces[attack.target].hp for state in (before.state, step.state))
            odds = forecast(before.state, attack.unit, attack.target, attack.weapon)
            attacker = units[attack.unit]
            attacker.dealt += hp - left
            attacker.expected += odds.expected_damage(hp) / CERTAIN
            attacker.kills += not left
            units[attack.target].taken += hp - left
    return units


LEVEL_XP, SURVIVAL_XP, KILL_XP = 100, 85, 15
MOST_STARS = 3

Difficulty: TypeAlias = Literal["easy", "normal", "hard"]  # the computer's level, as the enemy
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
# A campaign that is `beaten` waits for the player to retry the mission or to give up.
Stage: TypeAlias = Literal["preparing", "beaten", "won", "lost"]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Member(Value, frozen=True):
    fighter: Fighter
    xp: Count = 0

    @property
    def level(self) -> int:
        return min(1 + self.xp // LEVEL_XP, MAX_LEVEL)


class Rating(Value, frozen=True):
    """Records a mission that was won. The win earns a star, and each flag another."""

    mission: Name
    turns: Count
    fallen: tuple[Name, ...]
    nobody_fell: bool
    met_par: bool

    @property
    def stars(self) -> int:
        return 1 + self.nobody_fell + self.met_par


class Campaign(Value, frozen=True):
    name: Name
    missions: Annotated[tuple[Name, ...], Meta(min_length=1)]
    seed: Name
    difficulty: Difficulty
    gold: Count
    members: tuple[Member, ...] = ()
    ratings: tuple[Rating, ...] = ()
    retries: Count = 0
    stage: Stage = "preparing"
    unranked: SafeText = ""  # why it has no rank in the Hall of Fame, if so

    def __post_init__(self) -> None:
        if len(self.ratings) > len(self.missions) - (self.stage != "won"):
            raise ValueError("it has more ratings than missions played")

    @property
    def party(self) -> Party:
        return tuple(member.fighter for member in self.members)

    @property
    def fallen(self) -> list[str]:
        return [name for rating in self.ratings for name in rating.fallen]

    @property
    def stars(self) -> int:
        return sum(rating.stars for rating in self.ratings)

    @property
    def is_over(self) -> bool:
        return self.stage in ("won", "lost")

    @property
    def easier(self) -> Difficulty:
        return DIFFICULTIES[max(DIFFICULTIES.index(self.difficulty) - 1, 0)]

    @property
    def ranking_key(self) -> tuple[int, ...]:
        """Return the key by which the Hall of Fame sorts campaigns. Higher is better."""
        turns = sum(rating.turns for rating in self.ratings)
        difficulty = DIFFICULTIES.index(self.difficulty)
        won = self.stage == "won"
        return (
            not self.unranked,
            won,
            len(self.ratings),
            difficulty,
            self.stars,
            -self.retries,
            -turns,
        )

    def mission(self, catalogue: Catalogue) -> Scenario:
        """Return the mission to be played next."""
        name = self.missions[len(self.ratings)]
        try:
            return catalogue.scenario(name)
        except InputError:
            raise InputError(f"the mission {name} needs its content file back") from None

    def market(self, catalogue: Catalogue) -> Market:
        """Return the next mission's market. Its purse counts the gear already carried."""
        mission = self.mission(catalogue)
        carried = sum(map(Market(catalogue, mission).gear_cost, self.party))
        return Market(catalogue, mission, self.gold + carried)


def begin(catalogue: Catalogue, name: str, difficulty: Difficulty, seed: Seed) -> Campaign:
    missions = [catalogue.scenario(mission) for mission in catalogue.campaigns[name].missions]
    names = tuple(mission.name for mission in missions)
    return Campaign(name, names, seed.child("campaign").text, difficulty, missions[0].gold)


def refitted(catalogue: Catalogue, campaign: Campaign, party: Party) -> Campaign:
    """Return the campaign with this party, paid for. Newcomers get the mission's level."""
    market = campaign.market(catalogue)
    known = {member.fighter.name: member for member in campaign.members}
    xp = (market.scenario.level - 1) * LEVEL_XP
    members = tuple(replace(known.get(f.name, Member(f, xp)), fighter=f) for f in party)
    return replace(campaign, members=members, gold=market.gold_left(party))


def for_hire(catalogue: Catalogue, campaign: Campaign) -> list[Character]:
    return [
        character
        for name, character in catalogue.characters.items()
        if name not in campaign.fallen and not is_recruited(campaign.party, name)
    ]


def hire(catalogue: Catalogue, campaign: Campaign, name: str) -> Campaign:
    """Returns the campaign with the character hired and the fee paid, or raises InputError."""
    market, character = campaign.market(catalogue), catalogue.character(name)
    if character.name in campaign.fallen:
        raise InputError(f"{character.name} is dead")
    if len(campaign.members) >= market.party_size:
        raise InputError(f"this mission has room for {plural(market.party_size, 'member')}")
    if (short := character.fee - campaign.gold) > 0:
        raise InputError(f"the purse is {short:,} gold short of {character.name}'s fee")
    joined = refitted(catalogue, campaign, market.recruit(campaign.party, name))
    return replace(joined, gold=joined.gold - character.fee)


def start_mission(catalogue: Catalogue, campaign: Campaign) -> AnyMatch:
    """Start the next mission's battle. Members with no starting square stay behind."""
    mission = campaign.mission(catalogue)
    party = campaign.party[: len(mission.starts)]
    if not campaign.ratings:
        campaign.market(catalogue).check_ready(party)
    check_armed(party)
    seed = Seed.of(campaign.seed).child("mission", len(campaign.ratings), campaign.retries)
    return Match(RULES, lay_out(catalogue, mission, party, (None, campaign.difficulty)), seed)


def after_mission(
    catalogue: Catalogue, campaign: Campaign, mission: Scenario, match: AnyMatch
) -> Campaign:
    """Return the campaign after a mission. A defeat leaves the company as it set out."""
    state: State = match.state
    sent = campaign.members[: len(mission.starts)]
    alive = [piece.hp > 0 for piece in state.pieces[: len(sent)]]
    if not (match.outcome and match.outcome.winner == 0 and any(alive)):
        return replace(campaign, stage="beaten")
    kills = [unit.kills for unit in tally(match)]
    survivors = [_promoted(catalogue, m, kills[n]) for n, m in enumerate(sent) if alive[n]]
    fallen = [member.fighter.name for n, member in enumerate(sent) if not alive[n]]
    ratings = (*campaign.ratings, _rating(mission, state, fallen))
    return replace(
        campaign,
        members=(*survivors, *campaign.members[len(sent) :]),
        gold=campaign.gold + mission.reward,
        ratings=ratings,
        stage="won" if len(ratings) == len(campaign.missions) else "preparing",
    )


def retried(campaign: Campaign) -> Campaign:
    """Return the campaign as it was before the lost mission, with an easier enemy."""
    retries = campaign.retries + 1
    return replace(campaign, stage="preparing", difficulty=campaign.easier, retries=retries)


def par_text(mission: Scenario) -> str:
    """Say what earns the mission's third star."""
    return "defeat half of the enemies" if mission.goal == "hold" else f"win by turn {mission.par}"


def _rating(mission: Scenario, state: State, fallen: Sequence[str]) -> Rating:
    ours, theirs = ([state.pieces[n].hp for n in side] for side in state.setup.sides)
    turns = min(state.turn, state.setup.last_turn or state.turn)
    met_par = 2 * theirs.count(0) >= len(theirs) if mission.goal == "hold" else turns <= mission.par
    return Rating(mission.name, turns, tuple(fallen), all(ours), met_par)


def _promoted(catalogue: Catalogue, member: Member, kills: int) -> Member:
    member = Member(member.fighter, member.xp + SURVIVAL_XP + KILL_XP * kills)
    character = catalogue.characters.get(member.fighter.name)
    if character is None:  # its content file has gone, so it grows no further
        return member
    return replace(member, fighter=replace(member.fighter, stats=character.stats_at(member.level)))
