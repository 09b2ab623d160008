"""Finds keys and clicks that were doubled, held down, pasted, or meant for an earlier screen.

A terminal does not say when a key is let go, so all of this is judged by time, in seconds.
"""

from math import inf

from dnd_arena.ui.terminal.inputs import Click

_BURST = 0.15  # between the keys of a paste, or the halves of a doubled key, at most
_REACTION = 0.3  # to notice a new screen
_FIRST_REPEAT = 0.7  # from a press to its first automatic repeat, at most
_REPEAT = 0.1  # between automatic repeats, at the usual settings
_SLOW_REPEAT = 0.25  # and at slow ones
_DOUBLE_CLICK = 0.5


class KeyGuard:
    def __init__(self) -> None:
        self._key = ""
        self.opened_screen = False  # no input has acted on the present screen yet
        self._answered = True  # a frame has been drawn since the latest key acted
        self._pressed_at = self._changed_at = -inf
        self._click = Click(0, 0)
        self._clicked_at = self._first_clicked_at = -inf

    def screen_changed(self, now: float) -> None:
        """Note that the screen changed by itself, with no key pressed."""
        self._changed_at, self.opened_screen = now, True

    def pressed(self, key: str, now: float) -> None:
        self._key, self._pressed_at = key, now

    def awaits_frame(self, now: float) -> None:
        """Note that the latest key has acted, and that its result has not been drawn yet."""
        self._answered, self._pressed_at = False, now

    def drawn(self, now: float) -> None:
        """Restart the timer at the frame, so that a slow disk lets no doubled key through."""
        if not self._answered:
            self._answered, self._pressed_at = True, now

    def pause_before(self, key: str, now: float, risky: bool) -> float | None:
        """Return how long a final key must wait before it acts, or None to ignore it.

        A second tap and the first repeat of a held key look alike, until more repeats follow.
        """
        gap = now - self._pressed_at
        if risky and (gap < _BURST or now - self._changed_at < _REACTION):
            return None
        if key != self._key or gap >= _FIRST_REPEAT:
            return 0
        if risky or self.opened_screen:
            return None if gap < _REACTION else _SLOW_REPEAT
        return None if gap < _BURST else _REPEAT

    def is_double(self, click: Click, now: float) -> bool:
        """Note a click, and say whether it only continues the last. The hand may slip by a cell."""
        last, quick = self._click, now - self._clicked_at < _SLOW_REPEAT
        near = abs(click.x - last.x) <= 1 and abs(click.y - last.y) <= self.opened_screen
        soon = quick or now - self._first_clicked_at < _DOUBLE_CLICK
        double = near and soon and click.right == last.right
        self._click, self._clicked_at = click, now
        if not double:
            self._first_clicked_at = now
        return double
