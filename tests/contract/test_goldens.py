"""What a released version wrote, every later one must read."""

import json
import os
import subprocess
import sys

import pytest

from dnd_arena.core.record import write_record
from dnd_arena.modes import MODE_NAMES, get_mode, match_from_code, match_from_file
from tests.contract.goldens import GOLDEN, MATCHES, write_missing

RECORDS, CODES = (sorted(GOLDEN.glob(f"{kind}/*")) for kind in ("records", "codes"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_golden_record_replays_to_the_same_bytes(path):
    assert write_record(match_from_file(path)) == path.read_bytes()


@pytest.mark.parametrize("path", CODES, ids=lambda path: path.stem)
def test_a_golden_code_gives_its_record(path):
    record = GOLDEN / "records" / f"{path.stem}.json"
    assert write_record(match_from_code(path.read_text())) == record.read_bytes()


def test_every_version_of_every_rule_set_has_goldens():
    for mode in map(get_mode, MODE_NAMES):
        for rules in mode.rules_by_version.values():
            pattern = f"{rules.name}-{rules.version}-*"
            assert any(path.match(pattern) for path in RECORDS), "run scripts/goldens"
            assert any(path.match(pattern) for path in CODES) == (rules.codec is not None)


@pytest.mark.parametrize("name", MATCHES)
def test_a_seed_still_gives_its_golden_record(name):
    assert write_record(MATCHES[name]()) == (GOLDEN / "records" / f"{name}.json").read_bytes()


@pytest.mark.parametrize("case", ["standard", "own-sides", "career"])
def test_a_seed_gives_the_duel_that_it_gave_under_the_first_arena_rules(case):
    old = json.loads((GOLDEN / "records" / f"arena-1-{case}.json").read_bytes())
    new = json.loads(write_record(MATCHES[f"arena-2-{case}"]()))
    assert {key for key in old if old[key] != new[key]} == {"rules", "code"}


@pytest.mark.parametrize("hash_seed", ["0", "4242"])
def test_and_gives_it_in_another_process_whatever_the_hash_seed(hash_seed):
    program = """
import sys
from tests.contract.goldens import MATCHES, write_record
sys.stdout.buffer.writelines(write_record(play()) for play in MATCHES.values())
"""
    written = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=GOLDEN.parents[1],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    goldens = [(GOLDEN / "records" / f"{name}.json").read_bytes() for name in MATCHES]
    assert written.splitlines(keepends=True) == goldens


def test_the_script_adds_what_is_missing_and_replaces_nothing(tmp_path):
    released = tmp_path / "records" / f"{next(iter(MATCHES))}.json"
    released.parent.mkdir()
    released.write_text("released")
    write_missing(tmp_path)
    assert released.read_text() == "released"
    assert {path.stem for path in released.parent.iterdir()} == set(MATCHES)
