"""A gladiator's career: rolling, shopping, the ladder, levels and death. Pure, like the duel."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.dice import Seed, SeedText
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.core.match import Match
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.catalogue import STANDARD, Catalogue
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL
from dnd_arena.modes.arena.rules.ruleset import RULES, Aftermath, Event, Setup, winner_of
from dnd_arena.modes.arena.rules.sides import Side, make_setup
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, Armor, Item, Weapon, gold
from dnd_arena.modes.gladiator.names import draw_name

Duel: TypeAlias = Match[Setup, Aftermath, None, Event]
# A saved career is checked against these bounds, which no play comes near.
Count = Annotated[int, Meta(ge=0, le=10**12)]
Ordinal = Annotated[int, Meta(ge=1, le=10**12)]


class Reward(Value, frozen=True):
    experience: Count
    gold: Count  # in halves


# By how many levels the opponent is below the character.
_REWARDS = tuple(Reward(*pay) for pay in ((300, 50), (150, 24), (75, 12), (35, 6), (15, 2), (5, 1)))


def experience_for(level: int) -> int:
    """Return the total experience needed to reach a level."""
    return 500 * level * (level - 1)


class CareerSeed(Value, frozen=True):
    """Identifies a character's dice: its stat rolls, its opponents and its fights."""

    seed: SeedText
    number: Ordinal = 1  # which of the characters made from this seed
    chosen: bool = False  # the player gave the seed, and so could rehearse the fights

    def recruit(self, roll: int, name: str | None = None) -> Fighter:
        """Return the level 1 fighter that stat roll number `roll` gives."""
        seed = Seed.of(self.seed)
        dice = seed.keyed("stats", self.number, roll)
        strength, dexterity, constitution = (dice.roll(4, count=4) + 4 for _ in range(3))
        name = name or draw_name(seed.keyed("name", self.number))
        hp = kernel.first_hit_points(constitution)
        return Fighter(name, 1, strength, dexterity, constitution, hp, WEAPONS[0], ARMORS[0])


