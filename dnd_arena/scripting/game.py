"""`Game`, a match that Python code plays one action at a time, and `Fight`, its result."""

import operator
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, reduce
from os import PathLike, fspath
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self, TypeAlias

from msgspec import MsgspecError, json
from msgspec.structs import replace

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError, InputError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.match import AnyMatch, AnyStep, Match, next_step, reseed_step
from dnd_arena.core.matchup import GivenSide, Matchup, bot_dice
from dnd_arena.core.mode import BOT_LEVELS, AnyMode
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import write_record
from dnd_arena.core.ruleset import AnyRuleset, Decision, Outcome
from dnd_arena.core.text import single_line
from dnd_arena.modes import find_rules, get_manifest, get_mode
from dnd_arena.storage.content import mode_with_content
from dnd_arena.storage.lookup import find_content, find_matchup

FilePath: TypeAlias = str | PathLike[str]
ContentPaths: TypeAlias = FilePath | Iterable[FilePath] | None
Side: TypeAlias = FilePath | Mapping[str, Any] | None

# Each step's action, seat and events, newest first. Clones share the chain, so a clone costs the
# same however long it is. Keeping past positions too would slow play by a tenth.
_Chain: TypeAlias = "tuple[Any, int | None, tuple[Any, ...], _Chain] | None"

_HIDDEN_SEED = Seed.of("hidden")

# The hook admits numpy's integers, and raises TypeError for anything else.
_encode = json.Encoder(enc_hook=operator.index).encode


def given_side(side: Side) -> GivenSide:
    if side is None or isinstance(side, str | Mapping):
        return side
    if isinstance(side, PathLike):
        return fspath(Path(side).absolute())
    raise InputError(f"a side is text, a dict or a path, not {type(side).__name__}")


def content_paths(content: ContentPaths) -> list[Path]:
    several = [content] if isinstance(content, str | PathLike) else content or ()
    return [Path(path) for path in several]


@dataclass(frozen=True)
class Fight:
    """A match that has been played. Two are equal if their records are."""

    mode: str
    seed: str
    code: str | None
    winner: int | None
    log: tuple[str, ...] = field(repr=False)
    json: str = field(repr=False)


def fight_of(match: AnyMatch) -> Fight:
    return Fight(
        mode=match.rules.name,
        seed=match.seed.text,
        code=fight_code(match),
        winner=match.outcome.winner if match.outcome else None,
        log=tuple(transcript(get_mode(match.rules.name), match)),
        json=write_record(match).decode(),
    )


