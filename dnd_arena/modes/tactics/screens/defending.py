"""The defender's choice, with the chance of each answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.tactics import ABOUT_DEFENCES
from dnd_arena.modes.tactics.rules.actions import Action, Decline, Defence, Defend
from dnd_arena.modes.tactics.rules.forecast import impact
from dnd_arena.modes.tactics.rules.narration import chance_text, unit_names
from dnd_arena.modes.tactics.rules.ruleset import defences
from dnd_arena.modes.tactics.rules.strikes import defence_refusal
from dnd_arena.modes.tactics.screens.labels import percent, player_name
from dnd_arena.modes.tactics.screens.layout import BattleLayout, Box
from dnd_arena.modes.tactics.screens.order_panels import KeyList, damage_text
from dnd_arena.modes.tactics.screens.view import TacticsView
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.match.session_screen import SessionScreen
from dnd_arena.ui.menus import LETTERS, Entry
from dnd_arena.ui.screen import Next
from dnd_arena.ui.widgets import Choice, Column, Log, Menu, Paragraphs, Row, Scroll

_ALWAYS = "o"


def defence_entry(app: App, key: str, then: Callable[[], Next] = lambda: None) -> Entry:
    """Return the menu entry that turns automatic defences on and off."""
    automatic = app.settings.automatic_defence

    def switch() -> Next:
        app.change_settings(automatic_defence=not automatic)
        return then()

    label = ("Defences: ", Role.STRONG("automatic" if automatic else "ask each time"))
    return Entry(key, label, switch, about=ABOUT_DEFENCES)


class _Answer(NamedTuple):
    label: str
    action: Action | None
    note: Text


class DefencePrompt:
    """Asks for a defence, best first, on keys that an attacker who types ahead does not use."""

    def __init__(self, battle: SessionScreen, view: TacticsView) -> None:
        self._battle, self._view, self._state = battle, view, view.timeline.state
        assert self._state.incoming is not None
        self._strike = self._state.incoming.strike
        self._target = self._state.incoming.target
        self._defender = self._state.units[self._target]
        self._announcement = Scroll()
        chances = defences(self._state)
        usable = [
            _Answer(defence, Defend(defence), Role.STRONG(chance_text(chances[defence])))
            for defence in sorted(chances, key=lambda defence: -chances[defence])
        ]
        barred = [
            _Answer(defence, None, Role.MUTED(self._refusal(defence)))
            for defence in Defence
            if defence not in chances
        ]
        self._answers = dict(zip(LETTERS, [*usable, *barred], strict=False))
        self._answers["n"] = _Answer("Decline", Decline(), "keep the pip")
        note = "always the best" + (", for both" if view.seat is None else "")
        self._answers[_ALWAYS] = _Answer("Automatic", usable[0].action, note)
        self._list = KeyList(self._answers, self._answer)
        view.team_view.close()
        view.shows_recap = False
        view.put_cursor(self._defender.square)

    def commands(self, undo: Command) -> Sequence[Command]:
        return [
            # An attacker's second Enter, or one meant to skip, must not answer for the defender.
            *self._list.commands(enter_guard=Guard.RISKY),
            Command("Esc", "leave", self._battle.battle_menu),
        ]

    def typed_commands(self) -> Sequence[Command]:
        return [Command("a", "the best defence"), Command("n", "decline")]

    def read(self, text: str) -> None:
        """Give the answer whose key or name was typed in plain mode."""
        keys = {str(answer.label): key for key, answer in self._answers.items()}
        if fold_name(text) in self._answers:
            self._answer(fold_name(text))
        elif text.strip():
            self._answer(keys[choose_name("answer", text, keys)])

    def prompt(self) -> Text:
        return f"how does {self._defender.character.name} answer the attack?"

    def layout(self) -> BattleLayout:
        defender, blow = self._defender, impact(self._strike, self._defender)
        names = unit_names(self._view.timeline.setup)
        choices = [
            Choice(key, label, [note], dim=action is None)
            for key, (label, action, note) in self._answers.items()
        ]
        about = Paragraphs(
            (names[self._state.active], f" is on target with {self._strike.name}."),
            ("Unless stopped, it deals ", Role.DAMAGE_TAKEN(damage_text(blow)), "."),
            Role.CRITICAL(f"Puts out: {percent(blow.fells)}") if blow.fells else "",
            f"A defence costs 1 pip of {defender.pips}.",
        )
        content = Row(about, Menu(choices, self._list.cursor), widths=(27, None), gap=1)
        player = player_name(self._view.timeline.setup, defender.seat)
        title = (player, Role.TITLE(" must choose a defence for "), names[self._target])
        layout = self._view.layout(self._view.marks())
        layout.console = Box(title, content)
        # As a log, the title is printed even when this question is just like the last one.
        layout.plain = Column(layout.log, Log([(title, ":")], self._announcement), content)
        return layout

    def _answer(self, key: str) -> None:
        label, action, _ = self._answers[key]
        if action is None:
            raise InputError(f"{label}: {self._refusal(Defence(label))}")
        if key == _ALWAYS:
            self._view.app.change_settings(automatic_defence=True)
        self._battle.play(action)

    def _refusal(self, defence: Defence) -> str:
        return defence_refusal(self._defender, defence, self._strike) or ""
