"""How a bout looks: the fighters on the sand, their health, and the foe's intent."""

from collections.abc import Iterable
from enum import Enum, auto

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text, line, sentence
from dnd_arena.core.typeset import clip, fit, width_of
from dnd_arena.modes.gauntlet.rules.bout import Bout, Preview
from dnd_arena.modes.gauntlet.rules.describe import (
    REACTION_WORDS,
    blow_damage,
    follow_ups_text,
    least_die,
    opening_text,
    provoked_intent,
    provoked_text,
    threat_text,
)
from dnd_arena.modes.gauntlet.rules.events import Exchange
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gladiator import prose
from dnd_arena.modes.gladiator.sand import LEAST_ROWS, Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.widgets import GridOrPlain, Lines, Paragraphs, Widget

_STRANGER = ("  |   ,,,", "  |  ( o)", " -+-_/||\\", "      /\\", "     /  \\")
_FALLEN = (" .  >==[ ](x)",)


class Moment(Enum):
    """A part of a round's animation."""

    STRIKE = auto()
    ANSWER = auto()
    AFTER = auto()


def foe_picture(foe: Foe, role: Role = Role.SIDE_B) -> list[Text]:
    role = Role.MAGIC if foe.role == "ghost" and role is Role.SIDE_B else role
    return [role(row) for row in foe.sprite_rows or _STRANGER]


def gladiator_picture(gladiator: Gladiator, pose: Pose, role: Role = Role.SIDE_A) -> list[Text]:
    return list(gladiator_sprite(gladiator.weapon.weapon, gladiator.armor.armor, pose, role).texts)