class Game:
    """A match in a mode with decisions. The caller plays every seat.

    Sides left out are drawn from the seed, and a seed left out is drawn. A `challenge` code
    stands for all of them, in a mode that has such codes.
    """

    def __init__(
        self,
        mode: str,
        a: Side = None,
        b: Side = None,
        seed: str | int | None = None,
        variant: str | None = None,
        content: ContentPaths = None,
        *,
        challenge: str | None = None,
    ) -> None:
        if not (found := get_mode(mode)).rules.action_types:
            raise InputError(f"the {found.name} mode has no decisions; play it with fight()")
        if challenge is not None:
            if any(given is not None for given in (a, b, seed, variant)):
                raise InputError("a challenge code holds its own sides and seed; give it alone")
            self._begin(found, _challenge_match(found, challenge, content_paths(content)))
            return
        sides = given_side(a), given_side(b)
        matchup = find_matchup(*sides, mode, variant, content=content_paths(content))
        self._begin(matchup.mode, matchup.start(Seed.given_or_drawn(seed)))

    def _begin(self, mode: AnyMode, match: AnyMatch) -> None:
        self._mode, self._start = mode, match  # later steps are not added to the match
        self._rules, self._live_seed = match.rules, match.live_seed
        self._later_steps: _Chain = None
        self._last, self._length = match.steps[-1], len(match.steps)

    @property
    def seat(self) -> int | None:
        """Who must decide: 0 for side A, 1 for side B, or None when the match is over."""
        status = self._last.status
        return status.seat if isinstance(status, Decision) else None

    @property
    def winner(self) -> int | None:
        """The seat that has won, or None for a draw or an unfinished match."""
        status = self._last.status
        return status.winner if isinstance(status, Outcome) else None

    def legal_actions(self) -> list[dict[str, Any]]:
        """What the seat may do, each as it would stand in a record's `actions`."""
        status = self._last.status
        return _as_dicts(status.actions) if isinstance(status, Decision) else []

    def step(self, action: dict[str, Any]) -> list[dict[str, Any]]:
        """Play an action and return its events. An illegal one raises, and changes nothing."""
        play_legal(self, legal_action(self._rules, self._decision(), action))
        return _as_dicts(self._last.events)

    def observe(self, forecasts: bool = True) -> dict[str, Any]:
        """All that a player's screen shows, as JSON data. Without forecasts it solves nothing."""
        assert self._mode.observe is not None
        view: dict[str, Any] = as_json_data(self._mode.observe(self._last.state, forecasts))
        return view | {"mode": self._mode.name, "seat": self.seat}

    def suggest(self, level: str = "hard") -> dict[str, Any]:
        """What the computer would play at that level: random, easy, normal or hard."""
        level = choose_name("level", str(level), BOT_LEVELS)
        return _as_dicts([computer_action(self, level)])[0]

    def clone(self, seed: str | int | None = None) -> Self:
        """An independent copy. With a seed, it has new dice from here on."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        if seed is not None and self.seat is not None:
            twin._reseed(Seed.of(seed))
        return twin

    def result(self) -> Fight:
        """The match so far, with its log and its record."""
        match = copy(self._start)
        match.steps = self._steps()
        return fight_of(match)

    def __repr__(self) -> str:
        progress = "over" if self.seat is None else f"seat {self.seat} to decide"
        return f"<Game of {self._mode.name} after step {self._length - 1}: {progress}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __getstate__(self) -> tuple[Any, ...]:
        # A mode holds functions, and a chain is too deep for pickle. As JSON, the setup gives the
        # same record again: msgspec tells a default from an equal value by identity.
        rules, setup = (self._rules.name, self._rules.version), json.encode(self._start.setup)
        return rules, setup, self._start.seed, self._live_seed, self._steps()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        (name, version), text, seed, live_seed, steps = state
        rules = find_rules(name, version)
        match = Match(rules, json.decode(text, type=rules.setup_type), seed)
        match.steps, match.live_seed = steps, live_seed
        self._begin(get_mode(name), match)

    def _decision(self) -> Decision[Any]:
        status = self._last.status
        if not isinstance(status, Decision):
            raise IllegalActionError("the match is over")
        return status

    def _reseed(self, seed: Seed) -> None:
        self._append(reseed_step(self._last, seed))
        self._live_seed = seed

    def _append(self, step: AnyStep) -> None:
        self._later_steps = (step.action, step.seat, step.events, self._later_steps)
        self._last = step
        self._length += 1

    def _steps(self) -> list[AnyStep]:
        """The steps as a record needs them: only the last is sure to have its own position."""
        later, chain = [], self._later_steps
        while chain is not None:
            action, seat, events, chain = chain
            later.append(replace(self._last, action=action, seat=seat, events=events))
        return [*self._start.steps, *reversed(later)]


def _challenge_match(mode: AnyMode, code: object, content: list[Path]) -> AnyMatch:
    if (read := get_manifest(mode.name).challenge) is None:
        raise InputError(f"the {mode.name} mode has no challenge codes")
    if not isinstance(code, str):
        raise InputError(f"a challenge code is text, not {type(code).__name__}")
    own = mode_with_content(mode.name, find_content(mode.name, content))
    match: AnyMatch = resolve_name(read)(code, lambda: [own.content])
    return match


def _as_dicts(values: Iterable[object]) -> list[dict[str, Any]]:
    dicts: list[dict[str, Any]] = json.decode(_encode(tuple(values)))
    return dicts


# The package's own code works with a game's steps and actions through the functions below, with no
# JSON between. They are not methods, so that users meet only the public API on a `Game`.


def game_of(matchup: Matchup, seed: Seed) -> Game:
    """A new game between sides that have already been read."""
    game = Game.__new__(Game)
    game._begin(matchup.mode, matchup.start(seed))
    return game


def mode_name(game: Game) -> str:
    return game._mode.name


def last_step(game: Game) -> AnyStep:
    return game._last


def play_legal(game: Game, action: Any) -> None:
    """Play an action that the last step's decision lists."""
    game._append(next_step(game._rules, game._last, action, game._live_seed, game._length))


def computer_action(game: Game, level: str) -> Any:
    assert game._mode.bots is not None
    dice = bot_dice(game._rules.dice_seed(game._live_seed), game._length)
    return game._mode.bots.choose(level, game._last.state, game._decision(), dice)


def game_for_bot(mode: AnyMode, match: AnyMatch, dice_seed: Seed) -> Game:
    """The match as it stands, with other dice, and with no trace of its own seed."""
    game, hidden = Game.__new__(Game), copy(match)
    hidden.seed = hidden.live_seed = _HIDDEN_SEED
    hidden.steps = list(match.steps)
    game._begin(mode, hidden)
    game._reseed(dice_seed)
    return game


def legal_action(rules: AnyRuleset, decision: Decision[Any], given: object) -> Any:
    """The action that a dict stands for. Raises IllegalActionError unless `decision` lists it."""
    try:
        action = _action_decoder(rules.action_types).decode(_encode(given))
    except (MsgspecError, TypeError, ValueError, OverflowError, RecursionError):
        raise _illegal(decision, given) from None
    # The decoder skips keys that it does not know, and a misspelt one must not pass for a default.
    known = isinstance(given, dict) and given.keys() <= _keys(action.__class__)
    if known and action in decision.actions:
        return action
    raise _illegal(decision, given)


@cache
def _action_decoder(kinds: tuple[Any, ...]) -> json.Decoder[Any]:
    return json.Decoder(reduce(operator.or_, kinds))


@cache
def _keys(kind: Any) -> frozenset[str]:
    return frozenset({"type", *kind.__struct_encode_fields__})


def _illegal(decision: Decision[Any], given: object) -> IllegalActionError:
    shown = single_line(repr(given))[:200]
    legal = [repr(action) for action in _as_dicts(decision.actions)]
    near = get_close_matches(shown, legal, n=1)
    hint = f"nearest: {near[0]}" if near else f"one that is: {legal[0]}"
    return IllegalActionError(f"{shown} is not a legal action for seat {decision.seat} ({hint})")
