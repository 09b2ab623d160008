"""A code gives its own fight or an error, whatever was copied along with it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnd_arena
from dnd_arena.core.errors import InputError
from dnd_arena.ui.terminal.inputs import Pasted
from tests.contract.goldens import GOLDEN
from tests.ui.harness import Player

CODES = [path.read_text().strip() for path in sorted(GOLDEN.glob("codes/*"))]
CODE, OTHER = CODES[:2]
HEAD, TAIL = CODE[:25], CODE[25:]

PASTES = {
    "the printed line": f"dnd-arena replay {CODE}",
    "with its label": f"Seed: 42\nReplay: dnd-arena replay {CODE}\n",
    "backticks": f"`{CODE}`",
    "curly quotes": f"\u201c{CODE}\u201d",
    "a zero-width space": f"\u200b{CODE[:2]}\u200b{CODE[2:]}",
    "a sentence": f"Try {CODE} and see 1/2 the rounds.",
    "markdown": f"**_{CODE}_**",
    "a link": f"https://example.org/fights/{CODE}?x=1",
    "a word processor's dash": CODE.replace("-", "\u2013"),
    "two rows": f"│ dnd-arena replay {HEAD} │\n│   {TAIL}      │\n└────┘",
    "two rows in ASCII": f"| {HEAD} |\r\n|   {TAIL} |\r\n+----+",
    "a quoted mail": f"> {HEAD}\n> {TAIL}\n> \n> Ada",
    "a break in the prefix": f"DA │\n│ {CODE[2:]}",
    "colours": f"\x1b[1m{CODE}\x1b[0m",
    "a double click, which drops the prefix": CODE[4:],
    "a late drag": CODE[1:],
    "no hyphen": CODE.replace("-", ""),
    "twice": f"{CODE} {CODE}",
}


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_a_code_is_found_in_what_people_paste(text, cli):
    assert cli("replay", text, "--json").json["code"] == CODE
    viewer = Player().press("f").feed(Pasted(text)).press("enter")
    assert CODE in "".join(viewer.text.replace("│", " ").split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"dnd-arena replay {CODE[:-1]}", "damaged"),
        (f"`{CODE[:7]}`", "damaged"),
        (f"code{CODE}x", "damaged"),
        (f"{CODE} or {OTHER}", "2 fight codes"),
        (CODE.replace("DA1", "DA2"), "newer version"),
        ("dnd-arena replay 42 level=3 --mode arena", "whole command"),
        ("Replay: dnd-arena fight --seed dragon --mode tactics", "whole command"),
        ("Career seed: 42", "replays no fight"),
    ],
)
def test_what_cannot_be_read_is_never_played_as_a_seed(text, cause, cli):
    assert cause in cli("replay", text).refusal


noise = st.text(st.characters() | st.sampled_from("DA1-09Z /\n`│\u0301\u200b\x1b["), max_size=12)


@given(code=st.sampled_from(CODES), before=noise, after=noise)
def test_a_code_inside_any_text_gives_its_own_fight_or_an_error(code, before, after):
    assert dnd_arena.replay(f"{before} {code} {after}").code == code
    try:
        glued = dnd_arena.replay(before + code + after).code
    except InputError:
        glued = None
    assert glued in (code, None)


@pytest.mark.parametrize("text", ["Seed: 42", "`42`", "\u200b42", "$ dnd-arena replay 42"])
def test_a_seed_is_found_too(text):
    assert dnd_arena.replay(text) == dnd_arena.fight(seed=42)


@pytest.mark.parametrize("seed", ["panda1-x", "da1", "it's", "'dragon'", "seed:1", "a-0000000"])
def test_other_text_is_still_the_seed_that_it_was(seed):
    assert dnd_arena.replay(seed).seed == seed


def test_a_file_is_found_in_quotes_and_in_its_command(tmp_path):
    fight, path = dnd_arena.fight(seed=1), tmp_path / "my fight.json"
    path.write_text(fight.json, encoding="utf-8")
    assert dnd_arena.replay(f"'{path}' ") == dnd_arena.replay(f'dnd-arena replay "{path}"') == fight


@pytest.mark.parametrize("command", [[], ["fight"], ["simulate"]], ids=str)
def test_a_code_is_refused_as_a_seed(cli, command):
    assert "a fight code, not a seed" in cli(*command, "--seed", CODE).refusal
