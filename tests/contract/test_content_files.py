"""What holds for the content of every mode that has any."""

import re
import tomllib

import pytest

import dnd_arena
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.storage.content import mode_with_content, read_content

each_mode = pytest.mark.parametrize("mode", [n for n in MODE_NAMES if get_mode(n).content_text])


def quick_sides(mode):
    found = get_mode(mode)
    return dict.fromkeys("ab"[: found.sides_taken], "easy") if found.bots else {}


@pytest.fixture
def exported(cli, mode, tmp_path):
    path = tmp_path / f"{mode}.toml"
    path.write_text(cli("content", mode).out, "utf-8")
    return path


@each_mode
def test_exported_content_is_commented_and_has_no_mistakes(cli, mode, exported):
    text = exported.read_text("utf-8")
    assert text.startswith("# ") and list(tomllib.loads(text)) == [mode]
    assert cli("content", "--check", exported).status == 0


@each_mode
def test_exported_content_read_back_gives_the_same_fights(mode, exported):
    built_in, read_back = get_mode(mode), mode_with_content(mode, read_content([exported]))
    assert (built_in.has_user_content, read_back.has_user_content) == (False, True)
    assert read_back.fields == built_in.fields
    for seed, variant in enumerate(built_in.variants):
        arguments = {**quick_sides(mode), "mode": mode, "variant": variant, "seed": seed}
        assert dnd_arena.fight(**arguments, content=exported) == dnd_arena.fight(**arguments)


@each_mode
def test_a_file_saved_another_way_reads_the_same(mode, exported):
    text = re.sub(
        r"(?m)^\[+\w+|^[a-z_]+(?= = )", lambda key: key[0].upper(), exported.read_text("utf-8")
    )
    other = exported.with_name("other.toml")
    other.write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    sides = quick_sides(mode)
    fights = [dnd_arena.fight(**sides, mode=mode, seed=1, content=f) for f in (exported, other)]
    assert fights[0] == fights[1]


@each_mode
def test_every_number_out_of_range_is_named_in_one_run(cli, mode, exported):
    numbers = r"(?m)^([^#\n]*?\w += )[0-9]+(?=$|,| )"  # the first on each line
    text, count = re.subn(numbers, r"\g<1>-999999", exported.read_text("utf-8"), count=9)
    exported.write_text(text, "utf-8")
    run = cli("content", "--check", exported)
    named = [line for line in run.err.splitlines() if "999999" in line.replace(",", "")]
    assert (run.status, len(named)) == (2, count) and count > 5
    assert all(line.startswith(f"dnd-arena: {exported}: {mode}.") for line in named)
    assert all("(nearest: " in line for line in named)