class Career(Value, frozen=True):
    origin: CareerSeed
    fighter: Fighter
    capped_pay: bool = False
    experience: Count = 0
    gold: Count = 0  # in halves
    owned: tuple[str, ...] = (WEAPONS[0].name, ARMORS[0].name)
    best_win: Annotated[int, Meta(ge=0, le=MAX_LEVEL)] = 0  # the highest level beaten
    fights: Count = 0
    champion_after: Ordinal | None = None  # the fights that it took
    fate: Literal["alive", "dead", "retired"] = "alive"
    slain_by: Fighter | None = None
    always_saved: bool = True
    user_content: bool = False  # it has bought gear that a content file added or changed
    # That gear in full, so that it can be worn again without the file.
    own_weapons: tuple[Weapon, ...] = ()
    own_armors: tuple[Armor, ...] = ()

    @property
    def alive(self) -> bool:
        return self.fate == "alive"

    @property
    def unranked(self) -> str:
        """Return why the career has no rank in the Hall of Fame, or "" if it has one."""
        if self.origin.chosen:
            return "seeded"
        return "custom" if self.user_content else "" if self.always_saved else "unsaved"

    @property
    def ranked(self) -> bool:
        return not self.unranked

    @property
    def highest_open(self) -> int:
        return min(self.best_win + 1, MAX_LEVEL)

    def reward(self, level: int) -> Reward:
        """Return the pay for beating an opponent of this level."""
        above = level - self.fighter.level
        if above <= 0:
            return _REWARDS[min(-above, len(_REWARDS) - 1)]
        times = 1 if self.capped_pay else 1 + above
        return Reward(_REWARDS[0].experience * times, _REWARDS[0].gold * times)

    def owns(self, item: Item) -> bool:
        if item in (self.fighter.weapon, self.fighter.armor, *self.own_weapons, *self.own_armors):
            return True
        return item.name in self.owned and STANDARD.price(item) is not None

    def choices(self, worn: Item, catalogue: Catalogue) -> list[Item]:
        """List the weapons, or the armor if `worn` is one: those on sale, then others owned."""
        standard: tuple[Item, ...] = (*STANDARD.weapons, *STANDARD.armors)
        owned = (*filter(self.owns, standard), *self.own_weapons, *self.own_armors, worn)
        every = dict.fromkeys((*catalogue.weapons, *catalogue.armors, *owned))
        return [item for item in every if type(item) is type(worn)]

    def cost(self, item: Item, catalogue: Catalogue = STANDARD) -> int:
        """Return what it costs to equip the item, in half gold pieces: 0 if it is owned."""
        price = 0 if self.owns(item) else catalogue.price(item)
        if price is None:
            raise IllegalActionError(f"{item.name} is not on sale")
        return price

    def equip(self, item: Item, catalogue: Catalogue = STANDARD) -> "Career":
        """Put an item on, buying it first unless it is owned."""
        self._require_life()
        career = self if self.owns(item) else self._after_buying(item, self.cost(item, catalogue))
        return replace(career, fighter=self.fighter.wearing(item))

    def _after_buying(self, item: Item, cost: int) -> "Career":
        if cost > self.gold:
            raise IllegalActionError(f"{item.name} needs {gold(cost - self.gold)} more gold")
        standard_price = STANDARD.price(item)
        user_content = self.user_content or cost != standard_price
        career = replace(self, gold=self.gold - cost, user_content=user_content)
        if standard_price is not None:
            return replace(career, owned=(*self.owned, item.name))
        if isinstance(item, Weapon):
            return replace(career, own_weapons=(*self.own_weapons, item))
        return replace(career, own_armors=(*self.own_armors, item))

    def retire(self) -> "Career":
        self._require_life()
        return replace(self, fate="retired")

    def fight_seed(self, number: int) -> Seed:
        return Seed.of(self.origin.seed).child("fight", self.origin.number, number)

    def fight(self, level: int) -> tuple["Career", Duel]:
        """Fight an opponent of an open level. Returns the career after it, and the duel."""
        setup, seed = self._next_duel(level)
        duel = Match(RULES, setup, seed)
        return self._after(setup, duel.state.winner), duel

    def after_fight(self, level: int) -> "Career":
        """Return the same career as `fight`, but faster, since no duel is recorded."""
        setup, seed = self._next_duel(level)
        return self._after(setup, winner_of(setup, seed))

    def _next_duel(self, level: int) -> tuple[Setup, Seed]:
        self._require_life()
        if not 1 <= level <= self.highest_open:
            raise IllegalActionError(f"level {level} is not open")
        seed = self.fight_seed(self.fights + 1)
        return make_setup(Side.of(self.fighter), Side(level=level), "", seed), seed

    def _after(self, setup: Setup, winner: int) -> "Career":
        career, foe = replace(self, fights=self.fights + 1), setup.fighters[1]
        if winner == 0:
            return career._after_victory(foe.level)
        return replace(career, fate="dead", slain_by=foe)

    def _after_victory(self, level: int) -> "Career":
        reward = self.reward(level)
        experience = self.experience + reward.experience
        fighter = self.fighter
        while fighter.level < MAX_LEVEL and experience >= experience_for(fighter.level + 1):
            dice = Seed.of(self.origin.seed).keyed("level", self.origin.number, fighter.level + 1)
            gain = kernel.level_hit_points(dice.roll(10), fighter.constitution)
            fighter = replace(fighter, level=fighter.level + 1, hp=fighter.hp + gain)
        return replace(
            self,
            fighter=fighter,
            experience=experience,
            gold=self.gold + reward.gold,
            best_win=max(self.best_win, level),
            champion_after=self.champion_after or (self.fights if level == MAX_LEVEL else None),
        )

    def _require_life(self) -> None:
        if not self.alive:
            raise IllegalActionError(f"{self.fighter.name} is {self.fate}")
