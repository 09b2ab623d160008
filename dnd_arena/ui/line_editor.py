"""One line of text with a caret, edited with the keys of a shell."""

import re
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
        """Return where a key would move the caret, or None if it is not a key that moves."""
        import wcwidth  # slow to import, and plain mode never edits a line

        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "left":
                return self.caret - len(next(wcwidth.iter_graphemes_reverse(before), ""))
            case "right":
                return self.caret + len(next(wcwidth.iter_graphemes(after), ""))
            case "home":
                return 0
            case "end":
                return len(self.text)
            case "word-left":
                return self.caret - _first_word_length(before[::-1])
            case "word-right":
                return self.caret + _first_word_length(after)
        return None


_ERASES_TO = {
    "backspace": "left",
    "delete": "right",
    "ctrl-u": "home",
    "ctrl-k": "end",
    "ctrl-w": "word-left",
}


def _first_word_length(text: str) -> int:
    """Return the length of the first word, with any spaces before it."""
    return len(re.findall(r"\A\s*\S*", text)[0])
