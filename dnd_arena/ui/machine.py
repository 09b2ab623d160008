"""The state machine: it passes inputs and time to the current screen, and follows its answers."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, sentence
from dnd_arena.storage.database import StaleError
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Help, Notice
from dnd_arena.ui.frame import draw_frame, fits
from dnd_arena.ui.key_guard import KeyGuard
from dnd_arena.ui.screen import Exit, Next, Screen, ScreenFactory
from dnd_arena.ui.terminal.canvas import Grid
from dnd_arena.ui.terminal.inputs import Click, Drag, Input, Key, Pasted, Typed, Wheel

_POLL_INTERVAL = 0.05
_FROM_FULL_WIDTH = {0xFF00 + offset: 0x20 + offset for offset in range(1, 95)}
_IGNORED = "That key came too fast: it may be doubled, held or pasted. Press it again."
_COPIED = "Sent to the clipboard. If it does not paste, hold Shift and drag over this:"
_OTHER_LAYOUT = "{} is not a key here. Switch the keyboard to Latin letters, or use the arrows."
_STALE = "Another game on this save file got there first, so that was not done here."


class _WaitingKey(NamedTuple):
    """A key that acts at `due`, unless repeats show by then that it is being held down."""

    key: Key
    screen: Screen
    due: float


class StateMachine:
    def __init__(
        self,
        app: App,
        first: Screen,
        home: ScreenFactory,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.app = app
        self.screen = first
        self._copied = ""
        self._notices: list[str] = []
        self._home = home
        self._clock = clock
        self._guard = KeyGuard()
        self._waiting: _WaitingKey | None = None
        self._grid: Grid | None = None
        self._ticked_at = self._polled_at = clock()
        self._guard.screen_changed(clock())
        if not app.plain:
            app.store.commit_in_background()
        self._run(lambda: None)

    @property
    def done(self) -> bool:
        return isinstance(self.screen, Exit)

    def draw(self, width: int, height: int) -> Grid:
        """Build the frame while the last action is being saved, and return it once that is done."""
        self._grid = draw_frame(self.screen, width, height)
        if self._finish_writing():
            self._grid = draw_frame(self.screen, width, height)
        self._guard.drawn(self._clock())
        return self._grid

    def feed(self, received: Input) -> None:
        """Gives one input to the current screen, which may lead to another screen."""
        if self.done or self._hidden():
            return
        self._finish_writing()
        if self._waiting and self._waiting.key == received and self._until_key():
            self._waiting = None
        self._release_key()
        if isinstance(received, Click):
            self._feed_click(received)
        elif isinstance(received, Key):
            self._feed_key(received)
        else:
            self._act(received)

    def take_copied(self) -> str:
        """Return and forget the text that the player asked to copy to the clipboard."""
        copied, self._copied = self._copied, ""
        return copied

    def take_notices(self) -> list[str]:
        """Return and forget the unshown warnings, which are kept here so no screen loses one."""
        notices, self._notices = self._notices + self.app.take_notices(), []
        return notices

    def wait(self) -> float | None:
        """Return the seconds until `advance` has something to do, or None if it never will."""
        waits = self._until_key(), self._until_tick(), self._until_poll()
        return min((wait for wait in waits if wait is not None), default=None)

    def advance(self) -> bool:
        """Runs a held key, a poll or a tick if its time has come. Returns whether any ran."""
        before, due = self.screen, False
        self._finish_writing()
        if self._until_key() == 0:
            self._release_key()
            return True
        if self._until_poll() == 0:
            self._polled_at, due = self._clock(), True
            self._run(self.screen.on_poll)
        if self._until_tick() == 0:
            self._ticked_at, due = self._clock(), True
            self._run(self.screen.on_tick)
        if self.screen is not before:
            self._guard.screen_changed(self._clock())
        return due or self.screen is not before

    def _feed_click(self, click: Click) -> None:
        target = self._grid and self._grid.target_at(click.x, click.y)
        key = target if isinstance(target, Key) and not click.right else None
        # Quick clicks on one harmless button, such as + or a setting, are each meant.
        repeatable = key and not self._guard.opened_screen and not self._is_final(key)
        if self._guard.is_double(click, self._clock()) and not repeatable:
            return
        if key:
            self._feed_key(key)
        else:
            self._guard.pressed("", self._clock())
            self._act(click)

    def _feed_key(self, key: Key) -> None:
        """Acts on a key, but delays or ignores a final one that may be a slip of the finger."""
        now, risky = self._clock(), self.screen.risky(self._spelling(key.name))
        pause = self._guard.pause_before(key.name, now, risky) if self._is_final(key) else 0
        self._guard.pressed(key.name, now)
        if pause is None:
            self.screen.message = Role.MUTED(_IGNORED)
        elif pause:
            self._waiting = _WaitingKey(key, self.screen, now + pause)
        else:
            self._act(key)
            self._guard.awaits_frame(self._clock())

    def _is_final(self, key: Key) -> bool:
        screen, name = self.screen, self._spelling(key.name)
        scrolls = name in ("pageup", "pagedown") and screen.scroll is not None
        if name == "?" or scrolls or (name == screen.copy_key and screen.copyable()):
            return False
        return screen.risky(name) or screen.is_final(name)

    def _spelling(self, name: str) -> str:
        # An input method for Chinese or Japanese types full-width letters and digits.
        return name if self.screen.keeps_case else name.translate(_FROM_FULL_WIDTH).lower()

    def _release_key(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting and waiting.screen is self.screen:
            self._act(waiting.key)

    def _act(self, received: Input) -> None:
        before = self.screen
        before.message = ""
        self._run(lambda: self._dispatch(received))
        self._guard.opened_screen = self.screen is not before

    def _until_key(self) -> float | None:
        return max(self._waiting.due - self._clock(), 0) if self._waiting else None

    def _finish_writing(self) -> bool:
        """Wait for the save, and return whether a warning about it has replaced the screen."""
        before = self.screen
        self.app.store.finish_writing()
        self._show_notices()
        if self.screen is not before:
            self._guard.screen_changed(self._clock())
        return self.screen is not before

    def _hidden(self) -> bool:
        """Return whether the window is too small to show the screen, which is then paused."""
        return self._grid is not None and not fits(self._grid.width, self._grid.height)

    def _until_tick(self) -> float | None:
        delay = None if self._hidden() else self.screen.delay()
        return None if delay is None else max(self._ticked_at + delay - self._clock(), 0)

    def _until_poll(self) -> float | None:
        if not self.screen.polls or self._hidden():
            return None
        return max(self._polled_at + _POLL_INTERVAL - self._clock(), 0)

    def _dispatch(self, received: Input) -> Next:
        screen = self.screen
        match received:
            case Key(name):
                return self._press(name)
            case Typed(text):
                return self._help() if self._asks_for_help(text) else screen.on_line(text)
            case Pasted(text):
                return screen.on_paste(text)
            case Click(x, y, right):
                target = self._grid and self._grid.target_at(x, y)
                pointed = target is not None and not isinstance(target, Key)
                return screen.on_point(target, right) if pointed else None
            case Drag(dx, dy):
                return screen.on_drag(dx, dy)
            case Wheel(steps):
                return screen.on_wheel(steps)

    def _press(self, name: str) -> Next:
        """Handles the help, paging and copy keys, and gives any other key to the screen."""
        screen = self.screen
        if name == "?" and not screen.typing:
            return self._help()
        if name in ("pageup", "pagedown") and screen.scroll is not None:
            screen.scroll.move(screen.scroll.page * (1 if name == "pagedown" else -1))
            return None
        key = self._spelling(name)
        if key == screen.copy_key and (text := screen.copyable()):
            self._copied = text
            return screen.saying((Role.GOOD(_COPIED), " ", text))
        if key.isalpha() and not key.isascii() and not screen.keeps_case:
            return self._press_foreign_letter(key)
        return screen.on_key(key)

    def _press_foreign_letter(self, key: str) -> Next:
        """Pass on a letter that is not Latin, and ask for a Latin layout if it does nothing.

        It is not mapped to the Latin key in its place, since the Russian for no begins where Y is.
        """
        with suppress(InputError):
            if following := self.screen.on_key(key):
                return following
        return self.screen.saying(Role.WARNING(_OTHER_LAYOUT.format(key)))

    def _asks_for_help(self, text: str) -> bool:
        word = text.strip().lower()
        return word == "?" or (word == "help" and not self.screen.keeps_case)

    def _help(self) -> Screen:
        return self.screen.subject if isinstance(self.screen, Help) else Help(self.screen)

    def _run(self, step: Callable[[], Next]) -> None:
        """Runs a screen's handler and moves to the screen that it returns, or shows its error."""
        before, was_timed = self.screen, self.screen.delay() is not None
        try:
            self.screen = step() or before
        except InputError as error:
            before.message = Role.WARNING(sentence(str(error)))
        except StaleError:
            self.screen = self._home()
            self._notices.append(_STALE)
        self._show_notices()
        if self.screen is not before or not was_timed:
            self._ticked_at = self._clock()

    def _show_notices(self) -> None:
        if not self.app.store.saving:
            from dnd_arena.ui.match.waiting_to_save import held_back

            self.screen = held_back(self.screen, self._home)
        if self.screen.covers:
            return
        # Plain mode prints them, since a screen of their own would take a line of a script.
        if not self.app.plain and (notices := self.take_notices()):
            screen, text = self.screen, " ".join(notices)
            self.screen = Notice(self.app, "Your Files", text, lambda: screen, guarded=True)
