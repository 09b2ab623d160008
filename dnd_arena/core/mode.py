"""What the command line, screens, server and lab need of a mode besides its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.fields import Fields
from dnd_arena.core.lab_profile import LabProfile
from dnd_arena.core.match import Match
from dnd_arena.core.ruleset import (
    ActionT,
    AnyRuleset,
    Decision,
    EventT,
    Ruleset,
    SetupT,
    StateT,
    Value,
)
from dnd_arena.core.text import Line, Text

if TYPE_CHECKING:
    from dnd_arena.core.content import Section

SideT = TypeVar("SideT")

BOT_LEVELS = ("random", "easy", "normal", "hard")


class LogEntry(Value, frozen=True):
    """The log's lines for one event, and the round that it falls in (0 before the first)."""

    round: int
    lines: tuple[Line, ...]


class Odds(Value, frozen=True):
    """Exact chances for side A."""

    win: float
    loss: float
    draw: float = 0.0


class Casualty(Value, frozen=True):
    """The chance that one member of a side is down when the match ends."""

    side: int
    name: str
    chance: float


class GroupOdds(Odds, frozen=True, kw_only=True):
    """Chances in a mode whose sides have members. They are estimated if they cannot be exact."""

    rounds: float
    down: tuple[Casualty, ...]
    exact: bool = True
    n: int | None = None  # the matches behind an estimate
    interval: tuple[float, float] | None = None  # at 95%, for an estimate of `win`


class Outlook(Value, frozen=True):
    """What to expect of a fight besides who wins."""

    rounds: float
    # For each seat: the chance that it wins with exactly that many hit points left.
    winner_hp: tuple[dict[int, float], dict[int, float]]


class MatchSummary(Value, frozen=True):
    """How long and how close a finished match was."""

    rounds: int
    margin: int  # the winner's hit points left; 0 for a draw
    down: tuple[bool, ...] = ()  # for each of the mode's `members`
    figures: Mapping[str, int] | None = None  # by the keys of the lab profile's `means`
    ending: str | None = None  # what a loss is put down to, for the lab profile's `endings`


@dataclass(frozen=True)
class ExactOdds(Generic[SideT]):
    """Exact answers for two sides under a variant."""

    odds: Callable[[SideT, SideT, str], Odds]
    outlook: Callable[[SideT, SideT, str], Outlook]
    # The same where the work is long: None after each short slice of it, then the answer.
    odds_in_steps: Callable[[SideT, SideT, str], Iterator[Odds | None]] | None = None
    outlook_in_steps: Callable[[SideT, SideT, str], Iterator[Outlook | None]] | None = None
    # Whether two sides have exact answers, if not all do. The others get estimated `GroupOdds`.
    covers: Callable[[SideT, SideT], bool] | None = None


class Part(Protocol):
    """One part of a match between two sides that have been checked, such as a bout."""

    def odds(self) -> Odds: ...

    def sides_as_used(self) -> list[list[str]]: ...

    def report(self) -> list[Text]: ...


@dataclass(frozen=True, kw_only=True)
class PartOdds:
    """Exact odds of one part of a match, where the whole has none. Side B names an opponent."""

    method: str  # for a heading
    fields: Mapping[str, Sequence[str]]  # of side A, in place of the mode's own
    opponent: str  # side B's one field
    opponents: Sequence[str]
    figures: Mapping[str, str]  # labels for the odds' other fields; a sweep draws the first
    read: Callable[[Fields, str], Part]


@dataclass(frozen=True)
class Campaigns:
    """Series of matches that a simulation can play whole, and count as one."""

    names: Sequence[str]
    # (name, both sides, seed, what plays a match to its end) -> the winner and a summary
    play: Callable[..., tuple[int | None, MatchSummary]]
    lab: LabProfile


