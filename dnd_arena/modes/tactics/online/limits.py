"""What a server allows."""

from dataclasses import dataclass

MESSAGE_BYTES = 64_000
CONTENT_BYTES, CONTENT_FILES = 500_000, 50  # a host's content is sent to every lobby
LISTED_MATCHES = 20
# Both ends ping this often, and allow this long for the answer.
PING_SECONDS = 10


@dataclass(frozen=True)
class Limits:
    turn_seconds: float = 180  # for each order; then the player forfeits
    defence_seconds: float = 30  # then the automatic defence is played
    away_seconds: float = 120  # without a connection; then the player forfeits
    hello_seconds: float = 10  # for the handshake, and again for the first message
    messages_a_second: int = 100
    connections: int = 1000
    connections_an_address: int = 20
    waiting_rooms: int = 250
    matches: int = 400
    unread_bytes: int = 2_000_000
    keep_days: int = 0  # then a finished match is deleted; 0 keeps it for ever
    origins: frozenset[str] = frozenset()  # the web pages that may connect
