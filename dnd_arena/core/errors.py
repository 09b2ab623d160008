"""The errors that a player can cause. Their messages are shown as they are."""

from collections.abc import Sequence


class InputError(ValueError):
    """Malformed input: a side, seed, code or file. The message names the cause."""


class SaveFileWarning(UserWarning):
    """The save file was damaged or could not be used, and the work went on."""


class ContentWarning(UserWarning):
    """A content file has a flaw, and was used all the same."""


class IllegalActionError(InputError):
    """A well-formed action that the rules do not allow now."""


class MismatchError(InputError):
    """A well-formed record that differs from its match played anew."""


class ContentError(InputError):
    """Every mistake that was found in content files, each as `file: key: problem`."""

    def __init__(self, mistakes: Sequence[str]) -> None:
        super().__init__(mistakes)
        self.mistakes = list(mistakes)

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


class BotError(InputError):
    """A user's bot failed. `details` is its traceback, or what was wrong with its answer."""

    def __init__(self, summary: str, details: str) -> None:
        super().__init__(summary, details)
        self.summary, self.details = summary, details

    def __str__(self) -> str:
        return f"{self.summary}:\n{self.details.rstrip()}"
