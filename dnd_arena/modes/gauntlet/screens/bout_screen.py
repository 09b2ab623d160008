"""The bout screen: three dice, the tracks that they go on, and the tricks that change them."""

import re
from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose, quoted
from dnd_arena.core.text import Role, Text, join_with_and, sentence
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet import help as rules_help
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices, placings, preview
from dnd_arena.modes.gauntlet.rules.items import Handicap
from dnd_arena.modes.gauntlet.rules.narration import changes_text
from dnd_arena.modes.gauntlet.rules.tricks import Trick, uses_of
from dnd_arena.modes.gauntlet.screens import scene
from dnd_arena.modes.gauntlet.screens.big_numbers import BigDice
from dnd_arena.modes.gauntlet.screens.placing import (
    Placing,
    outcome_text,
    perk_board,
    perks_at_work,
    sums_text,
)
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.sand_screen import SandScreen
from dnd_arena.modes.gauntlet.screens.sheets import foe_sheet, gladiator_sheet
from dnd_arena.modes.gauntlet.screens.tracks import PLACE_ROLES, TrackClick, TracksView, legend_text
from dnd_arena.modes.gauntlet.screens.tutorial import HINTS
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.screen import Next, Screen
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    BySize,
    Clickable,
    Column,
    Fixed,
    Lines,
    Log,
    Panel,
    Row,
    Widget,
)

_DICE_KEYS = {"1": 0, "2": 1, "3": 2}
_OPTION_KEYS = "abcdef"  # the keys that choose what a trick does to a die
_PLACES = ("attack", "defend", "keep")
_TAKEN_KEYS = "ciuyq"


