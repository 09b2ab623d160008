"""A finished run's challenge code, which holds all that decides the run, and its result."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate, pairwise
from typing import Literal, get_args

from msgspec.structs import replace

from dnd_arena.core.bits import BitReader
from dnd_arena.core.code_text import encode_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import NAME_LIMIT
from dnd_arena.modes.gauntlet.challenges import packing
from dnd_arena.modes.gauntlet.challenges.fingerprint import (
    Fingerprint,
    OwnContent,
    content_with,
    fingerprint_of,
)
from dnd_arena.modes.gauntlet.challenges.packing import Header, PackedGhost, at_place, within
from dnd_arena.modes.gauntlet.rules.foes import ACTS
from dnd_arena.modes.gauntlet.rules.parts import MAX_HP
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.seeds import daily_seed, day_of
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Setup
from dnd_arena.modes.gauntlet.rules.state import State

CODE_LIMIT = 120
Fate = Literal["champion", "dead", "retired"]

_FATES: tuple[Fate, ...] = get_args(Fate)
_FIRST_DAY, _DAY_BITS = date(2000, 1, 1), 16
_SHORT_NAME = 8  # a name is cut to this many characters before the gates' scores go
_MOST_SCORE = 2**40


class Course(Value, frozen=True):
    """Everything that decides a run, apart from its player's choices."""

    content: Fingerprint
    tier: int
    seed: Seed  # a daily seed, or else only the number of the run's seed
    last_bosses: tuple[int, ...]  # the bosses beaten in the run before, as places in the content
    ghost: PackedGhost | None

    def is_same_as(self, other: "Course") -> bool:
        """Whether both give the same run. The ghost's name is ignored, since codes may cut it."""
        first, second = (
            (each.content.digest, each.tier, each.seed.number, each.last_bosses, ghost)
            for each in (self, other)
            for ghost in [each.ghost and replace(each.ghost, name="")]
        )
        return first == second


class Result(Value, frozen=True):
    """One player's result in a run. It gives away no foe, offer or die."""

    name: str
    school: int  # the school's place in the content
    fate: Fate
    wins: int
    hp: int  # the hit points left at the end
    score: int
    gate_hps: tuple[int, ...]  # the hit points on reaching each gate
    gate_scores: tuple[int, ...]  # the score at each gate, or empty if the code had no room
    again: bool = False  # whether the player had seen these dice before


class SharedRun(Value, frozen=True):
    """A run's course and one player's result in it, as a challenge code holds them."""

    course: Course
    result: Result

    @property
    def code(self) -> str:
        """Returns the challenge code. Names are cut and gates' scores dropped until it fits."""
        return next(
            code for code in map(_encode_run, _ever_shorter(self)) if len(code) <= CODE_LIMIT
        )


def shared_run(match: AnyMatch, again: bool = False) -> SharedRun:
    """Describes a finished run. Raises InputError with the reason if it can have no code."""
    packing.check_rules(match)
    if match.outcome is None:
        raise InputError("this run is not over, and its code would give its dice away")
    if match.is_practice:
        raise InputError("a run that was taken over for practice has no code")
    setup: Setup = match.setup
    content, foes = setup.content, [foe.name for foe in setup.content.foes]
    course = Course(
        fingerprint_of(content),
        setup.tier,
        Seed.of(match.seed.number) if _day_number(match.seed) is None else match.seed,
        tuple(foes.index(boss) for boss in setup.last_bosses if boss in foes),
        packing.packed_ghost(content, setup.ghost),
    )
    return SharedRun(course, _result_of(match, again))


def _result_of(match: AnyMatch, again: bool) -> Result:
    gates: dict[int, State] = {}
    for step in match.steps:
        if step.state.phase == "gate":
            gates.setdefault(step.state.number, step.state)
    end: State = match.state
    return Result(
        end.setup.name,
        end.setup.content.schools.index(end.gladiator.school),
        end.fate,
        end.wins,
        0 if end.fate == "dead" else end.gladiator.hp,
        end.score,
        tuple(gate.gladiator.hp for gate in gates.values()),
        tuple(gate.score for gate in gates.values()),
        again,
    )


