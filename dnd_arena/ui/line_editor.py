"""One line of text with a caret, edited with the keys of a shell."""

import re
import unicodedata
from typing import NamedTuple


class LineEditor(NamedTuple):
    text: str = ""
    caret: int = 0

    def after_key(self, key: str) -> "LineEditor":
        if len(key) == 1:
            return self.with_inserted(key)
        if (place := self._place_of(key)) is not None:
            return self._replace(caret=place)
        if (place := self._place_of(_ERASES_TO.get(key, ""))) is not None:
            start, end = sorted((self.caret, place))
            return LineEditor(self.text[:start] + self.text[end:], start)
        return self

    def with_inserted(self, text: str) -> "LineEditor":
        before, after = self.text[: self.caret], self.text[self.caret :]
        return LineEditor(before + text + after, self.caret + len(text))

    def _place_of(self, key: str) -> int | None:
        """Where a key would move the caret."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "left":
                return self._past_accents(-1)
            case "right":
                return self._past_accents(1)
            case "home":
                return 0
            case "end":
                return len(self.text)
            case "word-left":
                return self.caret - _first_word_length(before[::-1])
            case "word-right":
                return self.caret + _first_word_length(after)
        return None

    def _past_accents(self, step: int) -> int:
        """One character on. A letter and its combining marks count as one."""
        place = min(max(self.caret + step, 0), len(self.text))
        while 0 < place < len(self.text) and unicodedata.category(self.text[place])[0] == "M":
            place += step
        return place


_ERASES_TO = {
    "backspace": "left",
    "delete": "right",
    "ctrl-u": "home",
    "ctrl-k": "end",
    "ctrl-w": "word-left",
}


def _first_word_length(text: str) -> int:
    """With the spaces before it."""
    return len(re.findall(r"\A\s*\S*", text)[0])
