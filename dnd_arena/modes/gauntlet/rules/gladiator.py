"""The gladiator between bouts, and the fighter that its scores, gear and talents make."""

from collections import Counter
from typing import Self

from msgspec.structs import replace

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.effects import changes_of
from dnd_arena.modes.gauntlet.rules.first_moves import MAX_MOVES, moves_of
from dnd_arena.modes.gauntlet.rules.items import (
    ArmorWare,
    Handicap,
    Perk,
    School,
    Trophy,
    Ware,
    WeaponWare,
    strike_of,
)
from dnd_arena.modes.gauntlet.rules.parts import MAX_HP, MAX_STAMINA
from dnd_arena.modes.gauntlet.rules.round import Fighter, RoundRules
from dnd_arena.modes.gauntlet.rules.setup import Content, Terms
from dnd_arena.modes.gauntlet.rules.tricks import MAX_TRICKS, Trick
from dnd_arena.modes.gladiator.scores import modifier

Scores = tuple[int, int, int]  # Strength, Dexterity and Constitution


class Gladiator(Value, frozen=True):
    terms: Terms
    round: RoundRules | None
    school: School
    scores: Scores
    weapon: WeaponWare
    armor: ArmorWare
    talents: tuple[Perk, ...] = ()
    charms: tuple[Ware, ...] = ()
    trophies: tuple[Trophy, ...] = ()
    handicap: Handicap | None = None  # a dare's handicap, which lasts for one bout
    level: int = 1
    wounds: int = 0
    favourites: tuple[str, ...] = ()  # first rules: the moves that it played most in its last bout

    @classmethod
    def recruit(cls, content: Content, school: School, scores: Scores) -> Self:
        return cls(content.terms, content.round, school, scores, *content.gear_of(school))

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
        """The hit points left. Removing a perk leaves at least 1, since only a bout can kill."""
        return max(self.max_hp - self.wounds, 1)

    @property
    def rest(self) -> int:
        return self.terms.rest + sum(perk.rest for perk in self.perks)

    @property
    def attack(self) -> int:
        terms = self.terms
        return terms.attack + modifier(self.scores[0]) + self.level // terms.levels_per_attack

    @property
    def ac(self) -> int:
        armor, dexterity = self.armor.armor, modifier(self.scores[1])
        return (
            10 + armor.bonus + min(dexterity, dexterity if armor.max_dex is None else armor.max_dex)
        )

    @property
    def damage_bonus(self) -> int:
        strength = modifier(self.scores[0]) // self.terms.strength_per_damage
        return strength + sum(perk.damage for perk in self.perks)

    @property
    def stamina(self) -> int:
        stamina = self.terms.stamina + sum(perk.stamina for perk in self.perks)
        return min(max(stamina, 1), MAX_STAMINA)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The gladiator's tricks. Of two with the same name or effect, only the first counts."""
        tricks = list(self.round.tricks if self.round else ())
        for new in (perk.trick for perk in self.perks if perk.trick):
            if not any(new.name == old.name or new.words == old.words for old in tricks):
                tricks.append(new)
        return tuple(tricks[:MAX_TRICKS])

    @property
    def themes(self) -> Counter[str]:
        """The number of the gladiator's perks that have each theme."""
        return Counter(theme for perk in self.perks for theme in perk.themes)

    def has_room_for(self, perk: Perk) -> bool:
        """Whether the perk can be taken: any trick or move that it gives must fit, and be new."""
        if perk.trick is None:
            return perk.move is None or len(moves_of(self.perks)) < MAX_MOVES
        return self.given(perk).tricks.count(perk.trick) > self.tricks.count(perk.trick)

    def given(self, perk: Perk) -> Self:
        """Returns the gladiator with this talent, ware, trophy or handicap added."""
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

    def fighter(self) -> Fighter:
        """Returns the numbers that the gladiator fights with, with every perk counted in."""
        assert self.round is not None
        weapon, effects = self.weapon.weapon, [each for perk in self.perks for each in perk.effects]
        # Effects that always apply go into the bonuses, so that screens show the true faces needed.
        always = [effect for effect in effects if not effect.when]
        effects = [each if each.when else replace(each, attack=0, defence=0) for each in effects]
        return Fighter(
            rules=self.round,
            max_hp=self.max_hp,
            attack=self.attack + sum(effect.attack for effect in always),
            ac=self.ac + sum(effect.defence for effect in always),
            damage=strike_of(weapon) + self.damage_bonus,
            critical_from=weapon.critical_from,
            critical_strikes=weapon.critical_rolls,
            stamina=self.stamina,
            tricks=self.tricks,
            effects=tuple(effect for effect in effects if changes_of(effect)),
        )
