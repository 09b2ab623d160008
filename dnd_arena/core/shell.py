"""Commands written so that they can be pasted into this platform's shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_BARE_ON_WINDOWS = re.compile(r"[\w./:\\=+-]+")
# cmd acts on these even between double quotes, and a last backslash would escape the closing one.
_NEEDS_ESCAPES_ON_WINDOWS = re.compile(r'[%!"]|\\\Z')


def shell_command(words: Iterable[str], platform: str = sys.platform) -> str:
    """The words as one line for a POSIX shell, or on Windows for cmd."""
    return " ".join(map(_quote_for_windows if platform == "win32" else shlex.quote, words))


def _quote_for_windows(word: str) -> str:
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    if _NEEDS_ESCAPES_ON_WINDOWS.search(word):
        import mslex

        return mslex.quote(word)
    return f'"{word}"'  # which PowerShell reads too, unlike the carets that mslex prefers
