"""Everything that a run starts from: the content that it may meet, and who runs it."""

from collections.abc import Iterable
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

from dnd_arena.core.fields import choose, fold_name
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.foes import ACTS, TIERS, Foe, Studies, Tier
from dnd_arena.modes.gauntlet.rules.items import (
    ArmorWare,
    Handicap,
    Perk,
    School,
    Trophy,
    Ware,
    WeaponWare,
)
from dnd_arena.modes.gauntlet.rules.parts import MAX_STAMINA, Amount, Few, Part, Stamina
from dnd_arena.modes.gauntlet.rules.round import RoundRules

BOUTS_IN_ACT = 5
BOUTS = ACTS * BOUTS_IN_ACT
MAX_SCHOOLS = 8
MAX_ENTRIES = 200  # the most entries of any other kind of content

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Meta(max_length=MAX_ENTRIES)]
_Percent = Annotated[int, Meta(ge=0, le=100)]
_Points = Annotated[int, Meta(ge=0, le=9999)]


class Terms(Part, frozen=True, kw_only=True):
    """The numbers of a run that belong to no school, foe or item."""

    hp: Annotated[int, Meta(ge=1, le=100)]
    hp_per_constitution: Amount
    hp_per_level: Amount
    attack: Amount
    stamina: Annotated[int, Meta(ge=1, le=MAX_STAMINA)]
    rest: Amount
    surgeon: Annotated[int, Meta(ge=1, le=100)]  # the gold that one hit point of healing costs
    # The total experience that each level after the first needs.
    levels: Annotated[tuple[Annotated[int, Meta(ge=1, le=999)], ...], Meta(max_length=20)]
    # Each strike deals 1 more for this many points of Strength modifier.
    strength_per_damage: Annotated[int, Meta(ge=1, le=20)] = 1
    levels_per_attack: Annotated[int, Meta(ge=1, le=99)] = 2
    modifiers: Annotated[int, Meta(ge=3, le=9)] = 6  # the sum of the modifiers in every stat roll
    stitches: Annotated[int, Meta(ge=1, le=100)] = 5  # the hit points of the smaller treatment
    wares: Few = 2  # how many wares of each kind the market has
    # These bouts of each act come with a dare.
    dared_bouts: tuple[Annotated[int, Meta(ge=1, le=BOUTS_IN_ACT - 1)], ...] = (2, 4)
    lean: _Percent = 0  # the chance that an offer is made to share a theme with the gladiator
    # The points for each point of a beaten foe's experience, times the act.
    experience_points: _Points = 20
    dare_times: Amount = 2
    title_points: _Points = 1000
    hp_points: _Points = 10  # scored for each hit point left at the title
    tier_percent: _Percent = 25  # added to the score for each tier above the first


class Hardship(Part, frozen=True, kw_only=True):
    """The difficulty that one tier adds to the tiers below it."""

    name: Name
    foe_hp_percent: _Percent = 0
    foe_damage: Amount = 0
    foe_studies: Studies = 0  # first rules: each foe studies this many more moves
    boss_threat: Amount = 0
    surgeon: Amount = 0
    less_rest: Amount = 0
    foe_tax: Stamina = 0  # added to the tax of each foe's first intent


class Content(Value, frozen=True, omit_defaults=True):
    """All of the Gauntlet's content: its numbers, schools, gear, rewards and foes."""

    terms: Terms
    hardships: Annotated[tuple[Hardship, ...], Meta(min_length=TIERS - 1, max_length=TIERS - 1)]
    schools: Annotated[tuple[School, ...], Meta(min_length=1, max_length=MAX_SCHOOLS)]
    weapons: Several[WeaponWare]
    armors: Several[ArmorWare]
    charms: Several[Ware]
    talents: Several[Perk]
    trophies: Several[Trophy]
    handicaps: Several[Handicap]
    foes: Several[Foe]
    round: RoundRules | None = None  # None under the first rules, whose round is in `rules.first`

    def __post_init__(self) -> None:
        wares = (*self.weapons, *self.armors, *self.charms)
        for group in (self.schools, wares, self.talents, self.trophies, self.handicaps, self.foes):
            names = [fold_name(each.name) for each in group]
            if twice := [each.name for each in group if names.count(fold_name(each.name)) > 1]:
                raise ValueError(f"the name {twice[0]} is given to two things")
        for school in self.schools:
            self.gear_of(school)
        for act in range(1, ACTS + 1):
            for role in ("regular", "boss"):
                if not self.foes_of(act, role):
                    raise ValueError(f"act {act} has no foe of tier 1 whose role is {role}")

    @property
    def rewards(self) -> tuple[Perk, ...]:
        return (*self.talents, *self.charms, *self.trophies)

    @property
    def perks(self) -> tuple[Perk, ...]:
        return (*self.schools, *self.weapons, *self.armors, *self.rewards, *self.handicaps)

    def gear_of(self, school: School) -> tuple[WeaponWare, ArmorWare]:
        weapons = {ware.name: ware for ware in self.weapons}
        armors = {ware.name: ware for ware in self.armors}
        return choose("weapon", school.weapon, weapons), choose("armor", school.armor, armors)

    def foes_of(self, act: int, role: str, tier: int = 1) -> list[Foe]:
        return [foe for foe in self.foes if (foe.act, foe.role) == (act, role) and foe.tier <= tier]


class Ghost(Value, frozen=True):
    """One of the player's dead, as a foe. It is offered before one bout, and leaves its weapon."""

    bout: Annotated[int, Meta(ge=1, le=BOUTS)]
    foe: Foe
    weapon: WeaponWare


class Setup(Value, frozen=True, omit_defaults=True):
    name: Name
    tier: Tier
    content: Content
    ghost: Ghost | None = None
    # These are the bosses that the run before beat.
    last_bosses: Annotated[tuple[Name, ...], Meta(max_length=ACTS)] = ()

    def __post_init__(self) -> None:
        if self.content.round is None:
            raise ValueError("the content has no round")

    @property
    def hardships(self) -> tuple[Hardship, ...]:
        return self.content.hardships[: self.tier - 1]

    @property
    def surgeon_price(self) -> int:
        return self.content.terms.surgeon + sum(each.surgeon for each in self.hardships)


class FirstSetup(Setup, frozen=True):
    """The setup of a stored run of the first rules."""

    def __post_init__(self) -> None:
        if self.content.round is not None:
            raise ValueError("the first rules have no round in their content")


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


def named(options: Iterable[NamedT], name: str) -> NamedT:
    return next(option for option in options if option.name == name)
