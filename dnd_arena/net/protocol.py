"""The messages. Each is one JSON object in one text frame, told apart by its `type`."""

from enum import StrEnum
from hashlib import sha256
from typing import Annotated, Any, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import Square
from dnd_arena.core.match import Concede
from dnd_arena.core.ruleset import Outcome, Seat, Tagged, Value
from dnd_arena.core.text import single_line
from dnd_arena.rulesets.tactics.actions import Action
from dnd_arena.rulesets.tactics.events import Event
from dnd_arena.rulesets.tactics.rules import RULES
from dnd_arena.rulesets.tactics.setup import Setup

PROTOCOL = 1

Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22,128}\Z")]
MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Seconds = Annotated[float, Meta(ge=0, le=1_000_000)]


class Code(StrEnum):
    """Why a server refuses."""

    VERSION = "version"
    MALFORMED = "malformed"
    BAD_JOIN = "bad_join"
    UNKNOWN_TOKEN = "unknown_token"
    UNKNOWN_MATCH = "unknown_match"
    REPLACED = "replaced"
    FULL = "full"
    TOO_FAST = "too_fast"
    TIMEOUT = "timeout"
    STORAGE = "storage"
    NOT_PLAYING = "not_playing"
    WRONG_STEP = "wrong_step"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL = "illegal"


# The connection stays open after these, and closes after any other.
HARMLESS_CODES = frozenset({Code.NOT_PLAYING, Code.WRONG_STEP, Code.NOT_YOUR_TURN, Code.ILLEGAL})
# Connecting again later may work after these.
TEMPORARY_CODES = frozenset({Code.FULL, Code.TOO_FAST, Code.TIMEOUT, Code.STORAGE})


class RefusedError(InputError):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


def full_error(limit: int, things: str) -> RefusedError:
    return RefusedError(Code.FULL, f"the server is at its limit of {limit:,} {things}; try later")


class Hello(Tagged, frozen=True, kw_only=True):
    """The base of a connection's first message."""

    protocol: int = PROTOCOL
    rules: int = RULES.version


class Join(Hello, frozen=True, tag="join"):
    # The client makes the token, so that a join sent twice still takes one seat.
    token: Token
    name: str
    team: tuple[str, ...] | None = None
    room: str | None = None
    map: str | None = None


class Resume(Hello, frozen=True, tag="resume"):
    token: Token


class Watch(Hello, frozen=True, tag="watch"):
    room: str | None = None
    match: MatchId | None = None


class Act(Tagged, frozen=True, tag="act"):
    step: int
    action: Action


class Resign(Tagged, frozen=True, tag="resign"):
    pass


class Waiting(Tagged, frozen=True, tag="waiting"):
    pass


class Start(Tagged, frozen=True, tag="start"):
    match: MatchId
    seat: Seat | None  # None for a spectator
    seed_hash: str
    setup: Setup


class Played(Tagged, frozen=True, tag="step"):
    """One step. With its rolls, a client can work out the next state without the seed."""

    step: int
    seat: Seat | None
    action: Action | Concede | None
    rolls: tuple[int, ...]
    events: tuple[Event | Concede, ...]


class UnitView(Value, frozen=True):
    """A summary of a character, for a bot that does not run the rules."""

    seat: Seat
    square: Square
    pips: int
    mental: int
    physical: int
    social: int
    out: bool


class Turn(Tagged, frozen=True, tag="turn"):
    step: int
    seat: Seat
    seconds: Seconds
    unit: int
    units: tuple[UnitView, ...]
    actions: tuple[Action, ...]


class Presence(Tagged, frozen=True, tag="presence"):
    # For each seat: None if it is connected, or else the time that it has to come back.
    away: tuple[Seconds | None, Seconds | None]


class End(Tagged, frozen=True, tag="end"):
    outcome: Outcome
    seed: str


class Stopping(Tagged, frozen=True, tag="stopping"):
    """The server is being stopped on purpose."""


class Error(Tagged, frozen=True, tag="error"):
    code: str
    message: str


Greeting: TypeAlias = Join | Resume | Watch
Request: TypeAlias = Act | Resign
ServerMessage: TypeAlias = Waiting | Start | Played | Turn | Presence | End | Stopping | Error


class _Protocol(Struct):
    protocol: int


class _Rules(Struct):
    rules: int


class _Kind(Struct):
    type: str


_SERVER_TYPES = {kind.__struct_config__.tag for kind in get_args(ServerMessage)}
_DECODERS: dict[Any, msgspec.json.Decoder[Any]] = {
    kind: msgspec.json.Decoder(kind)
    for kind in (_Protocol, _Rules, _Kind, Greeting, Request, ServerMessage)
}


def fingerprint(secret: str) -> str:
    """The SHA-256 of a seed or a token."""
    return sha256(secret.encode()).hexdigest()


def write(message: Tagged) -> str:
    return msgspec.json.encode(message).decode()


def read_greeting(data: str | bytes) -> Greeting:
    # The versions come first: under another one, the rest may have any shape.
    _check_version("protocol", _read(data, _Protocol).protocol, PROTOCOL)
    _check_version("rules", _read(data, _Rules).rules, RULES.version)
    greeting: Greeting = _read(data, Greeting)
    return greeting


def read_request(data: str | bytes) -> Request:
    request: Request = _read(data, Request)
    return request


def read_server_message(data: str | bytes) -> ServerMessage | None:
    """None for a type of message that a later server has added."""
    message: ServerMessage | None = (
        _read(data, ServerMessage) if _read(data, _Kind).type in _SERVER_TYPES else None
    )
    return message


def _read(data: str | bytes, kind: Any) -> Any:
    try:
        return _DECODERS[kind].decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        cause = single_line(str(error)[:200])
        raise RefusedError(Code.MALFORMED, f"a malformed message: {cause}") from None


def _check_version(what: str, theirs: int, ours: int) -> None:
    if theirs != ours:
        older = "your game" if theirs < ours else "the server"
        raise RefusedError(
            Code.VERSION,
            f"the server has {what} version {ours} and you have {theirs}; update {older}",
        )
