"""What `join` and `watch` share when they run without a screen."""

import sys
from typing import TYPE_CHECKING

import click

from dnd_arena.cli.output import print_record
from dnd_arena.core.errors import InputError
from dnd_arena.core.glyphs import encodable
from dnd_arena.core.narration import verdict
from dnd_arena.core.text import printable
from dnd_arena.rulesets import get_mode
from dnd_arena.storage.store import Store

if TYPE_CHECKING:
    from dnd_arena.net.client_session import ClientSession

address_argument = click.argument("address", metavar="HOST:PORT")


class Report:
    """The log or the record on standard output, and progress on standard error."""

    def __init__(self, store: Store, as_json: bool, ascii_only: bool) -> None:
        self.store = store
        self._as_json = as_json
        self._encoding = "ascii" if ascii_only else sys.stdout.encoding

    def remark(self, text: str) -> None:
        print(encodable(printable(text), self._encoding), file=sys.stderr)

    def follow(self, client_session: "ClientSession", level: str | None, waiting: str) -> None:
        from dnd_arena.net.headless import LiveLog, follow_to_end

        live_log = LiveLog(None if self._as_json else self._say, self.remark)
        follow_to_end(client_session, level, lambda client: live_log.update(client, waiting))

    def conclude(self, client_session: "ClientSession") -> None:
        client, match = client_session.client, client_session.client.record
        if match is None:
            raise (
                click.ClickException(client.trouble) if client.start else InputError(client.trouble)
            )
        if self._as_json:
            print_record(match)
        else:
            self._say(verdict(get_mode(match.rules.name), match.setup, match.outcome))
            self._say(f"Seed: {match.seed.text}")
        kept = " Its replay is under Replays in the game." if self.store.saving else ""
        self.remark(f"Verified: every roll came from the seed promised at the start.{kept}")
        for notice in self.store.take_notices():
            self.remark(f"dnd-arena: {notice}")

    def _say(self, text: str) -> None:
        print(encodable(printable(text), self._encoding), flush=True)
