"""The errors that a player can cause. Their messages are shown as they are."""


class InputError(ValueError):
    """Malformed input: a side, seed, code or file. The message names the cause."""


class IllegalActionError(InputError):
    """A well-formed action that the rules do not allow now."""


class MismatchError(InputError):
    """A well-formed record that differs from its match played anew."""
