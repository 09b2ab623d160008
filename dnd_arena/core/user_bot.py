"""A user's own player, as it stands among a side's fields."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import AnyMode

BOT_FIELD = "bot"


class UserBot(str):
    """The value of a side's `bot` field when the user's own code plays it. As text, it is its name.

    Only the command line and the API's caller make one. Whatever comes from a file, a record or a
    peer is plain text, so it can never run code.
    """

    def choose(self, mode: AnyMode, match: AnyMatch, dice_seed: Seed) -> Any:
        """A legal action, or BotError. The bot sees the match with dice from `dice_seed`."""
        raise NotImplementedError


class BotSide(NamedTuple):
    """A side that a user's bot plays, and whatever else was given for it."""

    bot: UserBot
    rest: str | Mapping[str, object]
