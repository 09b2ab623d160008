"""Users' content files: reading them, and adding what they hold to the modes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from dnd_arena.core.content import Section
from dnd_arena.core.errors import ContentError, InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.files import read_toml, shown_path
from dnd_arena.core.mode import AnyMode
from dnd_arena.modes import MODE_NAMES, get_mode, manifests

FOLDER_NAME = "content"


@dataclass(frozen=True)
class ContentFile:
    """A file as plain data, which can be sent to another process."""

    source: str  # its path, as messages show it
    option: str  # what names it on a command line
    table: dict[str, Any] = field(compare=False)
    fingerprint: int  # of the table, so that an edited file is not taken for a cached one

    @property
    def mode_names(self) -> list[str]:
        keys = {fold_name(key) for key in self.table}
        return [name for name in MODE_NAMES if name in keys]


def read_content(paths: Iterable[Path]) -> tuple[ContentFile, ...]:
    """Reads the files, or raises ContentError with the fault of each that cannot be read."""
    files, mistakes = [], []
    for path in paths:
        try:
            files.append(_read_file(path))
        except InputError as error:
            mistakes.append(str(error))
    if mistakes:
        raise ContentError(mistakes)
    return tuple(files)


def _read_file(path: Path) -> ContentFile:
    table = read_toml(path)
    for mode, manifest in manifests().items():
        if manifest.units_file and "unit" in map(fold_name, table):
            try:
                table = {mode: resolve_name(manifest.units_file)(table)}
            except InputError as error:
                raise InputError(f"{shown_path(path)}: {error}") from None
    return ContentFile(shown_path(path), f"--content={path}", table, hash(repr(table)))


def mode_with_content(name: str, files: Sequence[ContentFile]) -> AnyMode:
    """The mode with what the files hold for it. Raises ContentError with every mistake."""
    mode = get_mode(name)
    return _with_content(mode.name, tuple(files)) if files else mode


@lru_cache(maxsize=32)
def _with_content(name: str, files: tuple[ContentFile, ...]) -> AnyMode:
    """Returns the named mode with these files' content added, or raises ContentError."""
    mode, mistakes, flaws = get_mode(name), list[str](), list[str]()
    for file in files:
        root = Section(file.source, file.table, mistakes=mistakes, flaws=flaws)
        section = root.sections("mode", MODE_NAMES).get(name)
        if section is None or all(value == {} for value in section.table.values()):
            continue
        if mode.add_content is None:
            root.note(name, f"the {name} mode takes no content")
            continue
        with root.checking(name):
            mode = replace(mode.add_content(section), has_user_content=True)
    if mistakes:
        raise ContentError(mistakes)
    return replace(mode, content_flaws=tuple(flaws)) if flaws else mode


def check_content(files: Sequence[ContentFile]) -> list[str]:
    """Checks every mode's part of the files. Returns the flaws that leave them fit to open.

    If there are worse mistakes, it raises ContentError with those first, and then the flaws.
    """
    mistakes, flaws = list[str](), list[str]()
    for file in files:
        Section(file.source, file.table, mistakes=mistakes).sections("mode", MODE_NAMES)
    for name in dict.fromkeys(name for file in files for name in file.mode_names):
        try:
            flaws += mode_with_content(name, files).content_flaws
        except ContentError as error:
            mistakes += error.mistakes
    if mistakes:
        raise ContentError([*dict.fromkeys(mistakes), *flaws])
    return flaws


def folder_paths(data_folder: Path) -> list[Path]:
    """The files in the data folder's `content`, in order of name."""
    folder = data_folder / FOLDER_NAME
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        # Editors and archivers leave hidden files beside the real ones.
        shown = [path for path in paths if not path.name.startswith(".")]
        return [path for path in shown if path.suffix.lower() == ".toml" and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"cannot read {shown_path(folder)}: {error.strerror}") from None


def read_folder(data_folder: Path) -> tuple[tuple[ContentFile, ...], list[str]]:
    """The data folder's content files that have no mistakes, and a notice for each other one."""
    try:
        paths = folder_paths(data_folder)
    except InputError as error:
        return (), [f"Your content was skipped: {error}."]
    files: tuple[ContentFile, ...] = ()
    notices = []
    for path in paths:
        try:
            with_this = files + read_content([path])
            check_content(with_this)
            files = with_this
        except ContentError as error:
            notices.append(_skipped(error.mistakes))
    return files, notices


def _skipped(mistakes: Sequence[str]) -> str:
    first = mistakes[0].partition("; choose from")[0]
    more = f" `dnd-arena content --check` lists all {len(mistakes):,} mistakes."
    return f"A content file was skipped. {first}.{more if len(mistakes) > 1 else ''}"
