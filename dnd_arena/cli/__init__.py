"""The `dnd-arena` command. Each subcommand, shared or a mode's, is imported when it is run."""

import gc
import os
import sys
import warnings
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

import click

from dnd_arena.cli.options import content_option, display_options, seed_option
from dnd_arena.cli.streams import discard_output, prepare_streams
from dnd_arena.core.errors import (
    BotError,
    ContentError,
    ContentWarning,
    InputError,
    SaveFileWarning,
)
from dnd_arena.core.fields import choose_name
from dnd_arena.core.text import printable, single_line
from dnd_arena.modes import manifests

_SHARED_COMMANDS = {
    "fight": "dnd_arena.cli.matches:fight_command",
    "replay": "dnd_arena.cli.matches:replay_command",
    "odds": "dnd_arena.cli.lab:odds_command",
    "simulate": "dnd_arena.cli.lab:simulate_command",
    "sweep": "dnd_arena.cli.lab:sweep_command",
    "balance": "dnd_arena.cli.balance:command",
    "content": "dnd_arena.cli.content:command",
    "help": "dnd_arena.cli:help_command",
}


def commands() -> dict[str, str]:
    """The import path of every command by its name, in the order of the help."""
    of_modes = [each for manifest in manifests().values() for each in manifest.commands]
    paths: dict[str, str] = {}
    for name, path in _SHARED_COMMANDS.items():
        paths |= {each.name: each.command for each in of_modes if each.listed_before == name}
        paths[name] = path
    return paths


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        paths = commands()
        if ctx.resilient_parsing and cmd_name not in paths:
            return None  # Tab, after a word that is no command, must not print an error
        name = choose_name("command", "help" if cmd_name == "/?" else cmd_name, list(paths))
        command: click.Command = resolve_name(paths[name])
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EOFError as error:  # click would take it for Ctrl-D, and exit without a word
            raise click.ClickException(f"a file or a connection ended too soon: {error}") from None


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@seed_option
@content_option
@display_options
@click.version_option(package_name="dnd_arena", prog_name="dnd-arena")
@click.pass_context
def _root(
    context: click.Context, /, seed: str | None, content: tuple[Path, ...], **display: Any
) -> None:
    """A combat game for the terminal. With no command, play."""
    if context.invoked_subcommand is not None:
        # Options before the command count as the command's own.
        given = {name: value for name, value in context.params.items() if value is not None}
        context.default_map = {context.invoked_subcommand: given}
        return
    from dnd_arena.app.launch import play
    from dnd_arena.ui.settings import DisplayOptions

    play(DisplayOptions(**display), seed, content)


@click.command("help")
@click.argument("name", metavar="[COMMAND]", required=False)
@click.pass_context
def help_command(context: click.Context, name: str | None) -> None:
    """Show this, or the help of one command."""
    shown = root = context.find_root()
    assert isinstance(root.command, click.Group)
    if name is not None and (subject := root.command.get_command(root, name)):
        shown = click.Context(subject, root, subject.name)
    print(shown.get_help())


def main() -> NoReturn:
    # The game makes few cycles. At Python's own pace, looking for them slows the start and keys.
    gc.set_threshold(50_000)
    # The solver's matrices are small: threads would cost it memory and gain it nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    try:
        status = _run_command()
        sys.stdout.flush()
    except ContentError as error:
        status = max(_fail(mistake, 2) for mistake in error.mistakes)
    except BotError as error:
        status = _fail(f"{error.summary}:", 2)
        print(*map(printable, error.details.splitlines()), sep="\n", file=sys.stderr)
    except InputError as error:
        status = _fail(str(error), 2)
    except click.ClickException as error:
        status = _fail(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        discard_output(sys.stdout)
        status = _fail(str(error), 1)
    sys.exit(status)


def _run_command() -> Any:
    """Runs the command. The game's own warnings are printed as one line each, like errors."""
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if category in (SaveFileWarning, ContentWarning):
            _print_problem(str(message))
        else:
            show_other(message, category, *where, **more)

    with warnings.catch_warnings(action="always", category=SaveFileWarning):
        warnings.simplefilter("default", ContentWarning)
        warnings.showwarning = show
        return _root.main(prog_name="dnd-arena", standalone_mode=False, windows_expand_args=False)


def _fail(message: str, status: int) -> int:
    _print_problem(message)
    return status


def _print_problem(message: str) -> None:
    print(f"dnd-arena: {single_line(message)}", file=sys.stderr)
