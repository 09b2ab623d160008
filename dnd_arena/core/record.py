"""Records: a match as JSON, always the same bytes for the same match."""

import operator
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError, InputError, MismatchError
from dnd_arena.core.files import SIZE_LIMIT, TOO_LARGE
from dnd_arena.core.match import AnyMatch, Concede, Match, Reseed
from dnd_arena.core.progress import report_progress
from dnd_arena.core.ruleset import ActionT, AnyRuleset, EventT, SetupT
from dnd_arena.core.text import SAFE_PATTERN, printable

FORMAT = 1
ACTION_LIMIT = 100_000
RESEED_LIMIT = 1_000

OutcomeT = TypeVar("OutcomeT")
FindRules: TypeAlias = Callable[[str, int], AnyRuleset]


class _Version(Struct):
    format: int


class _Header(Struct):
    mode: str
    rules: int


class Record(Struct, Generic[SetupT, ActionT, EventT, OutcomeT], frozen=True, omit_defaults=True):
    format: int
    mode: str
    rules: int
    seed: str
    setup: SetupT
    actions: list[ActionT]
    events: list[EventT]
    outcome: OutcomeT | None  # None while the match is in progress
    code: str | None = None


AnyRecord: TypeAlias = Record[Any, Any, Any, Any]


def action_union(rules: AnyRuleset) -> Any:
    """The type that decodes any entry of a record's `actions`."""
    return reduce(operator.or_, (*rules.action_types, Concede, Reseed))


def event_union(rules: AnyRuleset) -> Any:
    """The type that decodes any entry of a record's `events`."""
    return reduce(operator.or_, (*rules.event_types, Concede))


def record_of(match: AnyMatch) -> AnyRecord:
    rules = match.rules
    return Record(
        FORMAT,
        rules.name,
        rules.version,
        match.seed.text,
        match.setup,
        match.actions,
        match.events,
        match.outcome,
        fight_code(match),
    )


def write_record(match: AnyMatch) -> bytes:
    """Returns the match's record as JSON, or refuses one too large to be read back."""
    record = record_of(match)
    if excess := _excess(record.actions):
        raise InputError(f"this match's record would have {excess}; keep its seed or code")
    data = msgspec.json.encode(record) + b"\n"
    if len(data) > SIZE_LIMIT:
        raise InputError(f"this match's record would be {TOO_LARGE}; keep its seed or code")
    return data


def read_record(text: str | bytes, find_rules: FindRules) -> AnyMatch:
    """Play a record's match anew, and raise MismatchError at the first difference."""
    record, rules = _parse_record(text, find_rules)
    if excess := _excess(record.actions):
        raise InputError(f"it has {excess}")
    match = Match(rules, record.setup, Seed.of(record.seed))
    # Each step is compared as it is played, so that a long, false record costs no time.
    compared = _compare_events(record.events, 0, match.steps[0].events)
    for index, action in enumerate(record.actions):
        try:
            match.play_back([action])
        except IllegalActionError:
            raise MismatchError(
                f"actions[{index}] is not legal at that point: {_show(action)}"
            ) from None
        compared = _compare_events(record.events, compared, match.steps[-1].events)
        report_progress(index + 1, len(record.actions), "actions checked")
    _compare_events(record.events, compared, [None])  # the record must have no more
    _compare("the outcome", record.outcome, match.outcome)
    if record.code is not None:
        _compare("the code", record.code, fight_code(match))
    return match


def write_compact_record(match: AnyMatch, setup_json: bytes | None = None) -> bytes:
    """A record without its events: the small form in which a match is saved.

    A caller that saves a match again and again can encode its setup once, and pass that.
    """
    rules, setup = match.rules, match.setup if setup_json is None else msgspec.Raw(setup_json)
    record: AnyRecord = Record(
        FORMAT, rules.name, rules.version, match.seed.text, setup, match.actions, [], None
    )
    return msgspec.json.encode(record)


def read_compact_record(text: str | bytes, find_rules: FindRules) -> AnyMatch:
    record, rules = _parse_record(text, find_rules)
    return Match(rules, record.setup, Seed.of(record.seed)).play_back(record.actions)


def read_setup(text: str | bytes, find_rules: FindRules) -> tuple[AnyRuleset, Any]:
    """A record's rules and setup, without playing its match."""
    record, rules = _parse_record(text, find_rules)
    return rules, record.setup


def _excess(actions: Sequence[object]) -> str:
    """Describes the limit that the actions exceed, or returns an empty string."""
    reseeds = sum(isinstance(action, Reseed) for action in actions)
    if reseeds > RESEED_LIMIT:
        return f"{reseeds:,} reseed actions, over the limit of {RESEED_LIMIT:,}"
    if len(actions) > ACTION_LIMIT:
        return f"{len(actions):,} actions, over the limit of {ACTION_LIMIT:,}"
    return ""


@cache
def _decoder(rules: AnyRuleset) -> msgspec.json.Decoder[AnyRecord]:
    record: Any = Record
    return msgspec.json.Decoder(
        record[rules.setup_type, action_union(rules), event_union(rules), rules.outcome_type]
    )


def _parse_record(source: str | bytes, find_rules: FindRules) -> tuple[AnyRecord, AnyRuleset]:
    text = source if isinstance(source, str) else source.decode(errors="replace")
    if not text.strip():
        raise InputError("it is empty")
    try:
        version = msgspec.json.decode(text, type=_Version).format
        if version != FORMAT:
            raise InputError(
                f"it has record format {version}, and this version of the game reads {FORMAT}"
            )
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"it is not a dnd-arena record: {printable(str(error))}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        # A cut inside a number is reported as a bad character, just past the end.
        signs = ("truncated", f"(byte {len(text.encode(errors='replace'))})")
        cause = "it is cut short" if any(sign in str(error) for sign in signs) else "it is not JSON"
        raise InputError(f"{cause}: {printable(str(error))}") from None
    rules = find_rules(header.mode, header.rules)
    try:
        return _decoder(rules).decode(text), rules
    except (msgspec.DecodeError, RecursionError) as error:
        cause = str(error).replace(f"matching regex {SAFE_PATTERN!r}", "with no control characters")
        raise InputError(f"it is damaged or edited: {printable(cause)[:300]}") from None


def _compare_events(recorded: Sequence[object], start: int, played: Sequence[object]) -> int:
    """Compare `played` with the recorded events from `start`. Returns the index after them."""
    for index, ours in enumerate(played, start):
        _compare(f"events[{index}]", recorded[index] if index < len(recorded) else None, ours)
    return start + len(played)


def _compare(what: str, recorded: object, played: object) -> None:
    if recorded != played:
        raise MismatchError(
            f"{what} differs: the record has {_show(recorded)}, the rules give {_show(played)}"
        )


def _show(value: object) -> str:
    return "nothing" if value is None else printable(msgspec.json.encode(value).decode())[:400]
