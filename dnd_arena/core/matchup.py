"""Two sides under one mode and variant: what `fight`, `odds` and the lab are asked about."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import BotError, InputError
from dnd_arena.core.fields import Fields, known_fields
from dnd_arena.core.files import read_toml, shown_path
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.mode import AnyMode, ExactOdds, Odds, Outlook
from dnd_arena.core.shell import shell_command
from dnd_arena.core.side_text import join_fields, split_fields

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


# Text, the path of a file, or a dict of fields. None is a side left to the seed.
GivenSide: TypeAlias = str | Mapping[str, object] | BotSide | None


def read_fields(mode: AnyMode, side: str | Mapping[str, object]) -> dict[str, str]:
    """A side's fields, from a dict, from `key=value` text or from the TOML file that it names."""
    if not isinstance(side, str):
        return known_fields(side.items(), mode.fields)
    if mode.read_side and (fields := mode.read_side(side)) is not None:
        return dict(fields)
    if not _names_a_file(mode, side):
        pairs = split_fields(side, mode.bare_field, mode.fields, mode.prose_fields)
        return known_fields(pairs, mode.fields)
    path = Path(side)
    table = read_toml(path)
    if not table:
        raise InputError(f"{shown_path(path)} gives no fields; use {', '.join(mode.fields)}")
    try:
        return known_fields(table.items(), mode.fields)
    except InputError as error:
        raise InputError(f"{shown_path(path)}: {error}") from None


def _names_a_file(mode: AnyMode, side: str) -> bool:
    if side.strip().lower().endswith(".toml") and "=" not in side:
        return True
    # A word such as `hard` stays a side, even in a folder with a file of that name.
    bare_word = mode.bare_field is not None and not any(mark in side for mark in "./\\")
    return not bare_word and os.path.isfile(side)  # noqa: PTH113 (Path raises on long text)


def bot_action(mode: AnyMode, match: AnyMatch, level: str) -> Any:
    """What the computer would play for the seat to move."""
    assert mode.bots is not None and match.decision is not None
    dice = bot_dice(match.rules.dice_seed(match.live_seed), len(match.steps))
    return mode.bots.choose(level, match.state, match.decision, dice)


def bot_dice(seed: Seed, step: int) -> Dice:
    return seed.keyed("bot", step)


def _refuse_bot_by_name(fields: Fields) -> None:
    bot = fields.get(BOT_FIELD, "")
    if ".py" in bot.lower() and not isinstance(bot, UserBot):
        raise InputError(
            "only a side typed on the command line can name a bot's file; "
            "from Python, give the function itself, as in {'bot': function}"
        )


def _without_user_bot(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if not isinstance(value, UserBot)}


@dataclass(frozen=True)
class Matchup:
    """Two sides that their mode has checked. Given a seed, it starts or plays their match."""

    mode: AnyMode
    variant: str
    fields: tuple[Fields | None, Fields | None]  # None for a side left to the seed
    sides: tuple[Any, Any]
    options: tuple[str, ...] = ()  # what a command needs to get the same content

    @classmethod
    def of(
        cls,
        mode: AnyMode,
        variant: str,
        a: Fields | None,
        b: Fields | None,
        options: Iterable[str] = (),
    ) -> "Matchup":
        """Parses both sides' fields into a matchup. An error names the side that has it."""
        if b is not None and mode.sides_taken == 1:
            raise InputError(f"the {mode.name} mode has no side B")
        sides = []
        for label, fields in zip("AB", (a, b), strict=True):
            try:
                _refuse_bot_by_name(fields or {})
                sides.append(None if fields is None else mode.parse_side(_without_user_bot(fields)))
            except InputError as error:
                raise InputError(f"side {label}: {error}") from None
        return cls(mode, variant, (a, b), (sides[0], sides[1]), tuple(options))

    def start(self, seed: Seed) -> AnyMatch:
        """Returns the seed's match, before any decision is made."""
        setup = self.mode.make_setup(*self.sides, self.variant, seed)
        for seat in (0, 1):
            if (bot := self._user_bot(seat)) and self.mode.bots and self.mode.bots.rename:
                setup = self.mode.bots.rename(setup, seat, bot)
        return self.mode.new_match(setup, seed)

    def play(self, seed: Seed) -> AnyMatch:
        """The whole match, with the computer or a user's bot making any decisions."""
        return self.play_out(self.start(seed))

    def play_out(self, match: AnyMatch) -> AnyMatch:
        try:
            while (decision := match.decision) is not None:
                match.act(self._choose(match, decision.seat))
        except BotError as error:
            raise BotError(f"{error.summary} of seed {match.seed.text}", error.details) from None
        return match

    def _choose(self, match: AnyMatch, seat: int) -> Any:
        if bot := self._user_bot(seat):
            return bot.choose(self.mode, match, match.seed.child("user bot", len(match.steps)))
        assert self.mode.bots is not None
        return bot_action(self.mode, match, self.mode.bots.level_of(self.sides[seat]))

    def _user_bot(self, seat: int) -> UserBot | None:
        bot = (self.fields[seat] or {}).get(BOT_FIELD)
        return bot if isinstance(bot, UserBot) else None

    def command(self, seed: Seed) -> str:
        """A command that plays the same match again."""
        sides = [
            join_fields(fields, self.mode.fields, self.mode.prose_fields)
            for fields in self.fields
            if fields is not None
        ]
        # `replay` would take other text for a path, a code or an option.
        numeric = seed.text.isdecimal()
        words = ["replay", seed.text, *sides] if numeric else ["fight", *sides, "--seed", seed.text]
        words += ["--mode", self.mode.name]
        if len(self.mode.variants) > 1:
            words += ["--variant", self.variant]
        words += ["--rules", str(self.rules_version(seed))]
        return shell_command(["dnd-arena", *words, *self.options])

    def rules_version(self, seed: Seed) -> int:
        """The version of the rules that the seed's match is played under."""
        return self.mode.rules_for(self.mode.make_setup(*self.sides, self.variant, seed)).version

    def sides_as_used(self) -> list[list[str]]:
        """Each side's numbers as the rules use them, in lines. A side left to the seed has none."""
        describe = self.mode.side_as_used or (lambda *_: [])
        return [describe(self.sides, self.variant, seat) for seat in range(self.mode.sides_taken)]

    def odds(self) -> Odds:
        return self._exact_odds().odds(*self.sides, self.variant)

    def outlook(self) -> Outlook:
        return self._exact_odds().outlook(*self.sides, self.variant)

    def odds_in_steps(self) -> Iterator[Odds | None]:
        """Yields None after each short slice of work, so that keys can be read, then the odds."""
        in_steps = self._exact_odds().odds_in_steps
        yield from in_steps(*self.sides, self.variant) if in_steps else [self.odds()]

    def outlook_in_steps(self) -> Iterator[Outlook | None]:
        in_steps = self._exact_odds().outlook_in_steps
        yield from in_steps(*self.sides, self.variant) if in_steps else [self.outlook()]

    def _exact_odds(self) -> ExactOdds[Any]:
        if self.mode.exact_odds is None:
            name = self.mode.name
            raise InputError(f"{name} has no exact odds; try: dnd-arena simulate --mode {name}")
        if None in self.sides:
            raise InputError("exact odds need both sides")
        return self.mode.exact_odds
