"""The placing that the player is trying, and what it adds up to."""

from collections.abc import Container, Sequence
from typing import Any

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import joined, wrap
from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.rules.bout import Bout, placings, preview
from dnd_arena.modes.gauntlet.rules.describe import effect_text, follow_ups_text
from dnd_arena.modes.gauntlet.rules.effects import Effect
from dnd_arena.modes.gauntlet.rules.items import Handicap, Perk
from dnd_arena.ui.widgets import BySize, GridOrPlain, Lines, Widget


class Placing:
    """Records which die is in which place. Dice are counted from 0, as they lie on the table."""

    def __init__(self) -> None:
        self.dice: list[int | None] = [None, None, None]  # the die in attack, defence and keep

    def put(self, die: int, place: int | None = None) -> None:
        """Puts a die in that place, or else the next free one. Picking one more starts again."""
        if place is None:
            if None not in self.dice or die in self.dice:
                self.dice = [None] * 3
            place = self.dice.index(None)
        moved = [self.dice[place] if each == die else each for each in self.dice]
        moved[place] = die
        if moved.count(None) == 1:
            moved[moved.index(None)] = next(each for each in range(3) if each not in moved)
        self.dice = moved

    def faces(self, bout: Bout) -> list[int | None]:
        return [None if die is None else bout.dice[die] for die in self.dice]

    def action(self, bout: Bout) -> Place | None:
        faces = list(filter(None, self.faces(bout)))
        return Place(*faces) if len(faces) == 3 else None


def outcome_text(bout: Bout, place: Place) -> Text:
    """Says what a placing would do, such as `Deal 12, take 6, keep 9, 3 stamina`."""
    ahead = preview(bout, place)
    parts: list[Text] = [("Deal ", Role.DAMAGE_DEALT(ahead.result.dealt))]
    parts += [("heal ", Role.GOOD(ahead.healed))] if ahead.healed else []
    if not ahead.foe_hp:
        return joined([*parts, Role.CRITICAL("and win the bout")], ", ")
    parts.append(("take ", (Role.DAMAGE_TAKEN if ahead.taken else Role.GOOD)(ahead.taken)))
    if not ahead.hp:
        return joined([*parts, Role.BAD("and die")], ", ")
    parts += [("keep ", Role.GOLD(ahead.result.kept)), (Role.MAGIC(ahead.stamina), " stamina")]
    provoked = Role.WARNING(f" → {follow_ups_text(ahead.next)}")
    return joined(parts, ", "), provoked if ahead.next != bout.intent.next else ""


def sums_text(bout: Bout, place: Place) -> Text:
    """Explains where the damage of a placing comes from."""
    result = preview(bout, place).result
    attack = "critical" if result.critical else "clean hit" if result.clean else "hit"
    defence = "riposte" if result.riposte else "hold" if result.held else "failed defence"
    words = [attack if result.hit else "graze"]
    words += ["glancing defence" if result.glancing else defence] if bout.intent.attacks else []
    rest = result.dealt - result.strikes * result.strike_damage
    sums = [f"{plural(result.strikes, 'strike')} of {result.strike_damage}"] * bool(result.strikes)
    sums += [str(rest)] if rest else []
    chip, blocks = bout.intent.chip, any(effect.block for effect, _ in result.counted)
    unstopped = f". No block stops the last {chip}" * (blocks and 0 < chip == result.taken)
    return Role.MUTED(f"{', '.join(words).capitalize()}: {' + '.join(sums)}{unstopped}")


def perks_at_work(perks: Sequence[Perk], bout: Bout, place: Place) -> list[Perk]:
    """Returns the perks that have an effect whose conditions this placing meets."""
    met = {effect for effect, _ in preview(bout, place).result.counted if effect.when}
    return [perk for perk in perks if met.intersection(perk.effects)]


def perk_board(perks: Sequence[Perk], bout: Bout, place: Place | None) -> Widget:
    """Shows each perk's condition. It is bright if these dice can meet it, and lit if it is met."""
    within_reach = {each for way in placings(bout.dice) for each, _ in _counted(bout, way)}
    met = {effect for effect, _ in _counted(bout, place)} if place else set()
    owners = {effect: perk for perk in perks for effect in perk.effects if effect.when}
    # When room is short, those that the tracks show go first, and then what the rest do.
    patterns = met | {effect for effect in owners if not _is_on_a_track(effect)}

    def items(
        shown: Container[Effect], whole: Container[Effect], named: bool = False
    ) -> list[Text]:
        found: list[Text] = []
        for effect, perk in owners.items():
            lit = Role.WARNING if isinstance(perk, Handicap) else Role.MAGIC
            role, mark = (Role.PLAIN, "○") if effect in within_reach else (Role.MUTED, "·")
            role, mark = (lit, "♦") if effect in met else (role, mark)
            text = effect_text(effect)
            if effect not in whole:
                harms = effect.harm or min(effect.attack, effect.defence, effect.grow) < 0
                text = text.rpartition(":")[0] + " (bad)" * bool(harms)
            if effect in shown:
                found.append(role(f"{mark} {perk.name} ({text})" if named else f"{mark} {text}"))
        return found

    def fitted(width: int, height: int) -> Widget:
        forms: list[Any] = [(owners, owners, True), (owners, owners), (patterns, owners)]
        for form in (
            *forms,
            (patterns, within_reach),
            (patterns, met),
            (patterns & within_reach, met),
            (met, ()),
        ):
            if len(rows := _packed(items(*form), width - 2)) <= height:
                break
        return Lines(*rows, align="^")

    return GridOrPlain(BySize(fitted), Lines(*items(owners, owners, named=True)))


def _is_on_a_track(effect: Effect) -> bool:
    """Whether one die decides the effect, and the numbers on that die's track show what it does."""
    dice = {condition.subject.dice for condition in effect.conditions}
    return dice in ({"a"}, {"d"}) and not (effect.stamina or effect.poison or effect.heal)


def _counted(bout: Bout, place: Place) -> list[tuple[Effect, object]]:
    return preview(bout, place).result.counted


def _packed(items: Sequence[Text], width: int) -> list[Text]:
    """Packs the items into as few rows as hold them, with none split between two rows."""
    rows: list[Text] = []
    for item in items:
        if rows and len(wrap((rows[-1], "   ", item), width)) == 1:
            rows[-1] = rows[-1], "   ", item
        else:
            rows.append(item)
    return rows
