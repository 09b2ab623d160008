"""Draws a bout: the fighters on the sand, their health, and the foe's intent."""

from enum import Enum, auto

from msgspec.structs import replace

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import clip, width_of, wrap
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.describe import REACTION_WORDS, follow_ups_text, quirks_of
from dnd_arena.modes.gauntlet.rules.events import Blows, Exchange
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.round import Result
from dnd_arena.modes.gauntlet.rules.state import AnyBout, State
from dnd_arena.modes.gauntlet.rules.tracks import brief
from dnd_arena.modes.gauntlet.screens.sheets import faces_needed, harm_text
from dnd_arena.modes.gladiator import prose
from dnd_arena.modes.gladiator.sand import LEAST_ROWS, Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.widgets import Fixed, GridOrPlain, Lines, Widget

_STRANGER = ("  |   ,,,", "  |  ( o)", " -+-_/||\\", "      /\\", "     /  \\")
_FALLEN = (" .  >==[ ](x)",)


class Moment(Enum):
    """A part of a round's animation."""

    STRIKE = auto()
    ANSWER = auto()
    AFTER = auto()


class Show:
    """The animation of the last round, which counts out its damage a strike at a time."""

    def __init__(
        self, result: Result | None = None, caption: Text = "", instant: bool = False
    ) -> None:
        self._caption = caption
        self._frames: list[tuple[Moment, int]] = []  # each moment, with the damage so far
        if result and not instant:
            counts = [result.strike_damage * count for count in range(1, min(result.strikes, 5))]
            self._frames = [(Moment.STRIKE, dealt) for dealt in (*counts, result.dealt)]
            self._frames.append((Moment.ANSWER, result.dealt))

    def delay(self) -> float | None:
        return 0.17 if self._frames else None

    def advance(self) -> None:
        del self._frames[0]

    def sand(
        self,
        state: State,
        blow: Blows | Exchange | None,
        rows: int,
        ends: tuple[Widget, Widget],
        end_width: int,
    ) -> Widget:
        """Returns the picture of the arena at the animation's current frame."""
        moment = Moment.AFTER
        if blow and self._frames:
            moment, blow = self._frames[0][0], replace(blow, dealt=self._frames[0][1])
        return sand(state, blow, moment, rows, ends, end_width, self._caption)


def foe_picture(foe: Foe, role: Role = Role.SIDE_B) -> list[Text]:
    role = Role.MAGIC if foe.role == "ghost" and role is Role.SIDE_B else role
    return [role(row) for row in foe.sprite_rows or _STRANGER]


def gladiator_picture(gladiator: Gladiator, pose: Pose, role: Role = Role.SIDE_A) -> list[Text]:
    return list(gladiator_sprite(gladiator.weapon.weapon, gladiator.armor.armor, pose, role).texts)


def sand_rows(height: int) -> int:
    return min(LEAST_ROWS + max(height - 22, 0) // 3, LEAST_ROWS + 7)


def sand(
    state: State,
    blow: Blows | Exchange | None,
    moment: Moment = Moment.AFTER,
    rows: int = LEAST_ROWS,
    ends: tuple[Widget | None, Widget | None] = (None, None),
    end_width: int = 23,
    caption: Text = "",
) -> Widget:
    """Draws the bout as `blow` left it. In a narrow window, `ends` leave the fighters 32 columns.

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
    mood, shout = _crowd_mood_and_shout(bout, blow)
    figures = (
        Figure(own, 6 if striking else 3 if answering else 4, taken),
        Figure(theirs, 4 if answering else -1 if striking else 0, dealt),
    )
    return Sand(figures, mood, bout.round + moment.value, caption or shout, rows, *ends, end_width)


def _labels(blow: Blows | Exchange | None, moment: Moment) -> tuple[Text, Text]:
    if blow is None:
        return "", ""
    dealt = (Role.CRITICAL if blow.critical else Role.DAMAGE_DEALT)(f"-{blow.dealt}")
    taken = Role.DAMAGE_TAKEN(f"-{blow.taken}") if blow.taken else ""
    return "" if moment is Moment.STRIKE else taken, dealt if blow.dealt else ""


def _crowd_mood_and_shout(bout: AnyBout, blow: Blows | Exchange | None) -> tuple[Mood, Text]:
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


def health_row(name: str, bout: AnyBout, width: int) -> Widget:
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


def intent_lines(bout: AnyBout) -> Widget:
    """Shows what the foe does this round, and under that any special rules of its intent."""
    intent = bout.intent
    role = Role.BAD if intent.damage >= bout.hp else Role.WARNING if intent.attacks else Role.GOOD
    threat = role(f"{intent.name}:"), Role.STRONG(f" {harm_text(intent)}.")
    marks = [Role.GOOD(" The foe is poisoned.")] if isinstance(bout, Bout) and bout.poisoned else []
    quirks = Role.WARNING(" ".join(map(sentence, quirks_of(intent))))
    return Fixed(2, Lines((threat, marks), quirks, align="^"))


def next_intents(bout: AnyBout) -> Widget:
    """Shows what the foe does after this round, and how the round can change that."""
    weights = bout.intent.next
    ways = {"": weights} | {REACTION_WORDS[way]: it for way, it in bout.intent.reactions.items()}
    rows: list[Text] = []
    sentences = []
    for when, names in ways.items():
        coming = bout.foe.intent_now(
            bout.foe.place_of(max(names, key=names.__getitem__)), bout.foe_bloodied
        )
        hit, hold = faces_needed(bout.fighter, coming)
        needs = f"hit on {hit}" + f"; hold on {hold}" * coming.attacks
        lead = f"If you {when}" if when else "Next"
        quirks = "".join(f"; {quirk}" for quirk in quirks_of(coming))
        sentences.append(
            f"{lead}: {follow_ups_text(names)} ({harm_text(coming)}; {needs}{quirks})."
        )
        name = Role.STRONG(coming.name + "?" * (len(names) > 1)), f" {coming.damage} dmg"
        if when:
            rows += [Role.MUTED(f"{lead}:"), name]
        else:
            rows += [
                (Role.MUTED("Next: "), name),
            ]
            rows += wrap(f"hit {brief(hit)}" + f", hold {brief(hold)}" * coming.attacks, 22)
            if quirks and len(ways) == 1:
                rows += wrap(Role.WARNING(quirks.removeprefix("; ")), 22)
    return GridOrPlain(
        Lines(*(clip(row, 22) for row in ([""] * (len(rows) < 5) + rows)[:5]), align=">"),
        " ".join(sentences),
    )
