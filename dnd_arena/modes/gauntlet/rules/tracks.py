"""Works out the tracks, which show what each face would do as attack, defence and kept die.

Until the dice are placed, a track counts only what its one die decides. After that it counts the
other two as they lie, so it shows the patterns that a trick could make.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.rules.conditions import Stage
from dnd_arena.modes.gauntlet.rules.effects import Effect, changes_of
from dnd_arena.modes.gauntlet.rules.foes import Intent
from dnd_arena.modes.gauntlet.rules.round import Fighter, Result, Situation, resolve
from dnd_arena.modes.gauntlet.rules.tricks import FACES

_NO_DIE = -999  # stands for a die that is not placed, and neither hits nor holds


class Face(NamedTuple):
    """What one face of a die would do on one track."""

    amount: int  # the damage dealt, the damage taken, or the face that is kept
    grade: int  # 0 fails; 1 to 3 are hit, clean and critical, or glancing, hold and riposte
    works: bool  # whether the face hits or holds
    painted: bool  # whether an effect applies to this face, but not to every face
    riposte: int = 0  # on the defence track, the damage of its riposte


class Tracks(NamedTuple):
    attack: list[Face]
    defence: list[Face]
    keep: list[Face]


@lru_cache(maxsize=32)
def tracks(fighter: Fighter, intent: Intent, now: Situation, place: Place | None = None) -> Tracks:
    """Returns what each face from 1 to 20 would do as the attack, defence and kept die."""
    others = (place.attack, place.defence, place.keep) if place else (_NO_DIE,) * 3

    def results(die: str) -> list[tuple[Result, bool]]:
        own, its = fighter, intent
        if place is None:
            own = replace(fighter, effects=_decided_by(die, fighter.effects))
            its = replace(intent, effects=_decided_by(die, intent.effects))
        found = [
            resolve(
                own,
                its,
                now,
                *(face if each == die else it for each, it in zip("adk", others, strict=True)),
            )
            for face in FACES
        ]
        met = [{effect for effect, _ in each.counted if _names_faces(effect)} for each in found]
        always = set.intersection(*met)
        return [(result, effects != always) for result, effects in zip(found, met, strict=True)]

    attacks, defences, keeps = map(results, "adk")
    return Tracks(
        [
            Face(r.dealt, 3 if r.critical else r.hit + r.clean, r.hit, painted)
            for r, painted in attacks
        ],
        [
            Face(
                r.taken,
                r.glancing + 2 * r.held + r.riposte,
                r.held,
                painted,
                r.riposte * r.strike_damage,
            )
            for r, painted in defences
        ],
        [Face(r.kept, 1, True, painted) for r, painted in keeps],
    )


def _names_faces(effect: Effect) -> bool:
    named = (it.subject.stage is Stage.PLACED or "spare" in it.name for it in effect.conditions)
    # A face that is merely harder or easier to hit with needs no mark: its number shows it.
    return any(named) and not dict(changes_of(effect)).keys() <= {"misses", "attack", "critical"}


def faces_text(faces: Iterable[int]) -> str:
    """Returns a set of faces in brief, such as `11+`, `1-3, 13` or `odd`."""
    listed = list(faces)
    for parity, words in enumerate(("even", "odd")):
        rest = [face for face in listed if face != 20]
        if len(rest) > 3 and rest == list(range(rest[0] + (rest[0] + parity) % 2, 20, 2)):
            return words if rest[0] <= 2 else f"{words} {rest[0]}+"
    runs = [[face for _, face in run] for _, run in groupby(enumerate(listed), _offset)]
    return ", ".join(map(_run_text, runs)) or "none"


def working(track: Sequence[Face]) -> str:
    """Returns the faces of a track that hit or hold, as text such as `11+`."""
    return faces_text(face for face, each in zip(FACES, track, strict=True) if each.works)


def brief(faces: str) -> str:
    """Shortens a long list of faces to its highest run, with a star for the rest."""
    return faces if len(faces) <= 7 else f"*, {faces.rpartition(' ')[2]}"


def graded(track: Sequence[Face], least: int) -> str:
    """Returns the faces of a track that have at least this grade, as text such as `16+`."""
    return faces_text(face for face, each in zip(FACES, track, strict=True) if each.grade >= least)


def _offset(numbered: tuple[int, int]) -> int:
    return numbered[1] - numbered[0]


def _run_text(run: list[int]) -> str:
    if len(run) == 1:
        return str(run[0])
    return f"{run[0]}+" if run[-1] == 20 else f"{run[0]}-{run[-1]}"


def _decided_by(die: str, effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Returns the effects that depend on no other die. Strikes that need no die go to attack."""

    def belongs(effect: Effect) -> bool:
        dice = {each.subject.dice for each in effect.conditions} - {""}
        return dice == {die} or not (dice or (effect.strikes and die != "a"))

    return tuple(filter(belongs, effects))