def sand_rows(height: int) -> int:
    return min(LEAST_ROWS + max(height - 22, 0) // 3, LEAST_ROWS + 7)


def sand(
    state: State,
    blow: Exchange | None,
    moment: Moment = Moment.AFTER,
    rows: int = LEAST_ROWS,
    ends: tuple[Widget | None, Widget | None] = (None, None),
    end_width: int = 23,
    caption: Text = "",
) -> Widget:
    """The bout as `blow` left it. In a narrow window, `ends` leave the fighters 32 columns.

    A caption takes the place of the crowd's shout.
    """
    bout = state.bout
    assert bout is not None
    striking = blow is not None and moment is Moment.STRIKE and bool(blow.dealt)
    answering = blow is not None and moment is Moment.ANSWER and blow.held is not None
    pose = Pose.STRIKING if striking else Pose.READY
    if moment is Moment.AFTER and bout.is_over:
        pose = Pose.VICTORIOUS if bout.hp else Pose.FALLEN
    hurt = answering and blow is not None and bool(blow.taken)
    own = gladiator_picture(state.gladiator, pose, Role.DAMAGE_TAKEN if hurt else Role.SIDE_A)
    theirs = foe_picture(bout.foe, Role.CRITICAL if striking else Role.SIDE_B)
    if moment is Moment.AFTER and not bout.foe_hp:
        theirs = [Role.MUTED(row) for row in _FALLEN]
    taken, dealt = _labels(blow, moment)
    mood, shout = _crowd(bout, blow)
    figures = (
        Figure(own, 5 if striking else 1 if answering else 3, taken),
        Figure(theirs, 4 if answering else -1 if striking else 0, dealt),
    )
    return Sand(figures, mood, bout.round + moment.value, caption or shout, rows, *ends, end_width)


def _labels(blow: Exchange | None, moment: Moment) -> tuple[Text, Text]:
    if blow is None:
        return "", ""
    dealt = (Role.CRITICAL if blow.critical else Role.DAMAGE_DEALT)(f"-{blow.dealt}")
    taken = Role.DAMAGE_TAKEN(f"-{blow.taken}") if blow.taken else ""
    return "" if moment is Moment.STRIKE else taken, dealt if blow.dealt else ""


def _crowd(bout: Bout, blow: Exchange | None) -> tuple[Mood, Text]:
    if blow is None:
        return Mood.CHEERING if bout.foe.role == "boss" else Mood.CALM, ""
    if bout.is_over:
        return Mood.ROARING if bout.hp else Mood.MOURNING, ""
    if blow.taken > max(blow.dealt, bout.fighter.max_hp // 8):
        return Mood.GASPING, Role.WARNING(prose.shout("hurt", bout.round))
    if blow.critical:
        return Mood.ROARING, Role.GOLD(prose.shout("critical", bout.round))
    if blow.hit or blow.countered:
        return Mood.CHEERING, Role.GOOD(prose.shout("hit", bout.round))
    return Mood.CALM, Role.MUTED(prose.shout("idle", bout.round)) if not blow.dealt else ""


def stamina_marks(stamina: int, most: int) -> Text:
    return Role.MAGIC("•" * stamina), Role.FRAME("○" * (most - stamina))


def health_row(name: str, bout: Bout, width: int) -> Widget:
    fighter, foe, half = bout.fighter, bout.foe, min(width // 2 - 2, 56)

    def side(label: Text, hp: int, most: int, after: Text) -> Text:
        label, count = clip(label, half // 2 + 2), f" {hp:>{len(str(most))}}/{most}"
        room = max(half - width_of((label, count, after)) - 1, 1)
        return label, " ", bar(hp, most, room, marks="█░"), count, after

    stamina = (" ", stamina_marks(bout.stamina, fighter.stamina))
    own = side(Role.SIDE_A(name), bout.hp, fighter.max_hp, stamina)
    theirs = side(Role.SIDE_B(foe.name), bout.foe_hp, foe.hp, "")
    words = (
        f"{name} has {bout.hp} of {fighter.max_hp} hp and {bout.stamina} of {fighter.stamina} "
        f"stamina. {foe.name} has {bout.foe_hp} of {foe.hp} hp."
    )
    return GridOrPlain(Lines((own, "  ", theirs), align="^"), words)


def intent_lines(bout: Bout, width: int, strikes: Iterable[Preview] = ()) -> Widget:
    """What the foe does and what it takes to hit it: on one row, or else on a row each."""
    intent = bout.intent
    deadly = intent.damage >= bout.hp
    role = Role.BAD if deadly else Role.WARNING if intent.attacks else Role.GOOD
    threat = (role(f"{intent.name}:"), Role.STRONG(f" {threat_text(intent, bout.fighter)}."))
    belied = any(_belies_intent(bout, strike) for strike in strikes)
    caveat = Role.MAGIC(" Perks change that for these dice." * belied)
    opening = sentence(opening_text(intent, bout.fighter)), caveat
    both = threat, " ", opening
    return Paragraphs(*([both] if width_of(both) <= width else [threat, opening]), align="^")


def _belies_intent(bout: Bout, strike: Preview) -> bool:
    """Whether a plain attack hits or holds otherwise than the intent's own numbers say."""
    fighter, intent, result = bout.fighter, bout.intent, strike.result
    hits = result.attack_die >= least_die(intent.ac, fighter.attack)
    holds = result.defence_die >= least_die(intent.threat, fighter.ac - 10)
    return bool(result.hit != hits or (intent.attacks and result.held != holds))


def next_intents(bout: Bout) -> Widget:
    """What the foe may do after this round, and how the choice can change that."""
    intent, weights = bout.intent, bout.intent.next
    reactions = {REACTION_WORDS[field]: others for field, others in intent.reactions.items()}
    total, rows = sum(weights.values()), [fit(Role.MUTED("Next round"), 22, "^")]
    for name in sorted(weights, key=lambda name: -weights[name])[: max(4 - len(reactions), 1)]:
        share = Role.MUTED(f"{weights[name] / total:>4.0%} ")
        rows.append(line(share, fit(name, 10), fit(Role.MUTED(_harm_of(bout, name)), 7, ">")))
    sentences = [f"Next: {follow_ups_text(weights)}."]
    for when, others in reactions.items():
        harm = Role.MUTED(_harm_of(bout, provoked_intent(others, weights)))
        cause = line(Role.MUTED(f"{when}→"), provoked_text(others, weights))
        rows.append(line(fit(cause, 22 - width_of(harm)), harm))
        sentences.append(f"If you {when}: {follow_ups_text(others)}.")
    return GridOrPlain(Lines(*rows, align=">"), " ".join(sentences))


def _harm_of(bout: Bout, name: str) -> str:
    intent = bout.foe.intent_now(bout.foe.place_of(name), bout.foe_bloodied)
    return (
        f"{blow_damage(intent, bout.fighter)} dmg"
        if intent.damage
        else "drains"
        if intent.drain
        else "safe"
    )
