"""What the shell offers when Tab is pressed. click provides the shell's side of it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

import click

from dnd_arena.core.errors import InputError
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES, get_mode

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[str]]


def names(options: Iterable[str]) -> Completer:
    return lambda _, __, typed: [name for name in options if name.startswith(typed.lower())]


def variants(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    """Those of the mode that the line names."""
    try:
        mode = get_mode(context.params.get("mode") or DEFAULT_MODE)
    except InputError:
        return []
    return names(mode.variants)(context, option, typed)


def files(_: click.Context, __: click.Parameter, typed: str) -> list["CompletionItem"]:
    """For an argument that may be a file. Without this the shell would offer nothing there."""
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


def modes_or_files(
    context: click.Context, option: click.Parameter, typed: str
) -> "list[str] | list[CompletionItem]":
    """For `content`, which takes files after --check and a mode otherwise."""
    complete = files if context.params.get("check") else names(MODE_NAMES)
    return complete(context, option, typed)
