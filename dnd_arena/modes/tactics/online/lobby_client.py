"""A client's view of a server's lobby. No call blocks unless it is asked to."""

from contextlib import closing, suppress
from queue import Empty

from dnd_arena.core.errors import InputError
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.online import protocol
from dnd_arena.modes.tactics.online.address import Address
from dnd_arena.modes.tactics.online.connection import Connection, Disconnected
from dnd_arena.modes.tactics.online.games import JoinOptions, offered_catalogue
from dnd_arena.modes.tactics.online.protocol import Code


class LobbyClient:
    """A connection to a lobby. Its attributes change only when `poll` is called."""

    def __init__(
        self, address: Address, room: str | None = None, previous: str | None = None
    ) -> None:
        """`previous` is the token of the match that the player has just finished."""
        self.address, self.room, self.previous = address, room, previous
        self.catalogue = STANDARD
        self.answered = False  # the server has said what it offers
        self.server_is_too_old = False
        self.lobby: protocol.Lobby | None = None  # None while there is no connection
        self.opponent_was_here = False
        self.trouble = ""
        self.host_stopped = False
        self._connection = Connection(address, protocol.EnterLobby(room, previous), None)

    @classmethod
    def probe(cls, address: Address) -> "LobbyClient":
        """Connect, learn what the server offers, and disconnect. `trouble` says why that failed."""
        with closing(cls(address)) as client:
            while not (client.answered or client.trouble):
                client.poll(timeout=0.25)
        client.check_version()
        return client

    @property
    def opponent(self) -> protocol.Whereabouts | None:
        """Where the opponent of the previous match is, if that is known."""
        return self.lobby.opponent if self.lobby else None

    def check_version(self) -> None:
        """Raise InputError if the server has turned out to be too old for this game."""
        if self.server_is_too_old:
            raise InputError(self.trouble)

    def checked(self, options: JoinOptions) -> JoinOptions:
        """Check the options against what this server offers, as `JoinOptions.checked` does."""
        try:
            return options.checked(self.catalogue)
        except InputError as error:
            if not self.trouble:
                raise
            # The name may be right, and in content that could not be fetched.
            raise InputError(f"{error}; also, {self.trouble}") from None

    def poll(self, timeout: float = 0) -> None:
        with suppress(Empty):
            self._handle(self._connection.inbox.get(timeout=timeout)[0])
            for _ in range(self._connection.inbox.qsize()):
                self._handle(self._connection.inbox.get_nowait()[0])

    def close(self) -> None:
        self._connection.close()

    def _handle(self, message: protocol.ServerMessage | Disconnected) -> None:
        match message:
            case protocol.Offer():
                try:
                    self.catalogue, self.trouble = offered_catalogue(message.content), ""
                except InputError:
                    self.trouble = f"this game cannot read the content at {self.address}"
                self.answered, self.host_stopped = True, False
            case protocol.Lobby():
                self.lobby = message
                self.opponent_was_here |= message.opponent not in (None, protocol.Whereabouts.GONE)
            case Disconnected(code=Code.MALFORMED):  # it does not know the `lobby` message
                self.server_is_too_old = True
                self.trouble = f"the server at {self.address} is too old; ask its host to upgrade"
            case Disconnected():
                self.lobby, self.trouble, self.host_stopped = None, message.cause, message.stopped
            case _ if not self.answered:
                self.trouble = f"what answers at {self.address} is not a dnd-arena server"
