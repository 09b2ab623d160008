"""A terrain duel in words, with the sum behind every stat."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Line, Role, damage_role, line, plural
from dnd_arena.modes.terrain.rules.character import (
    ATTRIBUTES,
    BY_TERRAIN,
    CHARISMA,
    CONSTITUTION,
    DEXTERITY,
    INTELLIGENCE,
    STRENGTH,
    WISDOM,
    Attribute,
    Character,
)
from dnd_arena.modes.terrain.rules.duel import (
    Blow,
    CombatStats,
    Duel,
    Entrance,
    Event,
    Initiative,
    Result,
    TerrainDrawn,
    Total,
    skill,
)


def narrate(duel: Duel, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    narrator = _Narrator(duel, viewer)
    for event in events:
        number = event.round if isinstance(event, Blow | Result) else 0
        yield LogEntry(number, tuple(narrator.lines(event)))


class _Narrator:
    def __init__(self, duel: Duel, viewer: int) -> None:
        self.duel = duel
        self.viewer = viewer
        self.names = [role(name) for role, name in zip(SIDE_ROLES, duel.names, strict=True)]
        self.drawn: list[Attribute] = []

    def lines(self, event: Event) -> list[Line]:
        match event:
            case Entrance():
                return self._entrance(event.side)
            case TerrainDrawn():
                return self._terrain(event)
            case Total():
                return self._total(event)
            case CombatStats():
                return self._stats_lines(event)
            case Initiative():
                return self._initiative_lines(event)
            case Blow():
                return self._blow_lines(event)
            case Result():
                return self._result_lines(event)

    def _entrance(self, side: int) -> list[Line]:
        who = self.duel.characters[side]
        scores = ", ".join(f"{each.field.title()} {who.score(each)}" for each in ATTRIBUTES)
        entrance = line(self.names[side], f": {scores}; sum {who.total}.")
        return [entrance, line(Role.MUTED(f"  {who.backstory}"))] if who.backstory else [entrance]

    def _terrain(self, event: TerrainDrawn) -> list[Line]:
        attribute = BY_TERRAIN[event.terrain]
        self.drawn.append(attribute)
        effect = "is doubled for both" if self.duel.variant == "complex" else "counts for neither"
        terrain = Role.MAGIC(event.terrain)
        return [line(self.names[event.side], " draws ", terrain, f": {attribute.name} {effect}.")]

    def _total(self, event: Total) -> list[Line]:
        who = self.duel.characters[event.side]
        terms = " + ".join(str(who.score(each)) for each in ATTRIBUTES if each not in self.drawn)
        unit = " hit points" if self.drawn else ""
        total = Role.STRONG(f"{event.total}{unit}")
        return [line(self.names[event.side], f" adds up {terms} = ", total, ".")]

    def _stats_lines(self, event: CombatStats) -> list[Line]:
        own, foe = self.duel.characters[event.side], self.duel.characters[1 - event.side]
        strength, wisdom = skill(own, STRENGTH, self.drawn), skill(foe, WISDOM, self.drawn)
        named = self._skill_text
        health = f"sum {own.total} + {named(own, CONSTITUTION)} - foe's {named(foe, INTELLIGENCE)}"
        attack = (
            f"{own.total // 6} (sum {own.total} / 6) + {strength // 4} ({named(own, STRENGTH)} / 4)"
            f" - {wisdom // 4} (foe's {named(foe, WISDOM)} / 4)"
        )
        return [
            line(self.names[event.side], " gets ready."),
            _sum_line("Hit points", event.hit_points, health),
            _sum_line("Attack", event.attack, attack),
            _sum_line("Shield", event.shield, named(own, DEXTERITY)),
        ]

    def _skill_text(self, who: Character, attribute: Attribute) -> str:
        doubled = " x 2" if attribute in self.drawn else ""
        return f"{attribute.field.title()} {who.score(attribute)}{doubled}"

    def _initiative_lines(self, event: Initiative) -> list[Line]:
        low, high = sorted(who.score(CHARISMA) for who in self.duel.characters)
        why = (
            f"by a coin, since both have Charisma {high}"
            if event.by_coin
            else f"with Charisma {high} against {low}"
        )
        return [line(self.names[event.first], f" attacks first, {why}.")]

    def _blow_lines(self, blow: Blow) -> list[Line]:
        attacker, target = self.names[blow.attacker], self.names[1 - blow.attacker]
        damage = damage_role(blow.attacker, self.viewer)(blow.damage)
        opening = f" ({blow.opening_bonus} from Charisma)" if blow.opening_bonus else ""
        if blow.shield_left:
            effect = line("'s shield holds, at ", Role.STRONG(blow.shield_left), ".")
        else:
            left = line(Role.STRONG(blow.hp_left), " left.")
            breaks = f"'s shield soaks {blow.soaked} and breaks; " if blow.soaked else " has "
            effect = line(breaks, left) if blow.hp_left else line(Role.STRONG(" falls!"))
        heading = Role.MUTED(f"Round {blow.round}. ")
        return [line(heading, attacker, " hits for ", damage, f"{opening}. ", target, effect)]

    def _result_lines(self, result: Result) -> list[Line]:
        if result.winner is None:
            return [line(Role.STRONG("The totals are equal: a draw."))]
        margin = (
            f"with {plural(result.margin, 'hit point')} left"
            if self.duel.variant == "complex"
            else f"by {result.margin}"
        )
        return [line(self.names[result.winner], Role.STRONG(f" wins {margin}."))]


def _sum_line(label: str, value: int, terms: str) -> Line:
    floor = ", but at least 1" if value == 1 else ""
    return line(f"  {label} ", Role.STRONG(value), Role.MUTED(f" = {terms}{floor}"))
