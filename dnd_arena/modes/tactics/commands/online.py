"""What `join` and `watch` share when they run without a screen."""

import sys
from typing import TYPE_CHECKING

import click

from dnd_arena.cli.output import print_record
from dnd_arena.core.errors import InputError
from dnd_arena.core.glyphs import encodable
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.narration import verdict
from dnd_arena.core.text import printable
from dnd_arena.modes import get_mode
from dnd_arena.storage.store import Store

if TYPE_CHECKING:
    from dnd_arena.modes.tactics.online.client import Client
    from dnd_arena.modes.tactics.online.client_session import ClientSession
    from dnd_arena.modes.tactics.online.headless import Bot

address_argument = click.argument("address", metavar="HOST:PORT")


class Report:
    """Prints a match's log or record to standard output, and progress to standard error."""

    def __init__(self, store: Store, as_json: bool, ascii_only: bool) -> None:
        self.store, self.as_json = store, as_json
        self._encoding = "ascii" if ascii_only else sys.stdout.encoding

    def say(self, text: str) -> None:
        print(encodable(printable(text), self._encoding), flush=True)

    def remark(self, text: str) -> None:
        print(encodable(printable(text), self._encoding), file=sys.stderr)

    def follow(
        self, session: "ClientSession", bot: "Bot | None", waiting: str, with_log: bool = True
    ) -> None:
        from dnd_arena.modes.tactics.online.headless import LiveLog, follow_to_end

        live_log = LiveLog(self.say if with_log and not self.as_json else None, self.remark)
        follow_to_end(session, bot, lambda client: live_log.update(client, waiting))

    def verified(self, client: "Client") -> AnyMatch:
        """Return the verified match, or fail: with status 1 if a match had begun, and else 2."""
        if client.record is None:
            raise (click.ClickException if client.start else InputError)(client.trouble)
        return client.record

    def conclude(self, session: "ClientSession") -> None:
        match = self.verified(session.client)
        if self.as_json:
            print_record(match)
        else:
            self.say(verdict(get_mode(match.rules.name), match.setup, match.outcome))
            self.say(f"Seed: {match.seed.text}")
        self.remark_verified()

    def remark_verified(self) -> None:
        saved = " Watch it again under Replays in the game." if self.store.saving else ""
        self.remark(f"Verified: every roll came from the seed promised at the start.{saved}")
