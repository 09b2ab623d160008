"""The gladiator between bouts, and the fighter that its scores, gear and talents make."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from dnd_arena.core.fields import fold_name
from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.items import (
    ArmorWare,
    Handicap,
    Perk,
    School,
    Trophy,
    Ware,
    WeaponWare,
)
from dnd_arena.modes.gauntlet.rules.moves import (
    BASIC_MOVES,
    MAX_MOVES,
    MAX_STAMINA,
    STUDIED_COST,
    Move,
    changes_of,
)
from dnd_arena.modes.gauntlet.rules.round import MAX_HP, Fighter
from dnd_arena.modes.gauntlet.rules.setup import Content, Terms
from dnd_arena.modes.gladiator.scores import modifier

Scores = tuple[int, int, int]  # Strength, Dexterity and Constitution


class Gladiator(Value, frozen=True):
    terms: Terms
    school: School
    scores: Scores
    weapon: WeaponWare
    armor: ArmorWare
    talents: tuple[Perk, ...] = ()
    charms: tuple[Ware, ...] = ()
    trophies: tuple[Trophy, ...] = ()
    handicap: Handicap | None = None  # for one bout
    level: int = 1
    wounds: int = 0
    favourites: tuple[str, ...] = ()  # of its last bout

    @classmethod
    def recruit(cls, content: Content, school: School, scores: Scores) -> Self:
        return cls(content.terms, school, scores, *content.gear_of(school))

    @property
    def perks(self) -> tuple[Perk, ...]:
        gained = (*self.trophies, *self.talents, *self.charms)
        handicap = (self.handicap,) if self.handicap else ()
        return (self.school, self.weapon, self.armor, *gained, *handicap)

    @property
    def max_hp(self) -> int:
        terms = self.terms
        hp = terms.hp + terms.hp_per_constitution * modifier(self.scores[2])
        hp += terms.hp_per_level * (self.level - 1) + sum(perk.hp for perk in self.perks)
        return min(max(hp, 1), MAX_HP)

    @property
    def hp(self) -> int:
        """Taking off what gave hit points leaves at least 1. Only a bout can kill."""
        return max(self.max_hp - self.wounds, 1)

    @property
    def rest(self) -> int:
        return self.terms.rest + sum(perk.rest for perk in self.perks)

    def has_room_for(self, perk: Perk) -> bool:
        return perk.move is None or len(self._moves()) < MAX_MOVES

    def given(self, perk: Perk) -> Self:
        """With a talent learned, a ware put on, or a trophy or a handicap taken."""
        if isinstance(perk, Handicap):
            return replace(self, handicap=perk)
        if isinstance(perk, Trophy):
            return replace(self, trophies=(*self.trophies, perk))
        if isinstance(perk, WeaponWare):
            return replace(self, weapon=perk)
        if isinstance(perk, ArmorWare):
            return replace(self, armor=perk)
        if isinstance(perk, Ware):
            return replace(self, charms=(*self.charms, perk))
        return replace(self, talents=(*self.talents, perk))

    def healed(self, hp: int) -> Self:
        return replace(self, wounds=max(self.max_hp - self.hp - hp, 0))

    def unhurt(self) -> Self:
        return replace(self, wounds=0)

    def studied_by(self, foe: Foe) -> tuple[str, ...]:
        return self.favourites[: foe.studies]

    def fighter(self, against: Foe | None = None) -> Fighter:
        studied = self.studied_by(against) if against else ()
        strength, dexterity = modifier(self.scores[0]), modifier(self.scores[1])
        armor, perks = self.armor.armor, self.perks
        moves = self._moves()
        spelling = {fold_name(move.name): move.name for move in moves}
        effects = [
            replace(effect, move=spelling.get(fold_name(effect.move), effect.move))
            if effect.move
            else effect
            for perk in perks
            for effect in perk.effects
        ]
        # What always counts goes into the bonuses, so that the dice a screen asks for are true.
        always = [effect for effect in effects if not (effect.when or effect.move)]
        attack, defence = sum(each.attack for each in always), sum(each.defence for each in always)
        effects = [
            replace(each, attack=0, defence=0) if each in always else each for each in effects
        ]
        dexterity = dexterity if armor.max_dex is None else min(dexterity, armor.max_dex)
        stamina = self.terms.stamina + sum(perk.stamina for perk in perks)

        def priced(move: Move) -> Move:
            change = sum(effect.cost for effect in effects if effect.move == move.name)
            # No perk puts a price on a free move, so that there is always something to play.
            cost = move.cost and max(move.cost + change, 0)
            cost = min(cost + STUDIED_COST * (move.name in studied), MAX_STAMINA)
            return move if cost == move.cost else replace(move, cost=cost)

        return Fighter(
            self.max_hp,
            self.terms.attack + strength + self.level // 2 + attack,
            10 + armor.bonus + dexterity + defence,
            self.weapon.weapon,
            strength + sum(perk.damage for perk in perks),
            min(max(stamina, 1), MAX_STAMINA),
            tuple(map(priced, moves)),
            tuple(effect for effect in effects if changes_of(effect)),
            studied,
        )

    def _moves(self) -> list[Move]:
        moves = {move.name: move for move in BASIC_MOVES}
        for perk in self.perks:
            if perk.move is not None:
                moves.setdefault(perk.move.name, perk.move)
        return list(moves.values())[:MAX_MOVES]


def favourite_moves(fighter: Fighter, played: Sequence[str]) -> tuple[str, ...]:
    """The most played first, and of equals the latest. Strike and rests are never studied."""
    exempt = {BASIC_MOVES[0].name, *(move.name for move in fighter.moves if move.rests)}
    counts = Counter(name for name in reversed(played) if name not in exempt)
    return tuple(name for name, _ in counts.most_common())
