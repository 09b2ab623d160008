"""Foes, and the intents that make up each one's pattern."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.text import SAFE_PATTERN, Name
from dnd_arena.modes.gauntlet.rules.effects import Effects
from dnd_arena.modes.gauntlet.rules.parts import Amount, Part, Stamina

ACTS = 3
TIERS = 5
MAX_FOE_HP = 500
MAX_INTENTS = 8
MAX_STUDIED = 3
SPRITE_SIZE = (14, 5)

Act = Annotated[int, Meta(ge=1, le=ACTS)]
Tier = Annotated[int, Meta(ge=1, le=TIERS)]
Studies = Annotated[int, Meta(ge=0, le=MAX_STUDIED)]
Gold = Annotated[int, Meta(ge=0, le=9999)]
Sentence = Annotated[str, Meta(max_length=150, pattern=SAFE_PATTERN)]
_TargetNumber = Annotated[int, Meta(ge=0, le=60)]
_Damage = Annotated[int, Meta(ge=0, le=200)]


class Weights(dict[str, int]):
    """Maps intents' names to their weights. It is never changed, so a foe can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


_Weights = Annotated[
    dict[Name, Annotated[int, Meta(ge=1, le=1000)]], Meta(min_length=1, max_length=MAX_INTENTS)
]
# These fields hold weights for the next intent. If a round sets off several, the last is used.
FOLLOW_UPS = ("next", "if_rested", "if_hit", "if_held", "if_clean", "if_heavy")
REACTIONS = FOLLOW_UPS[1:]


class Intent(Part, frozen=True, kw_only=True):
    name: Name
    threat: _TargetNumber
    damage: _Damage
    ac: _TargetNumber
    next: _Weights
    if_rested: _Weights | None = None  # if the gladiator missed; in the first rules, if it rested
    if_hit: _Weights | None = None  # if the gladiator's attack hit
    if_held: _Weights | None = None  # if the gladiator's defence held
    if_clean: _Weights | None = None  # if the gladiator hit clean
    if_heavy: _Weights | None = None  # if the gladiator made two strikes or more
    drain: Stamina = 0  # stamina lost if the defence fails
    chip: Amount = 0  # the least damage taken, even if the defence holds or blocks
    soak: Amount = 0  # taken off each of the gladiator's strikes
    exposed: Amount = 0  # added to each of the gladiator's strikes
    thorns: Amount = 0  # damage taken for hitting the foe, if it still lives
    tax: Stamina = 0  # added to the cost of every trick
    effects: Effects = ()  # they change the gladiator's round, as a reward's effects do

    def __post_init__(self) -> None:
        if any(effect.poison for effect in self.effects):
            raise ValueError("only the gladiator can poison")
        if self.chip > self.damage:
            raise ValueError("chip cannot be more than damage")
        for field in FOLLOW_UPS:
            if (weights := getattr(self, field)) is not None:
                force_setattr(self, field, Weights(weights))

    @property
    def attacks(self) -> bool:
        return bool(self.damage or self.drain)

    @property
    def strike_bonus(self) -> int:
        """The damage that this intent adds to each of the gladiator's strikes."""
        return self.exposed - self.soak

    @property
    def reactions(self) -> dict[str, dict[str, int]]:
        """The weights for the next intent that the gladiator's choice can set off, by field."""
        return {field: weights for field in REACTIONS if (weights := getattr(self, field))}


class Foe(Part, frozen=True, kw_only=True):
    name: Name
    hp: Annotated[int, Meta(ge=1, le=MAX_FOE_HP)]
    intents: Annotated[tuple[Intent, ...], Meta(min_length=1, max_length=MAX_INTENTS)]
    act: Act = 1
    role: Literal["regular", "boss", "ghost"] = "regular"
    tier: Tier = 1  # the lowest tier at which the foe is met
    gold: Gold = 30
    experience: Amount = 3
    fury: Amount = 0  # added to its damage once it is bloodied
    fury_threat: Amount = 0  # added to its threats once it is bloodied
    studies: Studies = 0  # first rules: this many favourite moves cost more against it
    line: Sentence = ""  # a sentence that introduces the foe
    advice: Sentence = ""  # a hint about the foe's pattern
    sprite: Annotated[str, Meta(max_length=200)] = ""  # the foe's picture, facing left

    def __post_init__(self) -> None:
        names = [intent.name for intent in self.intents]
        if len({fold_name(name) for name in names}) < len(names):
            raise ValueError("two intents have the same name")
        force_setattr(self, "intents", tuple(_spelt_as(names, each) for each in self.intents))
        rows = self.sprite_rows
        if len(rows) > SPRITE_SIZE[1] or max(map(len, rows), default=0) > SPRITE_SIZE[0]:
            raise ValueError("a sprite has at most {} columns and {} rows".format(*SPRITE_SIZE))

    @property
    def sprite_rows(self) -> list[str]:
        return self.sprite.strip("\n").splitlines()

    def place_of(self, intent: str) -> int:
        return [each.name for each in self.intents].index(intent)

    def intent_now(self, place: int, bloodied: bool) -> Intent:
        """Returns the intent at this place, with the foe's fury added if it is bloodied."""
        intent = self.intents[place]
        if bloodied and (self.fury or self.fury_threat) and intent.attacks:
            return _with_fury(intent, self.fury, self.fury_threat)
        return intent


@lru_cache(maxsize=256)
def _with_fury(intent: Intent, damage: int, threat: int) -> Intent:
    return replace(
        intent, damage=intent.damage and intent.damage + damage, threat=intent.threat + threat
    )


def draw_intent(weights: dict[str, int], dice: Dice) -> str:
    left = dice.roll(sum(weights.values()))
    for name, weight in weights.items():
        left -= weight
        if left <= 0:
            return name
    raise AssertionError("a roll is never more than the sum of the weights")


def _spelt_as(names: list[str], intent: Intent) -> Intent:
    """Returns the intent with the names of its follow-ups spelt as the foe spells them."""
    changes: dict[str, Any] = {}
    for field in FOLLOW_UPS:
        weights = getattr(intent, field) or {}
        if not all(name in names for name in weights):
            what = f"intent in {intent.name}'s {field}"
            changes[field] = Weights((choose_name(what, n, names), w) for n, w in weights.items())
    return replace(intent, **changes) if changes else intent
