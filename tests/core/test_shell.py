import shlex

import mslex
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.shell import shell_command

words = st.lists(st.text(st.sampled_from("ab1 é李=,;+-*~$`'\"\\/%!^&|<>()[]@#")), min_size=1)


@given(words)
def test_a_posix_shell_reads_back_the_same_words(words):
    assert shlex.split(shell_command(words, "linux")) == words


@given(words)
def test_cmd_reads_back_the_same_words(words):
    assert mslex.split(shell_command(words, "win32")) == words


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\fights\one.json", r"C:\fights\one.json"),
        ("name=Bo,armor=scale mail", '"name=Bo,armor=scale mail"'),
        ("O'Neil&Sons", '"O\'Neil&Sons"'),
        ("%PATH%", "^%PATH^%"),
    ],
)
def test_windows_gets_double_quotes_where_they_are_enough(word, quoted):
    assert shell_command([word], "win32") == quoted
