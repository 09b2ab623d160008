"""A save with something of every mode and key, found by looking rather than listed here."""

import random
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

import msgspec
from msgspec import inspect

import dnd_arena
from dnd_arena.app.main_menu import MENU_ITEMS, MainMenu
from dnd_arena.core.errors import InputError
from dnd_arena.modes import MODE_NAMES
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.saved import Bookmark
from dnd_arena.ui.commands import key_named
from dnd_arena.ui.menus import MenuScreen
from tests.contract.golden_save import write_save
from tests.ui.harness import Player


class HastyPlayer(Player):
    """Looks at every screen, but does not wait for long work such as odds."""

    def settle(self):
        for _ in range(2):
            self.machine.advance()
        if not self.machine.done:
            self.machine.draw(*self.size)
        return self

    @property
    def is_online(self):
        """A key on such a screen might open a socket."""
        return ".online." in type(self.screen).__module__

    def enter(self, key):
        self.machine.screen = MainMenu(self.app)
        return self.press(key)


def _play_at_random(key, steps):
    """Play behind one entry of the main menu. Returns the bookmarks that were set on the way."""
    dice, bookmarks = random.Random(key), set()
    with closing(HastyPlayer(first=MainMenu, speed=1)) as player:
        for _ in range(steps):
            if player.is_online or player.machine.done or isinstance(player.screen, MainMenu):
                player.enter(key)
                continue
            if isinstance(player.screen, MenuScreen):
                keys = [entry.key.lower() for entry in player.screen.entries()]
            else:
                keys = [key_named(hint.key) for hint in player.screen.hints()]
            player.press(dice.choice([k for k in keys if k not in (None, "esc", "x")] or ["enter"]))
            bookmarks.add(player.app.bookmark)
    return bookmarks - {None}


def _example(info):
    """A value of the type, as JSON data."""
    match info:
        case inspect.StructType():
            return {f.encode_name: _example(f.type) for f in info.fields if f.required}
        case inspect.UnionType():
            return _example(info.types[0])
        case inspect.LiteralType():
            return info.values[0]
        case inspect.IntType() | inspect.FloatType():
            return max(info.ge or 1, 1)
        case inspect.TupleType():
            return [_example(item) for item in info.item_types]
        case inspect.CollectionType():
            return [_example(info.item_type)] * (info.min_length or 1)
        case inspect.DictType():
            return {str(_example(info.key_type)): _example(info.value_type)}
    return True if isinstance(info, inspect.BoolType) else "x"


def storage_keys():
    package = Path(dnd_arena.__file__).parent
    for path in sorted(package.rglob("*.py")):
        if "= StorageKey(" not in path.read_text("utf-8"):
            continue
        name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
        values = vars(import_module(name)).values()
        yield from (value for value in values if isinstance(value, StorageKey))


def _add_missing_keys(store):
    """A key does not say whether it is a note's or a creation's, so it gets one of each."""
    for key in storage_keys():
        if store.notes.get(key) is None and not store.creations.all(key):
            with suppress(msgspec.ValidationError, InputError):
                value = msgspec.convert(_example(inspect.type_info(key.kind)), key.kind)
                store.notes.put(key, value)
                store.creations.put(key, "x", value)


def write_varied_save(folder, steps=14):
    """Returns bookmarks for its matches. The game's data folder must be `folder`."""
    write_save(folder)
    with closing(HastyPlayer(first=MainMenu)) as player:
        store = player.app.store
        first, living = player.app.bookmark, Careers(store).living()
        listings = [*store.matches.finished(0, 99), *store.matches.unfinished()]
        assert {listing.mode for listing in listings} == set(MODE_NAMES)
        bookmarks = {first, *(Bookmark(listing.mode, listing.id) for listing in listings)}
        for item in MENU_ITEMS:
            bookmarks |= _play_at_random(item.key, steps)
        if Careers(store).living() is None:
            Careers(store).add(living.career)
        _add_missing_keys(store)
    return sorted(bookmarks, key=msgspec.structs.astuple)
