"""The messages. Each is one JSON object in one text frame, told apart by its `type`."""

from enum import StrEnum
from functools import cache
from hashlib import sha256
from typing import Annotated, Any, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import Square
from dnd_arena.core.match import Concede
from dnd_arena.core.ruleset import Outcome, Seat, Tagged, Value
from dnd_arena.core.text import Name, single_line
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.online.limits import CONTENT_FILES
from dnd_arena.modes.tactics.rules.actions import Action
from dnd_arena.modes.tactics.rules.events import Event
from dnd_arena.modes.tactics.rules.setup import Setup

PROTOCOL = 1
# The standard rules have no objectives. Every client can play them.
STANDARD_RULES, NEWEST_RULES = MODE.rules.version, max(MODE.rules_by_version)

Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22,128}\Z")]
MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Seconds = Annotated[float, Meta(ge=0, le=1_000_000)]
Wins = Annotated[int, Meta(ge=0, le=1_000_000)]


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
    rules: int = STANDARD_RULES
    newest_rules: int = STANDARD_RULES  # the client gets no match under later rules
    options: bool = True  # whether to send each turn's costs and forecasts


class Join(Hello, frozen=True, tag="join"):
    # The client makes the token, so that a join sent twice still takes one seat.
    token: Token
    name: str
    team: tuple[str, ...] | None = None
    room: str | None = None
    map: str | None = None
    variant: str | None = None
    previous: Token | None = None  # of the match that the player has just finished
    rematch: bool = False  # meet nobody but that match's opponent


class Resume(Hello, frozen=True, tag="resume"):
    token: Token


class Watch(Hello, frozen=True, tag="watch"):
    room: str | None = None
    match: MatchId | None = None


class EnterLobby(Hello, frozen=True, tag="lobby"):
    room: str | None = None
    previous: Token | None = None


class Act(Tagged, frozen=True, tag="act"):
    step: int
    action: Action


class Resign(Tagged, frozen=True, tag="resign"):
    pass


class Waiting(Tagged, frozen=True, tag="waiting"):
    pass


class Offer(Tagged, frozen=True, tag="offer"):
    """What a `join` may ask of this server."""

    newest_rules: int
    characters: tuple[Name, ...]
    maps: tuple[Name, ...]
    variants: tuple[Name, ...]
    # The `[tactics]` table of each of the host's content files.
    content: Annotated[tuple[dict[str, Any], ...], Meta(max_length=CONTENT_FILES)]


class ListedPlayer(Value, frozen=True):
    name: Name
    map: Name | None
    variant: Name | None


class ListedMatch(Value, frozen=True):
    match: MatchId
    players: tuple[Name, Name]
    map: Name
    variant: Name


class Whereabouts(StrEnum):
    """Where the opponent of a player's previous match is."""

    WAITING = "waiting"  # for a match, so a `join` now starts the rematch
    HERE = "here"  # in the lobby
    GONE = "gone"


class Lobby(Tagged, frozen=True, tag="lobby"):
    waiting: tuple[ListedPlayer, ...]
    matches: tuple[ListedMatch, ...]
    opponent: Whereabouts | None


class Notice(Tagged, frozen=True, tag="notice"):
    message: str


class Start(Tagged, frozen=True, tag="start"):
    match: MatchId
    seat: Seat | None  # None for a spectator
    seed_hash: str
    setup: Setup
    rules: int = STANDARD_RULES
    wins: tuple[Wins, Wins] = (0, 0)  # each seat's score before this match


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
    options: tuple[dict[str, Any], ...] | None = None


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


Greeting: TypeAlias = Join | Resume | Watch | EnterLobby
Request: TypeAlias = Act | Resign
ServerMessage: TypeAlias = (
    Offer | Lobby | Waiting | Notice | Start | Played | Turn | Presence | End | Stopping | Error
)


_SERVER_TYPES = {kind.__struct_config__.tag for kind in get_args(ServerMessage)}


def fingerprint(secret: str) -> str:
    """Return the SHA-256 of a seed or a token, in hexadecimal."""
    return sha256(secret.encode()).hexdigest()


def write(message: Tagged) -> str:
    """Encode a message as JSON."""
    return msgspec.json.encode(message).decode()


def read_greeting(data: str | bytes) -> Greeting:
    """Decode a client's first message. Raise RefusedError for a bad one or a wrong version."""
    # The versions come first: under another one, the rest may have any shape.
    _check_version("protocol", _field(data, "protocol", int), PROTOCOL, PROTOCOL)
    _check_version("rules", _field(data, "rules", int), STANDARD_RULES, NEWEST_RULES)
    greeting: Greeting = _read(data, Greeting)
    return msgspec.structs.replace(
        greeting, newest_rules=max(greeting.rules, greeting.newest_rules)
    )


def read_request(data: str | bytes) -> Request:
    request: Request = _read(data, Request)
    return request


def read_server_message(data: str | bytes) -> ServerMessage | None:
    """Decode a server's message. Return None for a type that a later server has added."""
    if _field(data, "type", str) not in _SERVER_TYPES:
        return None
    message: ServerMessage = _read(data, ServerMessage)
    if isinstance(message, Start) and message.rules != STANDARD_RULES:
        if (rules := MODE.rules_by_version.get(message.rules)) is None:
            raise RefusedError(Code.VERSION, "a match under rules that this game does not have")
        return msgspec.structs.replace(message, setup=_field(data, "setup", rules.setup_type))
    return message


def _field(data: str | bytes, name: str, kind: type) -> Any:
    """Decode one field of a message, and ignore the rest."""
    return getattr(_read(data, _struct_with(name, kind)), name)


@cache
def _struct_with(name: str, kind: type) -> type[Struct]:
    return msgspec.defstruct("Message", [(name, kind)])


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _read(data: str | bytes, kind: Any) -> Any:
    try:
        return _decoder(kind).decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        cause = single_line(str(error)[:200])
        raise RefusedError(Code.MALFORMED, f"a malformed message: {cause}") from None


def _check_version(what: str, theirs: int, oldest: int, newest: int) -> None:
    if not oldest <= theirs <= newest:
        older = "your game" if theirs < oldest else "the server"
        raise RefusedError(
            Code.VERSION,
            f"the server has {what} version {newest} and you have {theirs}; update {older}",
        )
