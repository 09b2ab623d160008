"""The registry of modes. Each is imported when it is first used."""

from importlib import import_module
from pathlib import Path

from dnd_arena.core.codes import read_code
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.files import read_text, shown_path
from dnd_arena.core.manifest import Manifest
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.record import read_record
from dnd_arena.core.ruleset import AnyRuleset

# Fight codes hold a mode's place in this list, so it only ever grows at the end.
MODE_NAMES = (
    "arena",
    "heroes",
    "terrain",
    "army",
    "skirmish",
    "tactics",
    "gauntlet",
    "encounter",
)
DEFAULT_MODE = MODE_NAMES[0]


def get_mode(name: str) -> AnyMode:
    mode: AnyMode = import_module(f"{__name__}.{choose_name('mode', name, MODE_NAMES)}.mode").MODE
    return mode


def get_manifest(name: str) -> Manifest:
    """What the mode adds to the shared menus, commands and lab. It loads none of its rules."""
    package = import_module(f"{__name__}.{choose_name('mode', name, MODE_NAMES)}")
    manifest: Manifest = package.MANIFEST
    return manifest


def manifests() -> dict[str, Manifest]:
    """Every mode's manifest, by the mode's name."""
    return {name: get_manifest(name) for name in MODE_NAMES}


def find_rules(name: str, version: int) -> AnyRuleset:
    mode = get_mode(name)
    if version in mode.rules_by_version:
        return mode.rules_by_version[version]
    raise InputError(
        f"it needs version {version} of the {mode.name} rules, "
        f"and this game has up to version {max(mode.rules_by_version)}"
    )


def match_from_code(code: str) -> AnyMatch:
    def find_by_tag(tag: int, version: int) -> AnyRuleset:
        if tag >= len(MODE_NAMES):
            raise InputError("its mode is from a newer version of the game")
        if get_manifest(MODE_NAMES[tag]).challenge:
            raise InputError("it is a challenge, which dnd-arena race plays")
        return find_rules(MODE_NAMES[tag], version)

    return read_code(code, find_by_tag)


def seed_replays(match: AnyMatch) -> bool:
    """Whether the match's seed, given alone, plays this very match."""
    mode = get_mode(DEFAULT_MODE)
    drawn = mode.make_setup(None, None, mode.variants[0], match.seed)
    return match.rules.start is mode.rules.start and match.setup == drawn


def match_from_file(path: Path) -> AnyMatch:
    """Play a record file anew. Raises MismatchError if the file differs from that."""
    text = read_text(path)
    try:
        return read_record(text, find_rules)
    except MismatchError as error:
        raise MismatchError(f"{shown_path(path)} was edited or damaged: {error}") from None
    except InputError as error:
        raise InputError(f"cannot replay {shown_path(path)}: {error}") from None
