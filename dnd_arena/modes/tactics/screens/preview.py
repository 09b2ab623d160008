"""What an action would do, shown before it is confirmed."""

from msgspec.structs import replace

from dnd_arena.core.grid import Square, square_name
from dnd_arena.core.text import Role, Text, plural, sentence
from dnd_arena.core.typeset import joined
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.forecast import Impact, forecast
from dnd_arena.modes.tactics.rules.narration import effect
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import POOLS, Stat
from dnd_arena.modes.tactics.rules.strikes import healing
from dnd_arena.modes.tactics.screens.aim import can_target
from dnd_arena.modes.tactics.screens.labels import percent, span, tagged
from dnd_arena.modes.tactics.screens.panels import ammunition, weapon_line
from dnd_arena.ui.widgets import (
    Column,
    Fixed,
    GridOrPlain,
    LabelledValues,
    Lines,
    Paragraphs,
    Row,
    Widget,
)


def damage_text(impact: Impact) -> str:
    return f"{span(impact.low, impact.high)} {impact.harms.label}"


def summary(state: State, action: Action) -> str:
    """The effect of a legal action, in a few words."""
    actor = state.actor
    match action:
        case actions.Attack():
            outlook = forecast(state, action)
            return f"{percent(outlook.hit)}, {damage_text(outlook.impact)}"
        case actions.Heal(target):
            restored = healing(actor, state.units[target], state.formulas)
            return ", ".join(f"+{amount} {stat.label}" for stat, amount in restored.items())
        case actions.Boost():
            assert actor.weapon is not None and actor.weapon.boon is not None
            trait = actor.weapon.boon.trait
            return f"{effect(trait)}, {plural(trait.turns or 0, 'turn')}"
        case actions.Move(to):
            steps = state.paths(state.active, actor.movement)[to]
            return f"{plural(steps, 'step')} to {square_name(to)}"
        case actions.Swap():
            armed = replace(actor, in_hand=actor.in_hand.other)
            return weapon_line(armed) + ammunition(armed)
        case actions.Reload():
            return f"back to {plural(actor.character.ranged.ammo, 'shot')}"
    return f"end turn, keep {plural(actor.pips, 'pip')}"


def preview(state: State, action: Action) -> Widget:
    """The effect of a legal action, in at most five rows."""
    actor = state.actor
    match action:
        case actions.Attack():
            return _attack(state, action)
        case actions.Move(to):
            return move_outlook(state, to, f"{summary(state, action)}.")
        case actions.Heal():
            left = actor.left(Stat.HEALS)
            charges = f"one of {left} charges" if left > 1 else "the last charge"
            return Paragraphs(Role.GOOD(summary(state, action)), f"Uses {charges}.")
        case actions.Swap():
            return Paragraphs(f"Draws the {summary(state, action)}.")
        case actions.Stance():
            kept = plural(actor.pips, "pip")
            return Paragraphs(f"Ends the turn and keeps {kept}. Each can answer one hit.")
    return Paragraphs(sentence(summary(state, action)))


def move_outlook(state: State, square: Square, verdict: Text) -> Widget:
    """The verdict on a Move, over the enemies that could be attacked from its square."""
    enemies = (state.units[number] for number in state.standing(1 - state.actor.seat))
    names = [tagged(enemy) for enemy in enemies if can_target(state, square, enemy.square)]
    standable = state.ground.terrain[square].passable
    targets = joined(names, " ") if names and standable else "nobody"
    heading = Role.MUTED("In range from there:")
    grid = Column(Fixed(2, verdict), Lines(heading), targets)
    return GridOrPlain(grid, Paragraphs(verdict, (heading, " ", targets)))


def _attack(state: State, attack: actions.Attack) -> Widget:
    outlook, target = forecast(state, attack), state.units[attack.target]
    harms = outlook.impact.harms
    armor = target.armor_against(harms)
    rows: list[tuple[str, Text]] = [("Hits", Role.STRONG(percent(outlook.hit)))]
    if outlook.defence:
        rows.append((f"{outlook.defence} stops", percent(outlook.stopped)))
        rows.append(("Gets through", Role.STRONG(percent(outlook.lands))))
    else:
        rows.append(("Defence", "no pips"))
    kind = "Damage" if harms in POOLS else "Drains"
    rows.append((kind, Role.DAMAGE_DEALT(damage_text(outlook.impact))))
    if outlook.fells:
        rows.append(("Puts out", Role.CRITICAL(percent(outlook.fells))))
    elif attack.name == actions.THROW:
        rows.append(("The weapon", Role.WARNING("is lost")))
    elif armor:
        rows.append(("After armor of", str(armor)))
    lines = (
        Row(Lines(Role.MUTED(label)), Lines(value, align=">"), widths=(len(label), None))
        for label, value in rows
    )
    return GridOrPlain(Column(*lines), LabelledValues(*rows))
