"""The options that several commands share, and what the shell offers for them on Tab."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name, quoted
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES, get_mode
from dnd_arena.ui.settings import DRIVERS, THEMES

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from dnd_arena.core.matchup import GivenSide


F = TypeVar("F", bound=Callable[..., Any])

# click checks nothing of it, since `core.files` words every failure to read or write.
FILE_PATH = click.Path(path_type=Path, readable=False)

_BOT_IN_SIDE = r"""(?ix)
    (?: ^ | (?<![^,;\s]) bot \s* = )             # `bot=` may be left off at the start
    (?P<bot> [^,;=]+ \.py (?: \s*:\s* \w* )? )
    (?= \s*$ | \s*[,;] | \s+ \w+ \s* [=:] )      # the end, or the next field
"""


def complete_names(options: Iterable[str]) -> Callable[..., list[str]]:
    """Makes the function that offers these names when Tab is pressed."""
    return lambda _, __, typed: [name for name in options if name.startswith(typed.lower())]


def _complete_variants(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    """Offers the variants of the mode that the command line names."""
    try:
        mode = get_mode(context.params.get("mode") or DEFAULT_MODE)
    except InputError:
        return []
    return complete_names(mode.variants)(context, option, typed)


def complete_files(_: click.Context, __: click.Parameter, typed: str) -> list["CompletionItem"]:
    """For an argument that may be a file. Without this the shell would offer nothing there."""
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


def one_of(what: str, names: Sequence[str]) -> dict[str, Any]:
    """Arguments for an option that takes one of `names`, and suggests the nearest."""
    return {
        "metavar": "|".join(names),
        "shell_complete": complete_names(names),
        "callback": lambda _, __, text: None if text is None else choose_name(what, text, names),
    }


def _parse_speed(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    try:
        speed = math.inf if fold_name(text) == "instant" else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= 0.01:
        raise InputError(f"--speed takes a number from 0.01 up, or instant, not {quoted(text)}")
    return speed


def _parse_side_option(context: click.Context, _: click.Parameter, text: str | None) -> "GivenSide":
    """Returns the side with any bot that it names loaded. Only the command line may name one."""
    named = re.search(_BOT_IN_SIDE, text or "")
    if text is None or named is None or context.resilient_parsing:  # Tab must not run the bot
        return text
    from dnd_arena.core.matchup import BotSide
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


class MatchupArguments(NamedTuple):
    """What a command was given for `find_matchup` or `Job.find`."""

    a: "GivenSide"
    b: "GivenSide"
    mode: str
    variant: str | None
    content: tuple[Path, ...]


def _bundled(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes the matchup's options as one value, with --scenario as a field of side A."""

    @wraps(command)
    def run(scenario: str | None, **options: Any) -> Any:
        given = MatchupArguments(*map(options.pop, MatchupArguments._fields))
        if scenario is not None:
            from dnd_arena.storage.lookup import with_field

            given = given._replace(a=with_field(given.mode, given.a, "scenario", scenario))
        return command(given, **options)

    return run


# The command's first argument is a `MatchupArguments`.
matchup_options = option_group(
    click.argument("a", required=False, callback=_parse_side_option, shell_complete=complete_files),
    click.argument("b", required=False, callback=_parse_side_option, shell_complete=complete_files),
    click.option(
        "--mode",
        default=DEFAULT_MODE,
        metavar="M",
        shell_complete=complete_names(MODE_NAMES),
        help=f"{DEFAULT_MODE} (the default), {', '.join(MODE_NAMES[1:-1])} or {MODE_NAMES[-1]}.",
    ),
    click.option(
        "--variant",
        metavar="V",
        shell_complete=_complete_variants,
        help="The mode's variant, if it has several.",
    ),
    click.option(
        "--scenario", metavar="NAME", help="One mission of a skirmish, by name or number."
    ),
    content_option,
    _bundled,
)

# Passes the fields of `DisplayOptions`.
display_options = option_group(
    click.option(
        "--speed",
        metavar="X",
        callback=_parse_speed,
        help="1 is a round every 2 seconds; instant has no pauses.",
    ),
    click.option("--plain", is_flag=True, help="Append lines instead of drawing a screen."),
    ascii_option,
    theme_option,
    click.option("--driver", **one_of("driver", DRIVERS), help="What draws the screen."),
)
