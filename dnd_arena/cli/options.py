"""Options that several commands share."""

import math
import re
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dnd_arena.cli import completion
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES
from dnd_arena.ui.settings import DRIVERS, THEMES

if TYPE_CHECKING:
    from dnd_arena.core.matchup import GivenSide

F = TypeVar("F", bound=Callable[..., Any])

# click checks nothing of it, since `core.files` words every failure to read or write.
FILE_PATH = click.Path(path_type=Path, readable=False)

_BOT_IN_SIDE = r"""(?ix)
    (?: ^ | (?<![^,;\s]) bot \s* = )             # `bot=` may be left off at the start
    (?P<bot> [^,;=]+ \.py (?: \s*:\s* \w* )? )
    (?= \s*$ | \s*[,;] | \s+ \w+ \s* [=:] )      # the end, or the next field
"""


def one_of(what: str, names: Sequence[str]) -> dict[str, Any]:
    """Arguments for an option that takes one of `names`, and suggests the nearest."""
    return {
        "metavar": "|".join(names),
        "shell_complete": completion.names(names),
        "callback": lambda _, __, text: None if text is None else choose_name(what, text, names),
    }


def _speed(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        speed = math.inf if fold_name(text) == "instant" else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= 0.01:
        raise InputError(f"--speed takes a number from 0.01 up, or instant, not {quoted(text)}")
    return speed


def _side(context: click.Context, _: click.Parameter, text: str | None) -> "GivenSide":
    """Loads the user's bot, if the side names one. No other text is trusted to."""
    named = re.search(_BOT_IN_SIDE, text or "")
    if text is None or named is None or context.resilient_parsing:  # Tab must not run the bot
        return text
    from dnd_arena.core.user_bot import BotSide
    from dnd_arena.scripting.bots import FileBot

    before, after = text[: named.start()].strip(",; "), text[named.end() :].strip(",; ")
    return BotSide(FileBot.load(named["bot"]), ",".join(filter(None, (before, after))))


def _all_content(
    context: click.Context, _: click.Parameter, paths: tuple[Path, ...]
) -> tuple[Path, ...]:
    """The files that were given before the command, and then those after it."""
    earlier = context.parent.params.get("content", ()) if context.parent else ()
    return (*(path for path in earlier if path not in paths), *paths)


def option_group(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


seed_option = click.option("--seed", metavar="S", help="Any text. One is drawn if none is given.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
theme_option = click.option("--theme", **one_of("theme", THEMES), help="The colours, for this run.")
content_option = click.option(
    "--content",
    metavar="FILE",
    multiple=True,
    callback=_all_content,
    type=FILE_PATH,
    help="A TOML file of your own content. May be repeated.",
)


def _scenario_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """`--scenario NAME` is short for side A's field `scenario`, so no command need know of it."""

    @wraps(command)
    def with_scenario(scenario: str | None, **given: Any) -> Any:
        if scenario is not None:
            from dnd_arena.storage.lookup import with_field

            given["a"] = with_field(given["mode"], given["a"], "scenario", scenario)
        return command(**given)

    about = "One mission by its name or number, in a mode that has them."
    return click.option("--scenario", metavar="NAME", help=about)(with_scenario)


# Passes a, b, mode, variant and content: the arguments of `find_matchup`.
matchup_options = option_group(
    click.argument("a", required=False, callback=_side, shell_complete=completion.files),
    click.argument("b", required=False, callback=_side, shell_complete=completion.files),
    click.option(
        "--mode",
        default=DEFAULT_MODE,
        metavar="M",
        shell_complete=completion.names(MODE_NAMES),
        help=f"{DEFAULT_MODE} (the default), {', '.join(MODE_NAMES[1:-1])} or {MODE_NAMES[-1]}.",
    ),
    click.option(
        "--variant",
        metavar="V",
        shell_complete=completion.variants,
        help="The mode's variant, if it has several.",
    ),
    _scenario_option,
    content_option,
)

# Passes the fields of `DisplayOptions`.
display_options = option_group(
    click.option(
        "--speed",
        metavar="X",
        callback=_speed,
        help="1 is a round every 2 seconds; instant has no pauses.",
    ),
    click.option("--plain", is_flag=True, help="Append lines instead of drawing a screen."),
    ascii_option,
    theme_option,
    click.option("--driver", **one_of("driver", DRIVERS), help="What draws the screen."),
)
