"""Users' own bots: a function that takes a Game, and returns one of its legal actions."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Self, TypeAlias

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import BotError, IllegalActionError, InputError
from dnd_arena.core.fields import choose_name, quoted
from dnd_arena.core.files import read_text, shown_path, with_home_expanded
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import BOT_FIELD, BotSide, GivenSide, UserBot
from dnd_arena.core.mode import AnyMode
from dnd_arena.scripting.game import Game, Side, game_for_bot, given_side, legal_action

BotFunction: TypeAlias = Callable[[Game], object]


class _Bot(UserBot):
    def choose(self, mode: AnyMode, match: AnyMatch, dice_seed: Seed) -> Any:
        assert match.decision is not None
        step = len(match.steps)
        answer = self._ask(game_for_bot(mode, match, dice_seed), step)
        try:
            return legal_action(match.rules, match.decision, answer)
        except IllegalActionError as error:
            raise BotError(
                f"the bot {self} gave a wrong answer at step {step}", str(error)
            ) from None

    def _ask(self, game: Game, step: int) -> object:
        raise NotImplementedError


class FunctionBot(_Bot):
    """A function given to the Python API. What it raises reaches the caller as it is."""

    _function: BotFunction

    @classmethod
    def of(cls, function: BotFunction) -> Self:
        bot = cls(getattr(function, "__name__", type(function).__name__))
        bot._function = function
        return bot

    def _ask(self, game: Game, step: int) -> object:
        return self._function(game)


class FileBot(_Bot):
    """A function named on the command line. It holds its file's text, for worker processes."""

    _path: Path
    _source: str
    _function_name: str

    @classmethod
    def load(cls, text: str) -> Self:
        """Loads the bot `FILE.py:FUNCTION`. It runs the file, so the text must be the user's."""
        parts = re.fullmatch(r"(?is)\s*(.+\.py)\s*(?::\s*([^:]*?))?\s*", text)
        if parts is None or not parts[2]:
            raise InputError(f"name a bot as FILE.py:FUNCTION, not {quoted(text)}")
        path = with_home_expanded(parts[1])  # no shell expands a ~ after `bot=`
        bot = cls(f"{shown_path(Path(parts[1]))}:{parts[2]}")
        bot._path, bot._source, bot._function_name = path.absolute(), read_text(path), parts[2]
        bot._function()
        return bot

    def _function(self) -> BotFunction:
        """Loads the bot's file and returns its function, or raises InputError if it has none."""
        with self._reporting("could not be loaded"):
            names = vars(_run_file(self._path, self._source))
        if callable(function := names.get(self._function_name)):
            return function  # type: ignore[no-any-return]
        defined = [
            name
            for name, value in names.items()
            if callable(value) and getattr(value, "__module__", None) == names["__name__"]
        ]
        if not defined:
            raise InputError(f"{shown_path(self._path)} defines no function")
        nearest = choose_name("function", self._function_name, defined)
        raise InputError(f"unknown function {quoted(self._function_name)} (nearest: {nearest})")

    def _ask(self, game: Game, step: int) -> object:
        function = self._function()
        with self._reporting(f"raised an exception at step {step}"):
            return function(game)

    @contextmanager
    def _reporting(self, what: str) -> Iterator[None]:
        """Turns a failure into a BotError, and keeps what the bot prints out of --json."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_code.co_filename == __file__:
                frames = frames.tb_next
            trace = "".join(traceback.format_exception(type(error), error, frames))
            raise BotError(f"the bot {self} {what}", trace) from None


@cache
def _run_file(path: Path, source: str) -> ModuleType:
    """Runs a file once in each process. It can import the modules that lie beside it."""
    module = ModuleType(f"dnd_arena_bot_{_run_file.cache_info().currsize}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(source, path, "exec"), vars(module))
    return module


def python_side(side: Side) -> GivenSide:
    """A side given to the API, in which `{"bot": function}` is the caller's own player."""
    if isinstance(side, Mapping) and callable(function := side.get(BOT_FIELD)):
        return BotSide(FunctionBot.of(function), {**side, BOT_FIELD: None})
    return given_side(side)
