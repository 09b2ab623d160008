"""The state machine: it passes inputs and time to the current screen, and follows its answers."""

import time
from collections.abc import Callable
from contextlib import suppress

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
_IGNORED = "That key came too fast: it may have been held or pasted. Press it again."
_COPIED = "Sent to the clipboard. If it does not paste, hold Shift and drag over this:"
_OTHER_LAYOUT = "{} is not a key here. Switch the keyboard to Latin letters, or use the arrows."
_STALE = "Another game on this save file got there first, so that was not done here."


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
        """The frame is built while the last action is committed, and returned only after that."""
        self._grid = draw_frame(self.screen, width, height)
        if self._finish_writing():
            self._grid = draw_frame(self.screen, width, height)
        return self._grid

    def feed(self, received: Input) -> None:
        if self.done or self._hidden():
            return
        self._finish_writing()
        if isinstance(received, Click):
            target = self._grid and self._grid.target_at(received.x, received.y)
            if isinstance(target, Key) and not received.right:
                received = target
        self.screen.message = ""
        self._run(lambda: self._dispatch(received))
        if isinstance(received, Key):
            self._guard.pressed(received.name, self._clock())

    def take_copied(self) -> str:
        """What the player has asked to have on the clipboard, if anything."""
        copied, self._copied = self._copied, ""
        return copied

    def take_notices(self) -> list[str]:
        """The warnings that have not been shown. They belong to no screen, so none loses them."""
        notices, self._notices = self._notices + self.app.take_notices(), []
        return notices

    def wait(self) -> float | None:
        """Seconds until `advance` has something to do, if it ever will."""
        waits = [wait for wait in (self._until_tick(), self._until_poll()) if wait is not None]
        return min(waits, default=None)

    def advance(self) -> bool:
        """Deliver the tick and the poll that are due. Returns whether there was one."""
        before, due = self.screen, False
        self._finish_writing()
        if self._until_poll() == 0:
            self._polled_at, due = self._clock(), True
            self._run(self.screen.on_poll)
        if self._until_tick() == 0:
            self._ticked_at, due = self._clock(), True
            self._run(self.screen.on_tick)
        if self.screen is not before:
            self._guard.screen_changed(self._clock())
        return due or self.screen is not before

    def _finish_writing(self) -> bool:
        """Returns whether a warning about the save file has taken the screen's place."""
        before = self.screen
        self.app.store.finish_writing()
        self._show_notices()
        if self.screen is not before:
            self._guard.screen_changed(self._clock())
        return self.screen is not before

    def _hidden(self) -> bool:
        """While the window is too small to show the screen, nothing happens to it."""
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
        screen = self.screen
        if name == "?" and not screen.typing:
            return self._help()
        if name in ("pageup", "pagedown") and screen.scroll is not None:
            screen.scroll.move(screen.scroll.page * (1 if name == "pagedown" else -1))
            return None
        # An input method for Chinese or Japanese types full-width letters and digits.
        key = name if screen.keeps_case else name.translate(_FROM_FULL_WIDTH).lower()
        if key == screen.copy_key and (text := screen.copyable()):
            self._copied = text
            return screen.saying((Role.GOOD(_COPIED), " ", text))
        if screen.risky(key) and not self._guard.is_deliberate(name, self._clock()):
            return screen.saying(Role.MUTED(_IGNORED))
        if key.isalpha() and not key.isascii() and not screen.keeps_case:
            return self._press_foreign_letter(key)
        return screen.on_key(key)

    def _press_foreign_letter(self, key: str) -> Next:
        """It is not taken for the Latin key in its place: the Russian for no begins where Y is."""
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
        # Plain mode prints them, since a screen of their own would take a line of a script.
        if not self.app.plain and (notices := self.take_notices()):
            screen, text = self.screen, " ".join(notices)
            self.screen = Notice(self.app, "Your Files", text, lambda: screen, guarded=True)
