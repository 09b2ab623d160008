import json

import pytest

from dnd_arena.core import progress, record
from dnd_arena.core.errors import InputError, MismatchError
from dnd_arena.core.match import Match, Reseed
from dnd_arena.core.record import read_record, write_record
from tests.core.race import Roll, Walk, find_race, race


def edited(**changes):
    return json.dumps(json.loads(write_record(race(Walk(), Walk(), length=2))) | changes)


def test_the_bytes_of_a_record():
    assert write_record(race(Walk(), length=1)) == (
        b'{"format":1,"mode":"race","rules":1,"seed":"race","setup":{"length":1},'
        b'"actions":[{"type":"walk"}],"events":[{"type":"moved","squares":1}],'
        b'"outcome":{"winner":0,"reason":"arrived"}}\n'
    )


def test_an_unfinished_match_can_be_read_and_played_on():
    match = read_record(write_record(race(Roll())), find_race)
    match.act(Roll())
    assert match.steps == race(Roll(), Roll()).steps


def test_nothing_is_played_after_the_first_difference(monkeypatch):
    text = edited(setup={"length": 10**6}, actions=[WALK] * 50_000, events=[MOVED | {"squares": 6}])
    played, act = [], Match.act
    monkeypatch.setattr(Match, "act", lambda *given: played.append(act(*given)))
    with pytest.raises(MismatchError, match=r"events\[0\] differs"):
        read_record(text, find_race)
    assert len(played) == 1


def test_layout_order_and_extra_fields_do_not_matter():
    text = json.dumps(json.loads(edited(note="mine")), indent=4, sort_keys=True)
    assert read_record(text, find_race).outcome.winner == 0


MOVED, WALK = {"type": "moved", "squares": 1}, {"type": "walk"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"events": [MOVED, MOVED | {"squares": 6}]}, r'events\[1\].*"squares":6.*"squares":1'),
        ({"events": [MOVED]}, r"events\[1\] differs: the record has nothing"),
        ({"events": [MOVED] * 3}, r"events\[2\] .* the rules give nothing"),
        ({"actions": [WALK, {"type": "fly"}]}, r'actions\[1\] is not legal.*"fly"'),
        ({"actions": [WALK] * 3}, r"actions\[2\] is not legal"),
        ({"outcome": {"winner": 1, "reason": "arrived"}}, "the outcome differs"),
        ({"outcome": None}, "the outcome differs"),
        ({"code": "DA1-0"}, "the code differs"),
    ],
)
def test_the_first_difference_is_named(changes, message):
    with pytest.raises(MismatchError, match=message):
        read_record(edited(**changes), find_race)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        (edited()[:-9], "cut short"),
        ("<html>", "not JSON"),
        (b"\xff\x00", "not JSON"),
        ('{"name": "a package"}', "not a dnd-arena record"),
        ("[1]", "not a dnd-arena record"),
        (edited(format=2), "format 2"),
        (edited(setup={"length": "far"}), r"\$\.setup\.length"),
        (edited(seed=""), "seed"),
        ('{"a":' * 100_000, "recursion"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_malformed_record_is_no_mismatch(text, message):
    with pytest.raises(InputError, match=message) as refused:
        read_record(text, find_race)
    assert not isinstance(refused.value, MismatchError)


def test_a_record_too_large_to_read_is_not_written(monkeypatch):
    monkeypatch.setattr(record, "SIZE_LIMIT", len(write_record(race())) - 1)
    with pytest.raises(InputError, match="32 MB"):
        write_record(race())


@pytest.mark.parametrize(
    "action, limit", [({"type": "reseed", "seed": "1"}, 1_000), ({"type": "walk"}, 100_000)]
)
def test_a_record_with_too_many_actions_is_refused_before_any_is_played(action, limit):
    with pytest.raises(InputError, match=f"{limit + 1:,} .*over the limit of {limit:,}"):
        read_record(edited(actions=[action] * (limit + 1)), find_race)


def test_a_record_is_written_only_with_as_many_reseeds_as_can_be_read():
    match = race().play_back([Reseed("1")] * 1_000)
    assert read_record(write_record(match), find_race).steps == match.steps
    with pytest.raises(InputError, match="limit of 1,000"):
        write_record(match.play_back([Reseed("1")]))


@pytest.mark.parametrize("quiet, said", [(0, ["2 of 2 actions checked"]), (60, [])])
def test_only_a_long_check_tells_of_its_progress(monkeypatch, quiet, said):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet)
    lines = []
    with progress.progress_lines(lines.append):
        read_record(edited(), find_race)
    assert lines == said