@dataclass(frozen=True)
class Bots(Generic[SideT, StateT, ActionT]):
    """Computer players, one for each of BOT_LEVELS. Their dice are never the match's."""

    choose: Callable[[str, StateT, Decision[ActionT], Dice], ActionT]
    level_of: Callable[[SideT | None], str]
    # Where a setup names a seat's level: the setup with the name of a user's bot in its place.
    rename: Callable[[Any, int, str], Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[SideT, SetupT, StateT, ActionT, EventT]):
    """What one mode can do. Each package in `modes` has one, as `mode.MODE`."""

    title: str
    rules: Ruleset[SetupT, StateT, ActionT, EventT]
    past_rules: tuple[AnyRuleset, ...] = ()  # so that old records still replay
    # What a setup of any version has of two sides' fields, to find their old match in Replays.
    sides_of: Callable[[Any, Sequence[Fields | None]], object] | None = None
    # Later versions, for the setups that `rules` cannot play, and the version that a setup needs.
    extended_rules: tuple[AnyRuleset, ...] = ()
    version_for: Callable[[SetupT], int] | None = None
    variants: tuple[str, ...] = ("standard",)  # the default comes first
    # The paragraphs of the rules shown on `?`. One that starts "# " is a heading.
    help: tuple[str, ...]

    # A side's fields, each with the values that `*` stands for in a sweep, if they can be listed.
    fields: Mapping[str, Sequence[str]]
    sides_taken: int = 2  # 1 where the mode itself is the opponent
    bare_field: str | None = None  # the field meant by a side with no `=` in it
    prose_fields: tuple[str, ...] = ()  # free text, in which `word:` does not start a field
    # The fields of a side in a form of the mode's own, such as pasted text; None for other sides.
    read_side: Callable[[str], Fields | None] | None = None
    parse_side: Callable[[Fields], SideT]
    # Sets one field of a side, for a sweep or the Lab. A mode may clear what the field replaces.
    set_field: Callable[[Fields, str, str], Fields] = lambda side, name, value: {
        **side,
        name: value,
    }
    # Returns this mode with one file's content added. It notes mistakes in the section.
    add_content: Callable[["Section"], "AnyMode"] | None = None
    # The mode's own content, as a commented TOML file that `add_content` reads.
    content_text: Callable[[], str] | None = None
    content: Any = None  # the mode's own catalogue of what its sides and menus can name
    has_user_content: bool = False
    content_flaws: tuple[str, ...] = ()  # see `Section.note_flaw`
    # Sides that are None, and whatever else is left open, are drawn from the seed.
    make_setup: Callable[[SideT | None, SideT | None, str, Seed], SetupT]

    # From both sides, the variant and a seat: that side's numbers as the rules use them, in lines.
    # There are none for a side that each seed draws anew.
    side_as_used: Callable[[tuple[SideT | None, SideT | None], str, int], list[str]] | None = None
    # A few words for a side whose fields are too long for a heading.
    side_heading: Callable[[SideT], str] | None = None
    # The seat and name of everyone in a match, for reports of who goes down.
    members: Callable[[SetupT], Sequence[tuple[int, str]]] = lambda _: ()
    side_names: Callable[[SetupT], tuple[str, str]]
    # One entry for each event, as the given seat sees it. Later events change no earlier entry.
    narrate: Callable[[SetupT, Sequence[EventT], int], Iterable[LogEntry]]
    round_word: str = "round"  # what the players call a round
    measure: Callable[[StateT], MatchSummary]
    # Each winner and summary that one setup gives with these seeds' numbers, sooner than whole
    # matches would. It suits a mode whose setup does not depend on the seed.
    play_batch: Callable[[SetupT, list[int]], Iterable[tuple[int | None, MatchSummary]]] | None = (
        None
    )
    # How far an unfinished match has got, such as "Bout 3 of 12". It is saved with every action.
    progress: Callable[[SetupT, StateT], str] | None = None
    # What tells matches apart in Replays: some 12 characters, such as "Level 3 vs. 5".
    describe_setup: Callable[[SetupT], str] | None = None
    # The odds that a match began with, after a None for each slice of any long work.
    setup_odds: Callable[[SetupT], Iterable[Odds | None]] | None = None
    secret_seed: bool = False  # knowing it would spoil a ranked match: see `Store.may_reveal`
    exact_odds: ExactOdds[SideT] | None = None
    part_odds: PartOdds | None = None
    campaigns: Campaigns | None = None
    lab: LabProfile = field(default_factory=LabProfile)
    bots: Bots[SideT, StateT, ActionT] | None = None
    # (state, forecasts) -> all that a player's screen shows, as values that msgspec can encode.
    # If `forecasts` is false, it leaves out all that must be solved or searched for.
    observe: Callable[[StateT, bool], dict[str, Any]] | None = None

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def rules_by_version(self) -> dict[int, AnyRuleset]:
        every = (*self.past_rules, self.rules, *self.extended_rules)
        return {rules.version: rules for rules in every}

    @property
    def changed_rules(self) -> list[AnyRuleset]:
        """The past versions under which a seed gave another match than it gives today."""
        return [rules for rules in self.past_rules if rules.start is not self.rules.start]

    def rules_for(self, setup: SetupT) -> Ruleset[SetupT, StateT, ActionT, EventT]:
        """The rules under which a new match with that setup is played."""
        return self.rules_by_version[self.version_for(setup)] if self.version_for else self.rules

    def new_match(self, setup: SetupT, seed: Seed) -> Match[SetupT, StateT, ActionT, EventT]:
        return Match(self.rules_for(setup), setup, seed)


AnyMode: TypeAlias = Mode[Any, Any, Any, Any, Any]
