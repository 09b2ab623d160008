"""Tells a run in words. The log's rounds are counted through the whole run."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import Line, Role, Text, join_with_and, line
from dnd_arena.modes.gauntlet.rules import events
from dnd_arena.modes.gauntlet.rules.events import Blows, Event, Exchange
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Setup
from dnd_arena.modes.gladiator import prose

_RESTS = ("gives ground", "circles out of reach", "backs off", "takes a breath")
_HOLDS = ("is turned aside", "meets only steel", "whistles past", "is slipped", "comes up short")
_CHIPS = ("is half parried", "only nicks", "is blunted", "scrapes by")
_LANDS = ("lands", "gets through", "strikes home", "connects", "finds its mark")
_COUNTERS = ("the riposte bites", "the riposte lands", "a riposte follows")
_SLIGHT, _GREAT = 4, 20  # the damage at which a blow is worded as slight, and as great


def narrate(setup: Setup, happened: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    narrator = Narrator(setup.name)
    for event in happened:
        lines = narrator.lines_for(event)
        yield LogEntry(narrator.rounds, tuple(map(line, lines)))


def changes_text(old: Sequence[int], new: Sequence[int]) -> str:
    """Says what a trick did to the dice, such as `9 to 14 and 12 to 7`."""
    changes = [
        f"{before} to {after}" for before, after in zip(old, new, strict=True) if before != after
    ]
    return join_with_and(changes) or f"{old[0]} again"


class Narrator:
    """Turns a run's events into lines of text. It must be given the events in order."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._foe = self._weapon = self._intent = ""
        self.rounds = self._round = 0

    def lines_for(self, event: Event) -> Sequence[Text]:
        name = self._name
        match event:
            case events.RoundBegan():
                self.rounds += 1
                self._round, self._intent = event.round, event.intent
                return ()
            case events.TrickUsed(trick, old, new):
                return [Role.MUTED(f"R{self._round} {trick}: {changes_text(old, new)}.")]
            case Blows() | Exchange():
                return [self._round_line(event)]
            case events.BoutBegan(number, foe, weapon, handicap, studied):
                self._foe, self._weapon = foe, weapon
                dare = Role.WARNING(f" The dare: {handicap}.") if handicap else ""
                began = Role.TITLE(f"Bout {number} of {BOUTS}: {name} faces {foe}."), dare
                warning = f"The foe has studied {join_with_and(studied)}: +1 stamina."
                return [began, Role.WARNING(warning)] if studied else [began]
            case events.BoutWon(gold, experience, charm):
                prizes = (f"{gold} gold", f"{experience} experience", charm)
                prize = Role.GOLD(join_with_and(list(filter(None, prizes))))
                return [(f"{self._foe} {prose.death_phrase(self.rounds)}. The prize: ", prize, ".")]
            case events.TitleWon():
                fall = f"{self._foe} {prose.death_phrase(self.rounds)}. "
                return [(fall, Role.CRITICAL(f"{name} is Champion of the Gauntlet!"))]
            case events.Died():
                return [Role.BAD(f"{name} {prose.death_phrase(self.rounds)}, and does not rise.")]
        return [self._between_bouts(event)]

    def _between_bouts(self, event: Event) -> Text:
        name = self._name
        match event:
            case events.Enlisted(school, (strength, dexterity, constitution)):
                scores = f"Strength {strength}, Dexterity {dexterity}, Constitution {constitution}"
                return f"{name} joins the {school} school. {scores}."
            case events.ActBegan(act, boss):
                return Role.TITLE(f"Act {act}. At its end waits {boss}.")
            case events.Yielded():
                return Role.WARNING(f"{name} yields. The crowd is merciful, this once.")
            case events.Rested(hp):
                return f"A night's rest heals {hp} hp."
            case events.LevelGained(level, max_hp):
                return Role.CRITICAL(f"{name} reaches level {level}, with up to {max_hp} hp.")
            case events.Learned(talent):
                return f"{name} learns {talent}."
            case events.TrophyTaken(trophy):
                return f"{name} takes a trophy: {trophy}."
            case events.Bought(item, gold):
                return f"{name} buys {item} for {gold} gold." if gold else f"{name} takes {item}."
            case events.Healed(hp, gold):
                return f"The surgeon mends {hp} hp for {gold} gold."
        raise AssertionError(event)

    def _round_line(self, blow: Blows | Exchange) -> Line:
        turn, weapon = self.rounds, f"the {self._weapon}"
        if blow.attack is None:
            attack = f"{self._name} {prose.vary(_RESTS, turn)}"
        elif blow.hit:
            verb = prose.hit_verb(self._weapon, turn, blow.critical or blow.dealt >= _GREAT)
            attack = f"{weapon} {verb} {self._foe.partition(' the ')[0]}"
        else:
            graze = "grazes" if blow.dealt <= _SLIGHT else "glances off, but tears a gash"
            attack = f"{weapon} {prose.miss_phrase(turn) if blow.countered else graze}"
        if blow.countered:
            attack += f", {'and' if blow.hit else 'but'} {prose.vary(_COUNTERS, turn)}"
        played = blow.move if isinstance(blow, Exchange) else f"Attack {blow.attack}"
        healed = 0 if isinstance(blow, Exchange) else blow.healed
        in_all = " in all" * (blow.countered and isinstance(blow, Blows))
        dealt = (Role.CRITICAL if blow.critical else Role.DAMAGE_DEALT)(
            f" for {blow.dealt}{in_all}"
        )
        return line(
            Role.MUTED(f"R{self._round} "),
            f"{played}: {attack}",
            dealt if blow.dealt else "",
            "!" if blow.critical else ".",
            Role.GOOD(f" It heals {healed}.") if healed else "",
            (" It costs ", Role.DAMAGE_TAKEN(blow.recoil), " hp.") if blow.recoil else "",
            self._foe_blow_text(blow),
        )

    def _foe_blow_text(self, blow: Blows | Exchange) -> Text:
        taken = blow.taken - blow.recoil
        if blow.held is None or (blow.countered and not taken):
            return ""
        harms = [str(taken)] if taken else []
        if isinstance(blow, Exchange) and blow.drained:
            harms.append(f"{blow.drained} stamina")
        harm = Role.DAMAGE_TAKEN(" and ".join(harms))
        if blow.held and harms:
            return (f" {self._intent} {prose.vary(_CHIPS, self.rounds)}, for ", harm, ".")
        if blow.held:
            return f" {self._intent} {prose.vary(_HOLDS, self.rounds)}."
        if not harms:
            return f" {self._intent} lands, and does no harm."
        return (f" {self._intent} {prose.vary(_LANDS, self.rounds)} for ", harm, ".")