def read_run(text: str) -> SharedRun:
    """Reads the one challenge code in the text. This needs no content."""
    header, bits = packing.open_code(text)
    if header.is_puzzle:
        raise InputError("that code is a puzzle, and not a run; dnd-arena race plays it")
    with packing.reading():
        if bits.flag():
            seed = daily_seed(str(_FIRST_DAY + timedelta(bits.fixed(_DAY_BITS))))
        else:
            seed = Seed.of(bits.fixed(64))
        bosses = tuple(bits.number() for _ in range(within("bosses", bits.fixed(2), 0, ACTS)))
        ghost = packing.read_ghost(bits)
        run = SharedRun(
            Course(header.content, header.tier, seed, bosses, ghost), _read_result(bits, ghost)
        )
        if len(_encode_run(run)) > CODE_LIMIT:
            raise InputError(f"it is over the limit of {CODE_LIMIT} characters")
    return run


def setup_of(run: SharedRun, own: OwnContent) -> Setup:
    """Rebuilds the sender's setup, or raises InputError if this game lacks its content."""
    course = run.course
    content = content_with(course.content, own)
    with packing.reading():
        at_place("school", content.schools, run.result.school)
        bosses = tuple(at_place("foe", content.foes, place).name for place in course.last_bosses)
        ghost = packing.unpacked_ghost(content, course.ghost)
    return Setup(run.result.name, course.tier, content, ghost, bosses)


def match_from_challenge(text: str, own: OwnContent) -> AnyMatch:
    """Returns a new match of the run in a challenge code, under the sender's name."""
    run = read_run(text)
    return Match(RULES, setup_of(run, own), run.course.seed)


def _day_number(seed: Seed) -> int | None:
    """Returns the number of a daily seed's day, or None if a code cannot hold it as a day."""
    day = day_of(seed)
    return days if day and 0 <= (days := (day - _FIRST_DAY).days) < 2**_DAY_BITS else None


def _encode_run(run: SharedRun) -> str:
    course, result = run.course, run.result
    bits = packing.start_code(Header(False, course.content, course.tier))
    day = _day_number(course.seed)
    bits.flag(day is not None)
    bits.fixed(*((course.seed.number, 64) if day is None else (day, _DAY_BITS)))
    bits.fixed(len(course.last_bosses), 2)
    for boss in course.last_bosses:
        bits.number(boss)
    packing.write_ghost(bits, course.ghost)
    packing.write_name(bits, result.name, [course.ghost.name] if course.ghost else [])
    bits.fixed(result.school, 3)
    bits.fixed(_FATES.index(result.fate), 2)
    bits.fixed(result.wins, 4)
    bits.number(result.score)
    packing.write_numbers(bits, (*result.gate_hps, result.hp))
    bits.flag(bool(result.gate_scores))
    if result.gate_scores:
        packing.write_numbers(bits, [now - was for was, now in pairwise(result.gate_scores)])
    bits.flag(result.again)
    return encode_code(bits.to_bytes())


def _read_result(bits: BitReader, ghost: PackedGhost | None) -> Result:
    name = packing.read_name(bits, [ghost.name] if ghost else [])
    school, fate = bits.fixed(3), _FATES[within("fate", bits.fixed(2), 0, len(_FATES) - 1)]
    wins, score = bits.fixed(4), within("score", bits.number(), 0, _MOST_SCORE)
    hps = [within("hp", hp, 0, MAX_HP) for hp in packing.read_numbers(bits, BOUTS + 1)]
    scores = tuple(accumulate(packing.read_numbers(bits, BOUTS), initial=0)) if bits.flag() else ()
    if len(scores) not in (0, len(hps) - 1) or wins >= len(hps) or max(scores, default=0) > score:
        raise InputError("its gates do not add up")
    return Result(name, school, fate, wins, hps[-1], score, tuple(hps[:-1]), scores, bits.flag())


def _ever_shorter(run: SharedRun) -> Iterator[SharedRun]:
    """Yields ever shorter forms of the run, of which the last always fits in a code.

    The end of the sender's name goes first, then the gates' scores, then the end of the ghost's.
    """
    course, result, ghost = run.course, run.result, run.course.ghost
    for scores in (result.gate_scores, ()):
        for length in range(NAME_LIMIT, _SHORT_NAME - 1, -1):
            yield SharedRun(
                course, replace(result, name=_cut(result.name, length), gate_scores=scores)
            )
    for length in range(NAME_LIMIT, 0, -1):
        name = _cut(result.name, min(length, _SHORT_NAME))
        shorter = replace(course, ghost=ghost and replace(ghost, name=_cut(ghost.name, length)))
        yield SharedRun(shorter, replace(result, name=name, gate_scores=()))


def _cut(name: str, length: int) -> str:
    return name if len(name) <= length else name[:length].rstrip() or name[:length]
