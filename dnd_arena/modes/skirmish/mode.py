"""The skirmish mode: its help, reading a side, and making a battle between two sides."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import TypeAlias, get_args

from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name, fold_name
from dnd_arena.core.lab_profile import LabProfile
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import BOT_LEVELS, Bots, Campaigns, MatchSummary, Mode
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.skirmish import bots
from dnd_arena.modes.skirmish.content import built_in, content_text, extended
from dnd_arena.modes.skirmish.rules.actions import Action, Event
from dnd_arena.modes.skirmish.rules.campaign import DIFFICULTIES
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue, Scenario
from dnd_arena.modes.skirmish.rules.layout import lay_out
from dnd_arena.modes.skirmish.rules.narration import narrate
from dnd_arena.modes.skirmish.rules.observation import observe
from dnd_arena.modes.skirmish.rules.party import Market, Party
from dnd_arena.modes.skirmish.rules.ruleset import RULES, outcome
from dnd_arena.modes.skirmish.rules.state import DEFAULT_LEVEL, Level, Setup, State
from dnd_arena.modes.skirmish.rules.version_1 import RULES_V1, sides_of, upgraded
from dnd_arena.modes.skirmish.whole_campaign import campaign_summary, play_campaign

TURNS = (
    "# Turns",
    "In your turn each unit, in any order, may move up to 5 steps and then attack. Steps are never "
    "diagonal, pass through allies but not enemies, and end on a free square. A move can be taken "
    "back until dice are rolled. Nobody counter-attacks.",
    "Melee weapons reach 1 step, a staff 1 to 2 and a bow 2 to 3. A bow or staff cannot be used "
    "after a move.",
)
GROUND_AND_GOALS = (
    "# Ground",
    "Rock (#) cannot be entered, though arrows and spells pass over it. Mud (~) takes 2 steps to "
    "enter. Trees (^) add 25 to the Avoid of whoever stands among them. A unit of the party that "
    "ends a move on an exit (>) leaves the map in safety.",
    "# Goals",
    "Defeating every enemy always wins. A side loses at once if its vital unit, marked *, falls. "
    "An enemy that arrives cannot act until its next turn. A guard stays at its post until it can "
    "attack or is hurt.",
)
ATTACKS = (
    "# Attacks",
    "An attack hits if a roll of 1 to 100 is under Hit - Avoid. It deals Damage - Defence, or "
    "Damage - Magic Defence from a staff. A second roll under Critical - Dodge triples that.",
)
STATS = (
    "# Stats",
    "Damage is the weapon's, plus 2 x Strength (sword, axe, bite), Strength + Dexterity (twin "
    "swords, bow), 1.5 x Strength (spear) or 2 x Intelligence (staff).",
    "Hit is 3 x Dexterity + the weapon's. Avoid is 2 x Dexterity + Intelligence - the armor's "
    "penalty.",
    "Defence is Constitution + Strength / 2 + armor + shield. Magic Defence is Wisdom.",
    "Critical is 2 x Luck. Dodge is Luck + Wisdom / 2. Halves round down.",
)
GEAR = (
    "# Gear",
    "A character wears one armor and carries one or two weapons. One with a sword (not twin "
    "swords) may take a shield in place of the second weapon.",
)
HELP = (*TURNS, *GROUND_AND_GOALS, *ATTACKS, *STATS, *GEAR)


LEVELS: Mapping[str, Level] = {level: level for level in get_args(Level)}


class Side(Value, frozen=True):
    bot: Level | None = DEFAULT_LEVEL  # None when a person plays
    party: Party | None = None  # None for the suggested party as A, and the scenario's enemies as B
    scenario: Scenario | None = None


def parse_side(catalogue: Catalogue, fields: Fields) -> Side:
    bot = choose("computer player", fields.get("bot", DEFAULT_LEVEL), LEVELS)
    scenario = _find_scenario(catalogue, fields["scenario"]) if "scenario" in fields else None
    if "team" not in fields and "gear" not in fields:
        return Side(bot, None, scenario)
    market = Market(catalogue, scenario or catalogue.first_scenario)
    party = market.party_of(
        fields["team"].split("+") if "team" in fields else market.suggested_names()
    )
    if "gear" in fields:
        party = _party_with_gear(market, party, fields["gear"].split("+"))
    else:
        party = market.with_suggested_gear(party)
    market.check_ready(party)
    return Side(bot, party, scenario)


@lru_cache(maxsize=16)
def make_setup(catalogue: Catalogue, a: Side, b: Side) -> Setup:
    first = catalogue.first_scenario
    # A party was recruited and paid for under its own side's scenario.
    scenario = a.scenario or (first if a.party else b.scenario) or first
    if b.scenario not in (None, scenario):
        raise InputError(f"side A is set for {scenario.name}; name the scenario on side A")
    party = a.party or Market(catalogue, scenario).suggested_party()
    return lay_out(catalogue, scenario, party, (a.bot, b.bot), b.party)


def side_as_used(
    catalogue: Catalogue, sides: tuple[Side | None, Side | None], variant: str, seat: int
) -> list[str]:
    """Describe a side's units as the rules use them. Those that are alike share a line."""
    setup = make_setup(catalogue, *(side or Side() for side in sides))
    alike: dict[str, list[str]] = {}
    for fighter in (setup.units[unit].fighter for unit in setup.sides[seat]):
        hit = "/".join(str(fighter.hit(weapon)) for weapon in fighter.weapons)
        damage = "/".join(str(fighter.damage(weapon)) for weapon in fighter.weapons)
        numbers = f"hit {hit}, damage {damage}, avoid {fighter.avoid}, defence {fighter.defense}"
        alike.setdefault(f"{numbers}, hp {fighter.stats.hp}", []).append(fighter.name)
    return [f"{', '.join(names)}: {numbers}" for numbers, names in alike.items()]


