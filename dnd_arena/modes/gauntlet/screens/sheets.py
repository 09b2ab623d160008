"""A foe's pattern and a gladiator's stats, as tables and as sentences."""

from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.ui.widgets import BySize, GridOrPlain, Lines, Paragraphs, Table, Widget


def _harm(intent: Intent) -> str:
    chip = f" (min {intent.chip})" if intent.chip else ""
    parts = [f"{intent.damage}{chip}"] if intent.damage else []
    parts += [f"drain {intent.drain}"] if intent.drain else []
    parts += [f"thorns {intent.thorns}"] if intent.thorns else []
    if bonus := intent.roll_bonus:
        parts.append(f"exposed {bonus}" if bonus > 0 else f"soak {-bonus}")
    return " ".join(parts) or "-"


def _follow_ups(intent: Intent) -> str:
    reactions = (
        f"if you {describe.REACTION_WORDS[field]}, {describe.follow_ups_text(weights)}"
        for field, weights in intent.reactions.items()
    )
    return "; ".join((describe.follow_ups_text(intent.next), *reactions))


def _follow_ups_in_brief(intent: Intent) -> str:
    reactions = (
        f"{describe.REACTION_WORDS[field]}→{describe.provoked_text(weights, intent.next)}"
        for field, weights in intent.reactions.items()
    )
    return ", ".join(("/".join(intent.next), *reactions))


def about_foe(foe: Foe) -> str:
    return " ".join(filter(None, (foe.line, foe.advice, describe.fury_text(foe))))


def prizes_of(state: State, foe: Foe, dared: bool = False) -> list[str]:
    """Once there is no level left to gain, experience is only worth its points."""
    if state.next_level_at is None:
        return [f"{foe.gold} gold", f"{state.points_for(foe, dared)} points"]
    return [f"{foe.gold} gold", f"{foe.experience} xp"]


def studied_lines(fighter: Fighter) -> list[Text]:
    return [Role.WARNING(describe.studied_text(fighter.studied))] if fighter.studied else []


def foe_sheet(foe: Foe, fighter: Fighter, bout: Bout | None = None) -> Widget:
    """A row for each intent, with the dice that the gladiator needs against it."""
    rows: list[list[Text]] = []
    for place in range(len(foe.intents)):
        intent = foe.intent_now(place, bout is not None and bout.foe_bloodied)
        role = Role.KEY if bout and place == bout.intent_place else Role.STRONG
        hold = f"{describe.least_die(intent.threat, fighter.ac - 10)}+" if intent.attacks else "-"
        hit = f"{describe.least_die(intent.ac, fighter.attack)}+"
        then = Role.MUTED(_follow_ups_in_brief(intent))
        rows.append([role(intent.name), _harm(intent), hold, hit, then])
    table = Table(rows, ("Intent", "Damage", "Hold", "Hit", "Then"), "<<><<")
    return GridOrPlain(table, Paragraphs(*intent_sentences(foe, fighter)))


def intent_sentences(foe: Foe, fighter: Fighter) -> list[Text]:
    return [
        (
            Role.STRONG(f"{intent.name}: "),
            f"{describe.threat_text(intent, fighter)}; {describe.opening_text(intent, fighter)}. ",
            Role.MUTED(f"Then {_follow_ups(intent)}."),
        )
        for intent in foe.intents
    ]


def stats_text(gladiator: Gladiator) -> str:
    fighter, weapon = gladiator.fighter(), gladiator.weapon.weapon
    damage = describe.damage_text(fighter)
    return (
        f"{fighter.attack:+} attack, {damage} {weapon.critical}, {fighter.ac - 10:+} defence, "
        f"{fighter.stamina} stamina"
    )


def gladiator_lines(gladiator: Gladiator) -> list[Text]:
    """Its numbers, then any handicap, then each of its other perks."""
    lines: list[Text] = [sentence(stats_text(gladiator))]
    for perk in sorted(gladiator.perks, key=lambda perk: perk is not gladiator.handicap):
        role = Role.WARNING if perk is gladiator.handicap else Role.STRONG
        lines.append((role(f"{perk.name}: "), describe.perk_text(perk)))
    return lines


def gladiator_sheet(gladiator: Gladiator) -> Widget:
    """As many of the gladiator's lines as there is room for."""
    lines = gladiator_lines(gladiator)

    def fitted(width: int, height: int) -> Widget:
        if len(lines) <= height:
            return Lines(*lines)
        return Lines(
            *lines[: height - 1], Role.MUTED(f"and {len(lines) - height + 1} more; press i")
        )

    return BySize(fitted)
