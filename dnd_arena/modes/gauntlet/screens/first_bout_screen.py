"""The bout screen for a run saved under the first rules: two dice, and a table of choices."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text, range_text
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.describe import move_text
from dnd_arena.modes.gauntlet.rules.first.bout import FirstBout, choices, preview
from dnd_arena.modes.gauntlet.screens import scene
from dnd_arena.modes.gauntlet.screens.sand_screen import SandScreen
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Clickable, Column, GridOrPlain, Lines, Log, Row, Widget

_KEYS = ("12345678", "abcdefgh")  # the keys with the higher die attacking, and with the lower


class FirstBoutScreen(SandScreen):
    help = (
        "# The first rules",
        "This run began under the Gauntlet's first rules, and keeps them to its end. You roll two "
        "dice, and choose a move and the die that attacks. The other die defends.",
        "Each choice shows the damage that you deal, the damage that you take if the foe lives, "
        "and the stamina that you have left. Breathe regains stamina, in place of an attack.",
    )

    def body(self) -> Widget:
        bout, run, plays = self._bout, self.run, self._plays_by_key()
        headings = [Role.TITLE(f"Attack {a}, defend {b}") for a, b in (bout.dice, bout.dice[::-1])]
        rows: list[Widget] = [GridOrPlain(Row("", *headings, widths=(16,)))]
        for move, *keys in zip(bout.fighter.moves, *_KEYS, strict=False):
            cells = [self._play_button(key, plays[key]) if key in plays else "" for key in keys]
            name = (Role.STRONG(f" {move.name} "), Role.MAGIC("•" * move.cost))
            rows.append(
                Row(GridOrPlain(name, f"{move.name}: {move_text(move)}."), *cells, widths=(16,))
            )
        floor = scene.sand(self.state, run.last_exchange, ends=(None, scene.next_intents(bout)))
        health = scene.health_row(self.state.setup.name, bout, 80)
        picture = GridOrPlain(floor, Column(Log(run.log, run.log_scroll), scene.next_intents(bout)))
        return Column(picture, health, scene.intent_lines(bout), *rows)

    def status(self) -> Text:
        return self.run.verdict() or self.run.latest_news()

    def commands(self) -> Sequence[Command]:
        plays, count = self._plays_by_key(), len(self._bout.fighter.moves)
        keys = f"1-{count} a-{_KEYS[1][count - 1]}"
        named = [
            Command(
                f"{play.move} {play.attack}",
                "",
                partial(self._choose, play),
                words=[f"{play.move} {play.attack}"],
                only="lines",
            )
            for play in plays.values()
        ]
        choose = Command(keys, "choose", self._choose, values=plays, guard=Guard.FINAL)
        return [choose, *super().commands(), *named]

    @property
    def _bout(self) -> FirstBout:
        assert isinstance(self.state.bout, FirstBout)
        return self.state.bout

    def _plays_by_key(self) -> dict[str, Play]:
        bout, legal = self._bout, choices(self._bout)
        return {
            key: play
            for keys, dice in zip(_KEYS, (bout.dice, bout.dice[::-1]), strict=True)
            for key, move in zip(keys, bout.fighter.moves, strict=False)
            if (play := Play(move.name, *dice)) in legal
        }

    def _play_button(self, key: str, play: Play) -> Widget:
        ahead = preview(self._bout, play)
        dealt = Role.DAMAGE_DEALT(range_text((ahead.damage.least, ahead.damage.most)))
        taken = (Role.DAMAGE_TAKEN if ahead.hp else Role.BAD)(ahead.result.taken)
        text = (
            Role.KEY(f"{key}."),
            " deal ",
            dealt,
            ", take ",
            taken,
            Role.MAGIC(f", {ahead.stamina}•"),
        )
        return Clickable(Key(key), Lines(text))

    def _choose(self, play: Play) -> Screen:
        ahead, play_it = preview(self._bout, play), partial(self.run.act_and_show, play)
        if ahead.hp or ahead.damage.most >= self._bout.foe_hp:
            return play_it()
        question = f"{play.move} is certain death. Play it anyway?"
        return Confirm(self.app, self.title, question, play_it, lambda: self)