def _find_scenario(catalogue: Catalogue, text: str) -> Scenario:
    """Find a scenario by its number, or by its name with or without a leading "The"."""
    names: dict[str, Scenario] = {}
    for number, scenario in enumerate(catalogue.scenarios.values(), 1):
        names[str(number)] = names[fold_name(scenario.name.removeprefix("The "))] = scenario
    names |= {fold_name(name): scenario for name, scenario in catalogue.scenarios.items()}
    return names.get(fold_name(text)) or catalogue.scenario(text)


def _party_with_gear(market: Market, party: Party, lists: list[str]) -> Party:
    if len(lists) != len(party):
        raise InputError(
            f"gear needs a list for each of the {market.party_size} members, "
            "such as gear=iron sword/buckler+longbow/leather+oak staff"
        )
    for member, names in enumerate(lists):
        items = [choose("item", name, market.stock) for name in names.split("/") if name.strip()]
        party = market.outfit(party, member, items or market.usual_gear(party[member].name))
    return party


SkirmishMode: TypeAlias = Mode[Side, Setup, State, Action, Event]


def summary(state: State) -> MatchSummary:
    """Return the turns that a battle took, and the winners' hit points left."""
    setup, ended = state.setup, outcome(state)
    winners = setup.sides[ended.winner] if ended and ended.winner is not None else ()
    turns = min(state.turn, setup.last_turn or state.turn, setup.turn_limit)
    return MatchSummary(rounds=turns, margin=sum(state.pieces[unit].hp for unit in winners))


def _with_users_bot(setup: Setup, seat: int, name: str) -> Setup:
    """Mark the seat as not the computer's, which is how a setup records a user's bot."""
    return replace(setup, bots=(None, setup.bots[1]) if seat == 0 else (setup.bots[0], None))


def _play_campaign(
    catalogue: Catalogue,
    name: str,
    sides: tuple[Side | None, Side | None],
    seed: Seed,
    play_out: Callable[[AnyMatch], AnyMatch],
) -> tuple[int, MatchSummary]:
    """Side B's level is the campaign's difficulty."""
    enemy = choose_name("difficulty", (sides[1] and sides[1].bot) or DEFAULT_LEVEL, DIFFICULTIES)
    return campaign_summary(*play_campaign(catalogue, name, enemy, seed, play_out))


_CAMPAIGN_LAB = LabProfile(
    match_noun=("campaign", "campaigns"),
    outcome_labels=("Finished", "Beaten"),
    means={"missions_won": "missions won", "stars": "stars"},
    endings=("ended_at", "Beaten at"),
    default_matches=100,
)


def _mode_with(catalogue: Catalogue) -> SkirmishMode:
    return Mode(
        title="Skirmish",
        rules=RULES,
        past_rules=(RULES_V1,),
        sides_of=sides_of,
        help=HELP,
        fields={"bot": BOT_LEVELS, "team": (), "gear": (), "scenario": tuple(catalogue.scenarios)},
        bare_field="bot",
        parse_side=lambda fields: parse_side(catalogue, fields),
        add_content=lambda section: _mode_with(extended(catalogue, section)),
        content_text=content_text,
        content=catalogue,
        make_setup=lambda a, b, variant, seed: make_setup(catalogue, a or Side(), b or Side()),
        side_as_used=partial(side_as_used, catalogue),
        side_names=lambda setup: setup.names,
        narrate=lambda setup, events, viewer: narrate(upgraded(setup), events, viewer),
        round_word="turn",
        measure=summary,
        progress=lambda setup, state: f"{state.setup.title}, turn {state.turn}",
        describe_setup=lambda setup: upgraded(setup).title.removeprefix("The "),
        bots=Bots(
            choose=bots.choose,
            level_of=lambda side: (side and side.bot) or DEFAULT_LEVEL,
            rename=_with_users_bot,
        ),
        campaigns=Campaigns(
            tuple(catalogue.campaigns), partial(_play_campaign, catalogue), _CAMPAIGN_LAB
        ),
        observe=observe,
    )


MODE = _mode_with(built_in())