class BoutScreen(SandScreen):
    fills_window = True
    help = (*rules_help.BOUT_SCREEN, *rules_help.ROUND, *rules_help.PATTERNS)

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._show = scene.Show()
        self._trick: Trick | None = None  # the trick that is being aimed
        self._uses: Sequence[UseTrick] = ()  # what the trick can do to the chosen die
        self._tricks: dict[str, Trick] = {}
        for trick in self._bout.fighter.tricks:
            free = (key for key in trick.name.lower() + ascii_lowercase if key in ascii_lowercase)
            self._tricks[next(k for k in free if k not in (*_TAKEN_KEYS, *self._tricks))] = trick
        self._begin_round()

    def body(self) -> Widget:
        return BySize(self._layout)

    def status(self) -> Text:
        return self.run.verdict() or self.run.latest_news()

    def commands(self) -> Sequence[Command]:
        if self._trick:
            keys = dict(zip(_OPTION_KEYS, range(len(self._uses)), strict=False)) or _DICE_KEYS
            rolls = Guard.FINAL if self._trick.does == "reroll" else Guard.HARMLESS
            return [
                Command(f"{min(keys)}-{max(keys)}", "choose", self._aim, values=keys, guard=rolls),
                Command("Esc", "no trick", self._stop_aiming, also="backspace u"),
                *self._trick_commands(),
            ]
        high, middle, _ = sorted(self._bout.dice, reverse=True)
        put = partial(Command, only="keys", guard=Guard.HARMLESS)
        return [
            put("1-3", "place", self._placing.put, values=_DICE_KEYS),
            Command("Enter", "play", self._play_placing, only="keys", guard=Guard.FINAL),
            Command(f"{high} {middle}", f"attack with {high}, defend with {middle}", only="lines"),
            Command(f"try {high} {middle}", "add it up first", only="lines"),
            *self._trick_commands(),
            Command("u", "undo", self._undo, "backspace", ["undo"], guard=Guard.HARMLESS),
            *super().commands(),
        ]

    def delay(self) -> float | None:
        return self._show.delay() or super().delay()

    def on_tick(self) -> Next:
        if not self._show.delay():
            return super().on_tick()
        self._show.advance()
        return None

    def on_point(self, target: object, right: bool) -> Next:
        assert isinstance(target, TrackClick)
        if self._uses:
            use = next((use for use in self._uses if use.new[0] == target.face), None)
            return self._use(use) if use else None
        dice = [die for die, face in enumerate(self._bout.dice) if face == target.face]
        if not dice:
            raise InputError(f"no die shows {target.face}")
        if self._trick:
            return self._aim(dice[0])
        self._placing.put(min(dice, key=self._placing.dice[:2].__contains__), target.place)
        return None

    def on_other_line(self, text: str) -> Next:
        """Reads a typed placing, such as `16 13`, or a typed trick, such as `nudge 9 11`."""
        bout, faces = self._bout, tuple(map(int, re.findall(r"\d{1,3}", text)))
        word = re.sub(r"\d.*", "", text).strip().lower()
        if not faces:
            return super().on_other_line(text)
        if word not in ("", "try", "attack"):
            named = {trick.name: trick for trick in self._tricks.values()}
            trick = self._tricks.get(word) or choose("trick", word, named)
            uses = {self._typed(use): use for use in self._paid_uses(trick)}
            spelt = {use.old + use.new: use for use in uses.values()}
            if (use := uses.get(faces) or spelt.get(faces)) is None:
                ways = ", ".join(" ".join(map(str, way)) for way in uses)
                raise InputError(f"{trick.name} takes one of: {ways}")
            return self._use(use)
        for place in placings(bout.dice):
            if len(faces) > 1 and (place.attack, place.defence, place.keep)[: len(faces)] == faces:
                sums = outcome_text(bout, place), ". ", sums_text(bout, place), "."
                return self.saying(sums) if word == "try" else self._choose(place)
        dice = join_with_and(list(map(str, bout.dice)))
        raise InputError(
            f"{quoted(text)} is no placing of {dice}; give the attack, then the defence"
        )

    @property
    def _bout(self) -> Bout:
        assert isinstance(self.state.bout, Bout)
        return self.state.bout

    def _begin_round(self) -> None:
        self.refresh()
        self._placing = Placing()
        self._hint = self.run.first_hints.show(HINTS, self._bout) if self.run.session else ""

    def _trick_commands(self) -> list[Command]:
        """Returns the tricks' commands. Only plain mode lists them; the trick row shows keys."""
        commands = []
        for key, trick in self._tricks.items():
            aim = partial(self._start_aiming, trick)
            commands.append(Command(key, "", aim, guard=Guard.HARMLESS, only="keys"))
            if uses := uses_of(trick, self._bout.dice):
                example = " ".join(map(str, (trick.name.lower(), *self._typed(uses[0]))))
                label = f"{trick.words} ({self._bout.price_of(trick.name)} stamina)"
                commands.append(Command(example, label, only="lines"))
        return commands

    def _typed(self, use: UseTrick) -> tuple[int, ...]:
        """Returns the faces to type for a use in plain mode: its dice, and a nudge's new face."""
        nudges = any(t.name == use.trick and t.does == "nudge" for t in self._tricks.values())
        return use.old + use.new * nudges

    def _paid_uses(self, trick: Trick) -> Sequence[UseTrick]:
        bout = self._bout
        if (price := bout.price_of(trick.name)) > bout.stamina:
            raise InputError(f"{trick.name} costs {price} stamina, and you have {bout.stamina}")
        if not (uses := uses_of(trick, bout.dice)):
            raise InputError(f"{trick.name} can do nothing with these dice")
        return uses

    def _start_aiming(self, trick: Trick) -> None:
        self._paid_uses(trick)
        self._trick, self._uses = None if trick is self._trick else trick, ()

    def _stop_aiming(self) -> None:
        self._trick, self._uses = None, ()

    def _aim(self, choice: int) -> Next:
        """Picks the die for a trick, and then what to do to it if there are several options."""
        assert self._trick is not None
        if self._uses:
            return self._use(self._uses[choice])
        face = self._bout.dice[choice]
        uses = (use for use in self._paid_uses(self._trick) if use.old[0] == face)
        self._uses = sorted(uses, key=lambda use: use.new)
        if not self._uses:
            raise InputError(f"{self._trick.name} can do nothing to the {face}")
        return self._use(self._uses[0]) if len(self._uses) == 1 else None

    def _use(self, use: UseTrick) -> Screen:
        if len(set(self._bout.dice)) < 3:  # either of two equal dice may be the one that changes
            self._placing = Placing()
        self.run.act(use)
        self._stop_aiming()
        self.refresh()
        return self.run.screen() if self.app.plain else self

    def _undo(self) -> Next:
        if self._placing.dice != Placing().dice:
            self._placing = Placing()
            return None
        self.run.undo()
        self.refresh()
        return self.run.screen() if self.app.plain else None

    def _play_placing(self) -> Screen:
        if (place := self._placing.action(self._bout)) is None:
            raise InputError(
                "first choose the die that attacks and the die that defends: 1, 2 or 3"
            )
        return self._choose(place)

    def _choose(self, place: Place) -> Screen:
        """Plays the placing, asking first if it is certain death and there is a way out."""
        bout = self._bout
        if preview(bout, place).hp:
            return self._play(place)
        if any(preview(bout, other).hp for other in placings(bout.dice)):
            way_out = "Another placing is not."
        elif any(isinstance(choice, UseTrick) for choice in choices(bout)):
            way_out = "You still have stamina for a trick."
        elif self.may_yield:
            way_out = "So is every other. To yield instead, answer no, and then ask to yield."
        else:
            return self._play(place)
        question = f"That placing is certain death. {way_out} Play it anyway?"
        return Confirm(self.app, self.title, question, lambda: self._play(place), lambda: self)

    def _play(self, place: Place) -> Screen:
        run, result = self.run, preview(self._bout, place).result
        names = [
            (Role.WARNING if isinstance(perk, Handicap) else Role.MAGIC)(f"{perk.name}!")
            for perk in perks_at_work(self.state.gladiator.perks, self._bout, place)[-4:]
        ]
        run.first_hints.mark_seen()
        run.act(place)
        # Plain mode prints a new screen whole, and every line of a round is news.
        if run.state.phase != "bout" or self.app.plain:
            return run.screen()
        self._show = scene.Show(result, joined(names) if names else "", self.app.instant)
        self._begin_round()
        return self

    def _layout(self, width: int, height: int) -> Widget:
        bout, run, state = self._bout, self.run, self.state
        place, perks = self._placing.action(bout), state.gladiator.perks
        targets = [use.new[0] for use in self._uses]
        board = TracksView(bout, self._placing.faces(bout), targets)
        health = scene.health_row(state.setup.name, bout, width)
        intent, coming = scene.intent_lines(bout), scene.next_intents(bout)
        hint = Lines(Role.TITLE(self._hint), align="^") if self._hint else None
        log = Log(run.log, run.log_scroll)
        if self.app.plain:
            dice = f"Your dice: {join_with_and(list(map(str, bout.dice)))}."
            lit = perk_board(perks, bout, None)
            return Column(log, health, intent, coming, board, lit, Lines(dice), hint)
        inset = max(width - 110, 0) // 2
        ends = (
            Row(Column(), self._big_dice(), widths=(inset, None)),
            Row(Column(), coming, Column(), widths=(None, 22, inset)),
        )
        floor = self._show.sand(state, run.last_exchange, scene.sand_rows(height), ends, 27 + inset)
        steps = Fixed(2, self._prompt(place))
        if height < 34:
            tricks = self._trick_row(width)
            return Column(
                floor, health, intent, board, steps, tricks, perk_board(perks, bout, place), hint
            )
        sheets = Row(
            Panel(gladiator_sheet(state.gladiator), title=state.setup.name),
            Panel(Column(foe_sheet(bout.foe, state.gladiator, bout), "", log), title=bout.foe.name),
        )
        lit = Fixed(3, perk_board(perks, bout, place), hint)
        top = floor, "", health, intent, board, "", steps, self._trick_row(width), ""
        return Column(*top, lit, sheets)

    def _big_dice(self) -> Widget:
        words: list[Text] = [Role.MUTED("kept" * (self._bout.round > 1)), "", ""]
        if self._placing.dice != Placing().dice or self.run.tricks_used:
            words[0] = ""
        for word, role, die in zip(_PLACES, PLACE_ROLES, self._placing.dice, strict=True):
            if die is not None:
                words[die] = role(word)
        return BigDice(self._bout.dice, words, self.app.draws_ascii, numbered=not self._uses)

    def _prompt(self, place: Place | None) -> Widget:
        """Returns the rows that say what to do next, or what the placing adds up to."""
        if self._trick and self._uses:
            options = [
                Clickable(
                    Key(key),
                    Lines((Role.KEY(f"{key}. "), changes_text(use.old, use.new)), align="^"),
                )
                for key, use in zip(_OPTION_KEYS, self._uses, strict=False)
            ]
            return Column(Lines(Role.MAGIC(f"{self._trick.name}: how?"), align="^"), Row(*options))
        if self._trick:
            asked = Role.MAGIC(f"{self._trick.name}: which die?"), self._keys()
            return Lines(asked, Role.MUTED(sentence(self._trick.words)), align="^")
        if place:
            total = outcome_text(self._bout, place), Role.KEY("   Enter"), " plays it"
            return Clickable(Key("enter"), Lines(total, sums_text(self._bout, place), align="^"))
        next_place = self._placing.dice.index(None)
        verb = PLACE_ROLES[next_place](("attacks", "defends", "is kept")[next_place])
        return Lines(("Which die ", verb, "?", self._keys()), legend_text(self._bout), align="^")

    def _keys(self) -> Text:
        return [
            (Role.KEY(f"   {key}"), Role.MUTED(": the "), Role.STRONG(self._bout.dice[die]))
            for key, die in _DICE_KEYS.items()
            if self._trick or die not in self._placing.dice
        ]

    def _trick_row(self, width: int) -> Widget:
        bout, buttons = self._bout, []
        for key, trick in self._tricks.items():
            price = bout.price_of(trick.name)
            paid = price <= bout.stamina
            name = Role.SELECTED if trick is self._trick else Role.PLAIN if paid else Role.MUTED
            label = (Role.KEY if paid else Role.MUTED)(f"{key} "), name(trick.name), " "
            brief = Role.MUTED(f" {trick.brief}" if trick.brief else "")
            marks = (Role.MAGIC if paid else Role.MUTED)("•" * price)
            buttons.append(Clickable(Key(key), Lines((label, marks, brief), align="^")))
        margin = max(width - 26 * len(buttons), 0) // 2
        return Row("", *buttons, "", widths=(margin, *[None] * len(buttons), margin))
