import pytest

from dnd_arena.modes import MODE_NAMES
from dnd_arena.ui.settings import THEMES


@pytest.fixture
def offers(cli, monkeypatch):
    """What bash is told to offer at the end of a line."""

    def complete(line):
        words = ["dnd-arena", *line.split(" ")]
        monkeypatch.setenv("_DND_ARENA_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", " ".join(words))
        monkeypatch.setenv("COMP_CWORD", str(len(words) - 1))
        run = cli()
        assert (run.status, run.err) == (0, "")
        return [item.removeprefix("plain,") for item in run.out.split()]

    return complete


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sw", ["sweep"]),
        ("simulate --mode ", list(MODE_NAMES)),
        ("fight --mode AR", ["arena", "army"]),
        ("content sk", ["skirmish"]),
        ("--theme ", list(THEMES)),
        ("odds --theme mo", ["monochrome"]),
        ("odds --mode army --variant ", ["line", "stack"]),
        ("odds --mode nothing --variant ", []),
        ("simulate -n x --engine n", ["numba"]),
        ("replay du", ["file,du"]),
        ("content --check my", ["file,my"]),
        ("nothing --th", ["--theme"]),
    ],
)
def test_what_tab_offers(offers, line, expected):
    assert offers(line) == expected


def test_tab_does_not_run_a_bot(offers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('ran', 'w').close()\ndef choose(game): ...\n")
    assert offers("simulate bot=mine.py:choose --mode sk") == ["skirmish"]
    assert not (tmp_path / "ran").exists()
