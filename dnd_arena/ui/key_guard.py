"""Finds keys that were held down, pasted, or meant for an earlier screen."""

from math import inf

_BURST = 0.15  # seconds between the keys of a paste, at most
_FIRST_REPEAT = 0.7  # from a press to its first automatic repeat
_REPEAT = 0.25
_REACTION = 0.3  # to notice a screen that came by itself


class KeyGuard:
    def __init__(self) -> None:
        self._key = ""
        self._repeats = 0
        self._pressed_at = -inf
        self._changed_at = -inf

    def screen_changed(self, now: float) -> None:
        """The screen changed although no key was pressed."""
        self._changed_at = now

    def pressed(self, key: str, now: float) -> None:
        repeated = key == self._key and now - self._pressed_at < _FIRST_REPEAT
        self._repeats = self._repeats + 1 if repeated else 0
        self._key, self._pressed_at = key, now

    def is_deliberate(self, key: str, now: float) -> bool:
        pause = _BURST if key != self._key else _REPEAT if self._repeats else _FIRST_REPEAT
        return now - self._pressed_at >= pause and now - self._changed_at >= _REACTION
