"""A battle in words."""

from collections.abc import Iterator, Sequence

from dnd_arena.core.mode import LogEntry
from dnd_arena.core.text import SIDE_ROLES, Line, Role, damage_role, line, plural
from dnd_arena.modes.army.rules.army import Battle, Roster, Squad, describe, tally
from dnd_arena.modes.army.rules.battle import Aftermath, Barrage, Event, Muster, Volley


def narrate(battle: Battle, events: Sequence[Event], viewer: int) -> Iterator[LogEntry]:
    narrator = _Narrator(battle, viewer)
    for event in events:
        lines = tuple(narrator.lines_for(event))
        yield LogEntry(narrator.round, lines)


class _Narrator:
    def __init__(self, battle: Battle, viewer: int) -> None:
        self.battle = battle
        self.viewer = viewer
        self.names = [role(name) for role, name in zip(SIDE_ROLES, battle.names, strict=True)]
        self.rosters = [Roster(army) for army in battle.armies]
        self.alive = [tally(army.squads) for army in battle.armies]
        self.gunners = self.alive  # those alive as the tick began
        self.tick = self.round = 0

    def lines_for(self, event: Event) -> list[Line]:
        match event:
            case Muster():
                squads = describe(self.battle.armies[event.side].squads)
                return [line(self.names[event.side], f" fields {squads}, worth {event.cost:,}.")]
            case Volley():
                return self._volley_lines(event)
            case Aftermath():
                return self._aftermath_lines(event)

    def _volley_lines(self, volley: Volley) -> list[Line]:
        if volley.tick != self.tick:
            self.tick, self.round = volley.tick, self.round + 1
            self.gunners = [alive.copy() for alive in self.alive]
        if isinstance(volley, Barrage):
            when = f"Ticks {volley.since + 1:,} to {volley.tick:,}. "
            deed = f"{plural(volley.shots, 'shot')} for "
        else:
            gunners = self.gunners[volley.attacker].items()
            firing = [Squad(unit, size) for unit, size in gunners if not self.tick % unit.cooldown]
            when = f"Tick {volley.tick:,}. "
            deed = f"{describe(firing, most=3)} {'hits' if volley.shots == 1 else 'hit'} for "
        damage = damage_role(volley.attacker, self.viewer)(f"{volley.damage:,}")
        lines = [line(Role.MUTED(when), self.names[volley.attacker], ": ", deed, damage, ".")]
        if volley.kills:
            lines.append(self._losses_line(volley))
        return lines

    def _losses_line(self, volley: Volley) -> Line:
        target = 1 - volley.attacker
        dead = self.rosters[target].size - volley.units_left
        fallen = self.rosters[target].between(dead - volley.kills, dead)
        self.alive[target].subtract(tally(fallen))
        left = f"{volley.units_left:,} left" if volley.units_left else "none left"
        losses = Role.STRONG(describe(fallen, most=3))
        return line("  ", self.names[target], " loses ", losses, f"; {left}.")

    def _aftermath_lines(self, aftermath: Aftermath) -> list[Line]:
        when = f"on tick {aftermath.tick:,}"
        verdict = line(Role.STRONG(f"Both armies fall {when}: a draw."))
        for side, left in enumerate(aftermath.survivors):
            if left:
                survivors = describe(self.rosters[side].survivors(left))
                verdict = line(
                    self.names[side], Role.STRONG(f" wins {when} with {survivors} left.")
                )
        a, b = (
            line(name, f" {lost:,} of {army.cost:,}")
            for name, lost, army in zip(
                self.names, aftermath.cost_lost, self.battle.armies, strict=True
            )
        )
        return [verdict, line("Cost lost: ", a, ", ", b, ".")]
