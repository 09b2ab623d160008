"""The command `content`, which prints a mode's content or checks a user's files."""

import sys
from pathlib import Path
from typing import Any

import click

from dnd_arena.cli.options import complete_files, complete_names
from dnd_arena.core.errors import ContentError, InputError
from dnd_arena.core.text import join_with_and
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.storage.content import ContentFile, check_content, folder_paths, read_content
from dnd_arena.storage.database import data_folder


def _complete(context: click.Context, option: click.Parameter, typed: str) -> list[Any]:
    complete = complete_files if context.params.get("check") else complete_names(MODE_NAMES)
    return complete(context, option, typed)


@click.command("content")
@click.argument("names", metavar="MODE | --check [FILE]...", nargs=-1, shell_complete=_complete)
@click.option("--check", is_flag=True, help="Name every mistake in the files; exit 2 if any.")
def command(names: tuple[str, ...], check: bool) -> None:
    """Print a mode's content as a TOML file to edit, or check such files.

    Give your file to any command with --content, or put it in the data folder's `content` folder
    for the menus. With no file, --check checks that folder.
    """
    if check:
        _check([Path(name) for name in names] or _folder_files())
    elif len(names) == 1 and not names[0].lower().endswith(".toml"):
        _export(names[0])
    else:
        raise InputError(f"give one mode to print, or --check FILE; {_modes_with_content()}")


def _export(name: str) -> None:
    mode = get_mode(name)
    if mode.content_text is None:
        raise InputError(f"the {mode.name} mode takes no content; {_modes_with_content()}")
    sys.stdout.buffer.write(mode.content_text().encode())


def _modes_with_content() -> str:
    names = [name for name in MODE_NAMES if get_mode(name).content_text]
    return f"there is content for {join_with_and(names)}"


def _folder_files() -> list[Path]:
    if not (paths := folder_paths(data_folder())):
        raise InputError(f"give a file to check; there is none in {data_folder() / 'content'}")
    return paths


def _check(paths: list[Path]) -> None:
    """The files are checked together, since one may use what an earlier one defines."""
    files: list[ContentFile] = []
    mistakes = []
    for path in paths:
        try:
            files += read_content([path])
        except ContentError as error:
            mistakes += error.mistakes
    try:
        mistakes += check_content(files)
    except ContentError as error:
        mistakes += error.mistakes
    if mistakes:
        raise ContentError(mistakes)
    for file in files:
        holds = f"content for {join_with_and(file.mode_names)}" if file.table else "no content"
        print(f"{file.source} has {holds}, and no mistakes.")
