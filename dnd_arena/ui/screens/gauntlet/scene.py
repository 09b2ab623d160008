"""How a bout looks: the fighters on the sand, their health, and the foe's intent."""

from enum import Enum, auto

from dnd_arena.core.text import Role, Text, line, sentence
from dnd_arena.core.typeset import clip, fit, width_of
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.gauntlet.bout import Bout
from dnd_arena.rulesets.gauntlet.describe import follow_ups_text, opening_text, threat_text
from dnd_arena.rulesets.gauntlet.events import Exchange
from dnd_arena.rulesets.gauntlet.foes import Foe
from dnd_arena.rulesets.gauntlet.gladiator import Gladiator
from dnd_arena.rulesets.gauntlet.state import State
from dnd_arena.rulesets.gladiator import prose
from dnd_arena.ui.widgets import GridOrPlain, Lines, Widget
from dnd_arena.ui.widgets.gladiator_sprite import Pose, gladiator_sprite
from dnd_arena.ui.widgets.sand import LEAST_ROWS, Figure, Mood, Sand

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
) -> Widget:
    """The bout as `blow` left it. In a narrow window, `ends` leave the fighters 32 columns."""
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
    return Sand(figures, mood, bout.round + moment.value, shout, rows, *ends, end_width)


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


def intent_text(bout: Bout) -> Text:
    intent = bout.intent
    deadly = intent.damage >= bout.hp
    role = Role.BAD if deadly else Role.WARNING if intent.attacks else Role.GOOD
    threat = (role(f"{intent.name}:"), Role.STRONG(f" {threat_text(intent, bout.fighter)}."))
    return threat, " ", sentence(opening_text(intent, bout.fighter))


def next_intents(bout: Bout) -> Widget:
    """What the foe may do after this round, and how a hit or a held defence changes that."""
    intent, weights = bout.intent, bout.intent.next
    provoked = {"If you hit": intent.if_hit, "If you hold": intent.if_held}
    reactions = [(when, others) for when, others in provoked.items() if others]
    total, rows = sum(weights.values()), [fit(Role.MUTED("Next round"), 22, "^")]
    for name in sorted(weights, key=lambda name: -weights[name])[: 4 - len(reactions)]:
        after = bout.foe.intent_now(bout.foe.place_of(name), bout.foe_bloodied)
        harm = f"{after.damage} dmg" if after.damage else "drains" if after.drain else "safe"
        share = Role.MUTED(f"{weights[name] / total:>4.0%} ")
        rows.append(line(share, fit(name, 10), fit(Role.MUTED(harm), 7, ">")))
    for when, others in reactions:
        rows.append(fit((Role.MUTED(f"{when}: "), provoked_text(others, weights)), 22))
    sentences = [
        f"{when}: {follow_ups_text(each)}." for when, each in (("Next", weights), *reactions)
    ]
    return GridOrPlain(Lines(*rows, align=">"), " ".join(sentences))


def provoked_text(weights: dict[str, int], usual: dict[str, int]) -> str:
    """The intent that has become likelier, with a question mark unless it is certain."""

    def gain(name: str) -> float:
        return weights[name] / sum(weights.values()) - usual.get(name, 0) / sum(usual.values())

    return max(weights, key=gain) + "?" * (len(weights) > 1)
