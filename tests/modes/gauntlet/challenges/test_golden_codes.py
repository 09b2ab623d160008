"""Challenge codes that a released version wrote, every later one must read."""

import pytest
from msgspec import convert, json

import dnd_arena
from dnd_arena.modes.gauntlet.challenges.packing import FORMAT
from dnd_arena.modes.gauntlet.challenges.puzzles import puzzle_code, read_puzzle
from dnd_arena.modes.gauntlet.challenges.runs import read_run, setup_of
from dnd_arena.modes.gauntlet.rules.setup import Content
from tests.modes.gauntlet.challenges.goldens import FOLDER, position_fields


@pytest.fixture(params=range(1, FORMAT + 1))
def golden(request):
    samples = json.decode((FOLDER / f"format-{request.param}.json").read_bytes())
    return samples | {"content": convert(samples["content"], Content)}


def test_a_golden_run_holds_what_it_held_and_finds_its_content(golden):
    for code, fields in golden["runs"].items():
        run = read_run(code)
        assert (json.decode(json.encode(run)), run.code) == (fields, code)
        assert setup_of(run, lambda: [golden["content"]]).content.foes == golden["content"].foes


def test_a_golden_puzzle_holds_what_it_held(golden):
    for code, fields in golden["puzzles"].items():
        puzzle = read_puzzle(code, lambda: [golden["content"]])
        assert (position_fields(puzzle), puzzle_code(puzzle)) == (fields, code)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("built-in-*")), ids=lambda path: path.stem)
def test_a_code_of_a_releases_own_content_still_starts_its_run(path):
    assert dnd_arena.Game("gauntlet", challenge=path.read_text()).seat == 0
