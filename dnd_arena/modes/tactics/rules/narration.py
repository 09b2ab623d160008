"""The combat log."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.grid import square_name
from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Role, Span, Text, damage_role, line, plural
from dnd_arena.modes.tactics.rules import events
from dnd_arena.modes.tactics.rules.character import Trait
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.setup import Setup
from dnd_arena.modes.tactics.rules.stats import POOLS, Fate

FATES = {
    Fate.INSANE: "goes insane",
    Fate.INCAPACITATED: "is incapacitated",
    Fate.DESPAIRING: "has lost the will to live",
    Fate.DEAD: "dies",
}


def unit_names(setup: Setup) -> list[Span]:
    """Return each character's name in its team's colour. Namesakes get -A and -B."""
    names = [character.name for _, character in setup.lineup]
    return [
        SIDE_ROLES[seat](name if names.count(name) == 1 else f"{name}-{'AB'[seat]}")
        for name, (seat, _) in zip(names, setup.lineup, strict=True)
    ]


def chance_text(chance: int) -> str:
    """Write a chance that is given in thousandths as a percentage, such as 26.8%."""
    whole, tenths = divmod(chance, 10)
    return f"{whole}.{tenths}%" if tenths else f"{whole}%"


def effect(trait: Trait) -> str:
    """Write what a trait changes, such as +3 armor."""
    return f"{trait.amount:+} {trait.stat.label}"


def narrate(setup: Setup, happened: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    """Yield one entry of the combat log for each event."""
    narrator = _Narrator(setup, viewer)
    round_number = 0
    for event in happened:
        if isinstance(event, events.RoundBegan):
            round_number = event.round
        yield LogEntry(round_number, (line(narrator.describe(event)),))


class _Narrator:
    def __init__(self, setup: Setup, viewer: int) -> None:
        self.setup = setup
        self.viewer = viewer
        self.lineup = setup.lineup
        self.names = unit_names(setup)

    def describe(self, event: Event) -> Text:
        match event:
            case events.CoinTossed(first):
                player = SIDE_ROLES[first](self.setup.players[first])
                return player, " wins the toss and goes first in ties."
            case events.ZoneCounted():
                return self._zone_text(event)
            case events.RoundBegan(number):
                return Role.TITLE(f"Round {number}")
            case events.TurnBegan(unit, pips):
                return self.names[unit], Role.MUTED(f"'s turn, {plural(pips, 'pip')}.")
            case events.Attacked():
                return "  ", self.names[event.unit], self._attack(event)
            case events.Damaged():
                return "  ", self.names[event.unit], self._damage(event)
            case events.Defended(unit, defence, chance, _, stopped):
                result = Role.GOOD("stopped!") if stopped else Role.MUTED("fails.")
                return "  ", self.names[unit], f" tries {defence} ({chance_text(chance)}): ", result
            case events.WentOut(unit, fate):
                return "  ", self.names[unit], " ", Role.CRITICAL(f"{FATES[fate]}!")
        return "  ", self.names[event.unit], self._other_action(event)

    def _other_action(self, event: Event) -> Text:
        match event:
            case events.Moved(_, path):
                return f" moves from {square_name(path[0])} to {square_name(path[-1])}."
            case events.WeaponThrown(unit, hand):
                return f" hurls the {self.lineup[unit][1].weapon(hand).name}, and it is gone."
            case events.Swapped(unit, hand):
                return f" draws the {self.lineup[unit][1].weapon(hand).name}."
            case events.Reloaded(_, ammo):
                return f" reloads: {plural(ammo, 'shot')}."
            case events.StanceTaken(_, pips):
                return f" takes the Defensive Stance with {plural(pips, 'pip')}."
            case events.Healed(_, target, traits):
                gains = ", ".join(map(effect, traits))
                return " heals ", self.names[target], ": ", Role.GOOD(gains), "."
            case events.Boosted(_, target, trait):
                gift = Role.MAGIC(trait.name)
                return " casts ", gift, " on ", self.names[target], f": {effect(trait)}."
            case events.BoostEnded(_, name):
                return "'s ", Role.MAGIC(name), " wears off."
        assert isinstance(event, events.Declined)
        return " does not defend."

    def _zone_text(self, event: events.ZoneCounted) -> Text:
        first, second = event.inside
        score = Role.STRONG(f"{event.score[0]}-{event.score[1]}")
        if first == second:
            return f"The zone is {'contested' if first else 'empty'}. The score stays ", score, "."
        seat = int(second > first)
        holder = SIDE_ROLES[seat](self.setup.players[seat])
        count = f"{max(event.inside)} against {min(event.inside)}"
        return holder, f" holds the zone, {count}. The score is ", score, "."

    def _attack(self, event: events.Attacked) -> Text:
        cover = f", {event.cover}% cover" if event.cover else ""
        odds = f" ({chance_text(event.chance)}{cover}): "
        result = Role.STRONG("on target.") if event.hit else Role.MUTED("misses.")
        return f" uses {event.name} on ", self.names[event.target], odds, result

    def _damage(self, event: events.Damaged) -> Text:
        if not event.damage:
            return Role.MUTED(" is unharmed.")
        role = damage_role(1 - self.lineup[event.unit][0], self.viewer)
        if event.stat not in POOLS:
            return " loses ", role(f"{event.damage} {event.stat.label}"), f", {event.left} left."
        absorbed = event.roll - event.damage
        armor = f" ({event.roll} less {absorbed} armor)" if absorbed else ""
        return (
            " takes ",
            role(f"{event.damage} {event.stat} damage"),
            f"{armor}, {event.left} left.",
        )
