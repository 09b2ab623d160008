"""Whatever a side, code or record holds, it is played or refused with an InputError."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dnd_arena.core import codes
from dnd_arena.core.code_text import decode_code, encode_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import read_compact_record, read_record, write_record
from dnd_arena.core.text import printable
from dnd_arena.modes import MODE_NAMES, find_rules, get_mode, match_from_code
from dnd_arena.storage.lookup import find_matchup
from tests.contract.edits import ODD_VALUES, places, value_at, with_edit
from tests.contract.goldens import GOLDEN, OWN_SIDES

CODES = [path.read_text().strip() for path in sorted(GOLDEN.glob("codes/*"))]
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

any_text = st.text(st.characters() | st.sampled_from("=,+/- 0123456789dx\x1b\udcff"))
each_mode = pytest.mark.parametrize("name", MODE_NAMES)


def check_showable(match):
    """A match that is accepted can be narrated safely, and written so that it reads back."""
    log = "".join(transcript(get_mode(match.rules.name), match))
    assert printable(log) == log
    assert read_record(write_record(match), find_rules).outcome == match.outcome


@st.composite
def sides(draw, mode):
    """Valid fields with a few spoilt, which reach further than noise does."""
    fields = {key: draw(st.sampled_from(values)) for key, values in mode.fields.items() if values}
    for key in draw(st.lists(st.sampled_from(list(mode.fields)), max_size=2)):
        fields[key] = draw(any_text | st.integers() | st.none())
    return ",".join(f"{key}={value}" for key, value in fields.items() if value is not None)


@each_mode
@given(data=st.data())
def test_any_side(name, data):
    mode = get_mode(name)
    side = data.draw(sides(mode) | any_text)
    try:
        matchup, seed = find_matchup(side, None, name), Seed.of(1)
        match = mode.new_match(mode.make_setup(*matchup.sides, matchup.variant, seed), seed)
    except InputError as refusal:
        assert printable(str(refusal)) == str(refusal)
    else:
        check_showable(match)
        if code := codes.fight_code(match):
            assert match_from_code(code).setup == match.setup


@pytest.mark.parametrize("name", ["arena", "heroes", "terrain"])
def test_a_toml_file_is_the_same_side(name, tmp_path):
    typed, path = OWN_SIDES[name][0], tmp_path / "side.toml"
    pairs = re.findall(r"(\w+)=(.*?)(?:,(?=\w+=)|$)", typed)
    lines = (f"{k.upper()} = {v if v.isdigit() else repr(v)}" for k, v in pairs)
    path.write_text("\n".join(lines), encoding="utf-8")
    assert find_matchup(str(path), None, name).sides == find_matchup(typed, None, name).sides


@given(any_text | st.text(ALPHABET))
def test_noise_is_no_code(text):
    with pytest.raises(InputError, match="damaged"):
        match_from_code("DA1-" + text)


@pytest.mark.parametrize("code", [min(CODES, key=len), CODES[0]], ids=["short", "long"])
def test_any_one_slip_in_a_code_is_refused(code):
    slips = set()
    for place in range(4, len(code)):
        head, tail = code[:place], code[place:]
        slips |= {head, head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]}
        slips |= {head + mark + rest for mark in ALPHABET + "OI-" for rest in (tail, tail[1:], "")}
    for slip in slips - {code}:
        with pytest.raises(InputError, match="damaged"):
            match_from_code(slip)


def test_case_spaces_and_line_breaks_do_not_damage_a_code():
    pasted = f" {CODES[0][:20]}\n  {CODES[0][20:]}\r\n".lower()
    assert codes.fight_code(match_from_code(pasted)) == CODES[0]


@pytest.mark.parametrize("payload", [b"\x78\x40", b"\x03\x80"], ids=["mode 15", "arena rules 14"])
def test_a_code_from_a_newer_version_says_so(payload):
    with pytest.raises(InputError, match="version"):
        match_from_code(encode_code(payload))


@pytest.mark.parametrize("name", [name for name in MODE_NAMES if get_mode(name).rules.codec])
@given(data=st.data())
def test_any_code_whose_checksum_holds(name, data):
    code = data.draw(st.sampled_from(sorted(GOLDEN.glob(f"codes/{name}-*")))).read_text()
    payload = bytearray(decode_code(code))
    for place in data.draw(st.lists(st.integers(0, 8 * len(payload) - 1), min_size=1, max_size=4)):
        payload[place // 8] ^= 1 << place % 8
    try:
        match = match_from_code(encode_code(bytes(payload)))
    except InputError:
        return
    check_showable(match)


json_values = st.recursive(
    st.sampled_from(ODD_VALUES),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["format", "mode"]), inner),
    max_leaves=5,
)


@given(any_text | st.binary() | json_values.map(json.dumps))
def test_noise_is_no_record(text):
    with pytest.raises(InputError):
        read_record(text, find_rules)


def golden_record(name):
    mode = get_mode(name)
    path = GOLDEN / "records" / f"{name}-{mode.rules.version}-{mode.variants[0]}.json"
    return json.loads(path.read_bytes())


@each_mode
@given(data=st.data())
def test_any_edit_to_a_record(name, data):
    record = golden_record(name)
    path = data.draw(st.sampled_from(list(places(record))))
    try:
        match = read_record(with_edit(record, path, data.draw(json_values)), find_rules)
    except InputError as refusal:
        assert printable(str(refusal)) == str(refusal)
    else:
        assert json.loads(write_record(match))["events"] == record["events"]


def accepted_match(text):
    try:
        return read_compact_record(text, find_rules)
    except InputError:
        return None


def likely_edit(setup, dice):
    """A path into the setup, and a value for it. Most are near enough to the old one to pass."""
    paths = list(places(setup))
    weights = [1 if isinstance(value_at(setup, path), dict | list) else 4 for path in paths]
    (path,) = dice.choices(paths, weights)
    old = value_at(setup, path)
    near = [value_at(setup, other) for other in paths if other[-1] == path[-1]]
    far = []
    if type(old) is bool:
        near = [not old]
    elif type(old) is int:
        near, far = [*near, old - 1, old + 1], [0, 1, 2 * old, 10 * old]
    elif isinstance(old, str):
        near, far = [*near, "李雷"], [" ", old.upper()]
    elif isinstance(old, list):
        near, far = [*near, old[::-1]], [old[1:], old + old[:1]]
    near = [value for value in near if type(value) is type(old) and value != old]
    return path, dice.choice(dice.choices([near, far, ODD_VALUES], (8, 1, 1))[0] or ODD_VALUES)


@each_mode
def test_any_setup_that_is_accepted_can_be_played(name):
    record = golden_record(name) | {"actions": [], "events": []}
    dice, examples, played = random.Random(name), settings().max_examples, 0
    for _ in range(examples):
        path, value = likely_edit(record["setup"], dice)
        if match := accepted_match(with_edit(record, ("setup", *path), value)):
            while match.decision and len(match.steps) < 30:
                match.act(dice.choice(match.decision.actions))
            check_showable(match)
            played += 1
    assert played > examples / 2


@each_mode
@given(data=st.data())
def test_a_record_cut_anywhere_is_refused(name, data):
    text = json.dumps(golden_record(name))
    with pytest.raises(InputError, match="cut short"):
        read_record(text[: data.draw(st.integers(1, len(text) - 1))], find_rules)


def test_a_cut_inside_any_kind_of_value_is_called_a_cut():
    text = '{"name": "李\\u00e9\\ud83d\\ude00", "values": [-12, 1.5, 2e-3, true, false, null]}'
    for length in range(1, len(text)):
        with pytest.raises(InputError, match="cut short"):
            read_record(text[:length], find_rules)


@each_mode
def test_the_first_edited_event_is_named(name):
    record = golden_record(name)
    events, middle = record["events"], len(record["events"]) // 2
    assert events[middle] != events[0] != events[-1]
    events[middle] = events[-1] = events[0]
    with pytest.raises(MismatchError, match=rf"^events\[{middle}\] differs"):
        read_record(json.dumps(record), find_rules)
