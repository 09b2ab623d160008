"""What a mode adds to the shared menus, commands and lab, said without importing its code."""

from enum import Enum
from typing import NamedTuple, TypeAlias

# "package.module:name". `pkgutil.resolve_name` imports it when it is first needed.
ImportPath: TypeAlias = str


class Group(Enum):
    """The parts of the main menu, from the top."""

    START = "Start here"
    CAREER = "Classic career"
    MORE_GAMES = "More games"
    OTHER = "Records and tools"


class MenuItem(NamedTuple):
    """An entry of the main menu."""

    key: str
    label: str
    about: str
    opens: ImportPath  # (app, back) -> Screen
    group: Group = Group.MORE_GAMES


class HallLink(NamedTuple):
    """How the other Halls of Fame lead to a mode's own."""

    key: str
    label: str
    opens: ImportPath  # (app, back) -> Screen


class Subcommand(NamedTuple):
    """A command of `dnd-arena`."""

    name: str
    command: ImportPath  # a click command
    listed_before: str = "help"  # the shared command that follows it in the help


class SettingRow(NamedTuple):
    """A row of the Settings screen."""

    key: str
    label: str
    field: str  # of `storage.saved.Settings`
    words: dict[object, str]  # for each value that the field can take
    about: str
    help_heading: str = ""  # with one, the screen's help repeats `about`


class RankedPlay(NamedTuple):
    """What a mode ranks, and so must not show unsaved. See `storage.stakes`."""

    kind: str  # one word for the player, such as "career"; the names of files hold it too
    unsaved: ImportPath  # (store) -> a `Stake` for each that has moved on unsaved
    unrank: ImportPath  # (store, the stake's number) -> None


class Environment(NamedTuple):
    """An environment of `dnd_arena.rl`."""

    id: str  # Gymnasium's; raise its version when a released layout or reward changes
    encoding: ImportPath  # a subclass of `core.encoding.Encoding`


class Manifest(NamedTuple):
    """Each mode has one, as `MANIFEST` in its `__init__.py`. Every part is optional."""

    menu_items: tuple[MenuItem, ...] = ()
    where_to_start: str = ""  # a sentence for the main menu's help
    menu_card: ImportPath | None = None  # (app) -> `app.main_menu.Card`; one mode has it
    hall_of_fame: HallLink | None = None
    ranked_play: RankedPlay | None = None
    settings: tuple[SettingRow, ...] = ()
    commands: tuple[Subcommand, ...] = ()
    other_bookmarks: tuple[str, ...] = ()  # names besides its own that its bookmarks carry
    # (store, fields given after `me`) -> the fields of that side, or None if the player has none.
    own_side: ImportPath | None = None
    # (a content file's table that has `[[unit]]`) -> the mode's own table. One mode has it.
    units_file: ImportPath | None = None
    # (a challenge code, a function that lists each `Mode.content` that it may need) -> its match.
    challenge: ImportPath | None = None
    # (matchup, series, places, compiled) -> the Tally that whole matches would give, but sooner.
    fast_loop: ImportPath | None = None
    # (matchup) -> None after each short slice of work, then an `Appendix` to its odds.
    odds_appendix: ImportPath | None = None
    balance: ImportPath | None = None  # a `lab.balance.Plan`, for the `balance` command
    environments: tuple[Environment, ...] = ()  # the first is of the whole match
