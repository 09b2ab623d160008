"""Shows a foe's pattern and a gladiator's stats, as tables and as sentences."""

from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.first.bout import fighter_of
from dnd_arena.modes.gauntlet.rules.first.round import FirstFighter
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.round import Fighter, Situation
from dnd_arena.modes.gauntlet.rules.state import AnyBout, State
from dnd_arena.modes.gauntlet.rules.tracks import brief, tracks, working
from dnd_arena.ui.widgets import BySize, GridOrPlain, Lines, Paragraphs, Table, Widget

_NOTES_WIDTH = 38  # what is left of a foe's table in the smallest window


def fighter_for(gladiator: Gladiator) -> Fighter | FirstFighter:
    return gladiator.fighter() if gladiator.round else fighter_of(gladiator)


def faces_needed(fighter: Fighter | FirstFighter, intent: Intent) -> tuple[str, str]:
    """Returns the faces that hit against an intent and those that hold, as text such as `11+`."""
    if isinstance(fighter, Fighter):
        now = Situation(fighter.max_hp, fighter.max_hp, 1, 1, fighter.start_stamina, False, False)
        attack, defence, _ = tracks(fighter, intent, now)
        hit, hold = working(attack), working(defence)
    else:
        hit = f"{describe.least_die(intent.ac, fighter.attack)}+"
        hold = f"{describe.least_die(intent.threat, fighter.ac - 10)}+"
    return hit, hold if intent.attacks else "-"


def harm_text(intent: Intent) -> str:
    """Says what damage an intent deals, such as `12 damage, or 1 if you hold`."""
    if not intent.damage:
        return "no damage"
    return f"{intent.damage} damage" + (f", or {intent.chip} if you hold" if intent.chip else "")


def about_foe(foe: Foe) -> str:
    return " ".join(filter(None, (foe.line, foe.advice, describe.fury_text(foe))))


def prizes_of(state: State, foe: Foe, dared: bool = False) -> list[str]:
    """Names a foe's prizes: gold and experience, or gold and points at the highest level."""
    if state.next_level_at is None:
        return [f"{foe.gold} gold", f"{state.points_for(foe, dared)} points"]
    return [f"{foe.gold} gold", f"{foe.experience} xp"]


def foe_sheet(foe: Foe, gladiator: Gladiator, bout: AnyBout | None = None) -> Widget:
    """Returns a table with a row for each intent, and the faces needed against it."""
    rows: list[list[Text]] = []
    for place in range(len(foe.intents)):
        intent = foe.intent_now(place, bout is not None and bout.foe_bloodied)
        role = Role.KEY if bout and place == bout.intent_place else Role.STRONG
        in_turn = list(intent.next) == [foe.intents[(place + 1) % len(foe.intents)].name]
        then = [] if in_turn else [f"then {'/'.join(intent.next)}"]
        then += [
            f"{describe.REACTION_WORDS[field]}→{'/'.join(weights)}"
            for field, weights in intent.reactions.items()
        ]
        notes = describe.quirks_of(intent) + then
        if len("; ".join(notes)) <= _NOTES_WIDTH:
            notes = ["; ".join(notes)]
        damage = f"{intent.damage} ({intent.chip})" if intent.damage else "-"
        rows.append(
            [
                role(intent.name),
                damage,
                *map(brief, faces_needed(fighter_for(gladiator), intent)),
                Role.WARNING(notes[0]),
            ]
        )
        rows += [["", "", "", "", Role.WARNING(note)] for note in notes[1:]]
    table = Table(rows, ("In turn", "Dmg (held)", "Hit", "Hold", ""), "<><<<")
    return GridOrPlain(table, Paragraphs(*intent_sentences(foe, gladiator)))


def intent_sentences(foe: Foe, gladiator: Gladiator) -> list[Text]:
    sentences: list[Text] = []
    for intent in foe.intents:
        hit, hold = faces_needed(fighter_for(gladiator), intent)
        needs = f"hit on {hit}" + f"; hold on {hold}" * intent.attacks
        facts = " ".join(map(sentence, (needs, *describe.quirks_of(intent))))
        then = [describe.follow_ups_text(intent.next)] + [
            f"if you {describe.REACTION_WORDS[field]}, {describe.follow_ups_text(weights)}"
            for field, weights in intent.reactions.items()
        ]
        name, follows = Role.STRONG(f"{intent.name}: "), Role.MUTED(f"Then {'; '.join(then)}.")
        sentences.append((name, f"{harm_text(intent)}. {facts} ", follows))
    return sentences


def gladiator_lines(gladiator: Gladiator) -> list[Text]:
    """Returns lines for the gladiator's numbers, then any handicap, then each other perk."""
    fighter = fighter_for(gladiator)
    damage = f"{fighter.damage} a strike" if gladiator.round else f"{fighter.damage:+} damage"
    bonuses = f"{fighter.attack:+} attack, {fighter.ac - 10:+} defence"
    lines: list[Text] = [f"{bonuses}, {damage}, up to {fighter.stamina} stamina."]
    for perk in sorted(gladiator.perks, key=lambda perk: perk is not gladiator.handicap):
        role = Role.WARNING if perk is gladiator.handicap else Role.STRONG
        lines.append((role(f"{perk.name}: "), describe.perk_text(perk)))
    return lines


def gladiator_sheet(gladiator: Gladiator) -> Widget:
    """Shows as many of the gladiator's lines as there is room for."""
    lines = gladiator_lines(gladiator)

    def fitted(width: int, height: int) -> Widget:
        if len(lines) <= height:
            return Lines(*lines)
        return Lines(
            *lines[: height - 1], Role.MUTED(f"and {len(lines) - height + 1} more; press i")
        )

    return BySize(fitted)
