"""Draws the tracks: what each of the twenty faces would do, and where the dice lie."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.tracks import Face, brief, faces_text, graded, tracks, working
from dnd_arena.modes.gauntlet.rules.tricks import FACES
from dnd_arena.ui.terminal.canvas import Canvas, Tint
from dnd_arena.ui.widgets import Block, Widget

PLACE_ROLES = (Role.DAMAGE_DEALT, Role.SIDE_A, Role.GOLD)  # the colours of attack, defence and keep
_LABEL, _LEGEND = 6, 13


class TrackClick(NamedTuple):
    face: int
    place: int | None  # 0 on the attack track, 1 on the defence track, 2 on the kept die's


class _Row(NamedTuple):
    label: str
    cells: list[tuple[str, Role, bool]]  # for each face: its text, its role, whether it is painted
    legend: Text


class TracksView(Widget):
    """Draws the tracks. `placed` has each place's face or None; `targets` are a trick's results."""

    def __init__(
        self, bout: Bout, placed: Sequence[int | None] = (), targets: Collection[int] = ()
    ) -> None:
        self._bout, self._placed, self._targets = bout, [*placed, None, None, None], targets
        faces = list(filter(None, placed))
        place = Place(*faces) if len(faces) == 3 else None
        self._tracks = tracks(bout.fighter, bout.intent, bout.situation, place)

    def height(self, width: int) -> int:
        return 4

    def draw(self, canvas: Canvas) -> None:
        pitch = min(max((canvas.width - _LABEL - _LEGEND) // 20, 3), 5)
        left = max((canvas.width - _LABEL - _LEGEND - 20 * pitch) // 2, 0)
        for y, row in enumerate(self._rows()):
            place = y - 1 if y else None
            marked = self._bout.dice if place is None else [self._placed[place]]
            canvas.put(left, y, Role.MUTED(f" {row.label}"))
            for face, (text, role, painted) in zip(FACES, row.cells, strict=True):
                x = left + _LABEL + pitch * (face - 1)
                cell = canvas.part(x, y, pitch, 1)
                cell.put(pitch - 3, 0, role(f"{'*' * (painted and len(text) < 2) + text:>3}"))
                if painted:
                    cell.part(pitch - 2, 0, 2, 1).tint(Tint.SHADE)
                cell.clickable(TrackClick(face, place))
            for face in filter(None, marked):
                x = left + _LABEL + pitch * face - 3
                canvas.part(x + 1, y, 2, 1).tint(Tint.CURSOR if y else Tint.BAR)
                canvas.put(x, y, Role.KEY("|" if pitch == 3 and face - 1 in marked else "["))
                if not (pitch == 3 and face + 1 in marked):
                    canvas.put(x + 3, y, Role.KEY("]"))
            canvas.put(left + _LABEL + 20 * pitch + 2, y, clip(row.legend, _LEGEND - 1))

    def blocks(self) -> Iterable[Block]:
        attack, defence, keep = self._tracks
        lines = [
            f"Hit on {working(attack)}, clean on {graded(attack, 2)}. "
            f"Deal {_in_words(attack, lambda face: str(face.amount))}.",
            f"Hold on {working(defence)}. Take {_in_words(defence, _defence_words)}.",
        ]
        if any(face.painted for face in keep):
            painted = (face for face, each in zip(FACES, keep, strict=True) if each.painted)
            lines.append(f"Keeping {faces_text(painted)} has an effect.")
        return [Block(lines)]

    def _rows(self) -> Iterator[_Row]:
        bout, (attack, defence, keep) = self._bout, self._tracks
        plain_hit = min((face.amount for face in attack if face.works), default=0)

        def face_role(face: int) -> Role:
            if face in self._targets:
                return Role.MAGIC
            return Role.STRONG if face in bout.dice else Role.MUTED

        def deal(face: Face) -> tuple[str, Role, bool]:
            strong = Role.CRITICAL if face.amount >= 2 * plain_hit else Role.DAMAGE_DEALT
            role = Role.MAGIC if face.painted else strong if face.works else Role.MUTED
            return str(min(face.amount, 99)), role, face.painted

        def take(face: Face) -> tuple[str, Role, bool]:
            worst = face.amount == max(each.amount for each in defence)
            role = Role.GOOD if face.works else Role.DAMAGE_TAKEN if worst else Role.WARNING
            text = f"R{face.amount or ''}" if face.riposte and face.amount < 10 else face.amount
            role = Role.BAD if face.amount >= bout.hp else Role.MAGIC if face.painted else role
            return str(text), role, face.painted

        yield _Row("face", [(str(face), face_role(face), False) for face in FACES], "")
        yield _Row("deal", list(map(deal, attack)), Role.MUTED(f"hit {brief(working(attack))}"))
        legend = Role.MUTED(f"hold {brief(working(defence))}" * bout.intent.attacks)
        yield _Row("take", list(map(take, defence)), legend)
        changes = [face.amount for face in keep] != list(FACES)
        if changes or any(face.painted for face in keep):
            cells = [
                (str(each.amount), Role.MAGIC if each.painted else Role.GOLD, each.painted)
                if each.painted or each.amount != face
                else ("·", Role.FRAME, False)
                for face, each in zip(FACES, keep, strict=True)
            ]
            yield _Row("keep", cells, Role.MUTED("next round"))


def legend_text(bout: Bout) -> Text:
    """Returns a legend of the faces that are clean, critical, glancing and so on."""
    attack, defence, keep = tracks(bout.fighter, bout.intent, bout.situation)
    glancing = faces_text(
        face for face, each in zip(FACES, defence, strict=True) if each.grade == 1
    )
    parts = {"Clean": graded(attack, 2), "critical": graded(attack, 3)}
    if bout.intent.attacks:
        parts |= {"glancing": glancing, "R strikes back:": graded(defence, 3)}
    words = [f"{name} {faces}" for name, faces in parts.items() if faces != "none"]
    words += ["* special"] * any(face.painted for face in (*attack, *defence, *keep))
    return Role.MUTED(" · ".join(words))


def _defence_words(face: Face) -> str:
    return f"{face.amount} and riposte for {face.riposte}" if face.riposte else str(face.amount)


def _in_words(track: Sequence[Face], words: Callable[[Face], str]) -> str:
    """Sums up a track for plain mode, such as `1 on 1-10; 5 on 11-15; 7 on 16+`."""
    faces = sorted(zip(map(words, track), FACES, strict=True))
    groups = [(text, [face for _, face in group]) for text, group in groupby(faces, lambda p: p[0])]
    groups.sort(key=lambda group: group[1][0])
    return "; ".join(f"{text} on {faces_text(faces)}" for text, faces in groups)
