"""A record, code or save made under old rules still plays as it did after the rules change.

The test mode is a race. Its second version has longer steps, another setup and another codec.
"""

import dataclasses
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from dnd_arena import modes
from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.manifest import Manifest
from dnd_arena.core.mode import LogEntry, MatchSummary, Mode
from dnd_arena.core.record import read_record, write_record
from dnd_arena.core.ruleset import Codec, Decision, Outcome, Ruleset, Tagged, Value
from dnd_arena.storage.store import Store

TAG = len(modes.MODE_NAMES)
SEED = Seed.of("past")


class OldTrack(Value, frozen=True):
    length: int


class NewTrack(Value, frozen=True):
    metres: int


class Step(Tagged, frozen=True, tag="step"):
    pass


class Moved(Tagged, frozen=True, tag="moved"):
    distance: int


def race(version, track, scale, decisions):
    """The state is the distance left. Without decisions, the race is run inside `start`."""

    def apply(left, action, dice):
        moved = Moved(scale * dice.roll(6))
        return left - moved.distance, [moved]

    def length_of(setup):
        return getattr(setup, track.__struct_fields__[0])

    def start(setup, dice):
        left, events = length_of(setup), []
        while left > 0 and not decisions:
            left, moved = apply(left, Step(), dice)
            events += moved
        return left, events

    codec = Codec(
        TAG,
        pack=lambda setup, bits: bits.fixed(length_of(setup), 8 * version),
        unpack=lambda bits: track(bits.fixed(8 * version)),
    )
    return Ruleset(
        name="race",
        version=version,
        setup_type=track,
        event_types=(Moved,),
        action_types=(Step,) if decisions else (),
        start=start,
        status=lambda left: Decision(0, [Step()]) if left > 0 else Outcome(0, "finished"),
        apply=apply,
        codec=None if decisions else codec,
    )


@pytest.fixture
def release(monkeypatch):
    """Registers the race as it was at a version of its rules, and returns that mode."""
    monkeypatch.setattr(modes, "MODE_NAMES", (*modes.MODE_NAMES, "race"))

    def register(version, decisions=False):
        mode = Mode(
            title="Race",
            rules=race(1, OldTrack, 1, decisions),
            help=(),
            fields={},
            parse_side=dict,
            make_setup=lambda *_: OldTrack(60),
            side_names=lambda setup: ("Hare", "the track"),
            narrate=lambda setup, events, viewer: [LogEntry(1, ()) for _ in events],
            measure=lambda left: MatchSummary(1, 0),
        )
        if version == 2:
            rules = race(2, NewTrack, 10, decisions)
            mode = dataclasses.replace(mode, rules=rules, past_rules=(mode.rules,))
        module = SimpleNamespace(MODE=mode)
        monkeypatch.setitem(sys.modules, "dnd_arena.modes.race.mode", module)
        package = SimpleNamespace(MANIFEST=Manifest())
        monkeypatch.setitem(sys.modules, "dnd_arena.modes.race", package)
        return mode

    return register


def finished(match):
    while match.decision:
        match.act(Step())
    return match


@pytest.mark.parametrize("decisions", [False, True])
def test_a_record(release, decisions):
    old = finished(release(1, decisions).new_match(OldTrack(60), SEED))
    new = finished(release(2, decisions).new_match(NewTrack(60), SEED))
    assert new.events != old.events
    for match in (old, new):
        record = write_record(match)
        assert write_record(read_record(record, modes.find_rules)) == record


def test_a_code(release):
    old = release(1).new_match(OldTrack(60), SEED)
    code, record = fight_code(old), write_record(old)
    new = release(2).new_match(NewTrack(60), SEED)
    assert write_record(modes.match_from_code(code)) == record
    assert modes.match_from_code(fight_code(new)).events == new.events != old.events


def test_a_saved_match_goes_on_under_the_rules_that_it_began_with(release):
    mode = release(1, decisions=True)
    begun = mode.new_match(OldTrack(60), SEED)
    begun.act(Step())
    with closing(Store()) as store:
        match_id = store.matches.add(begun).id
    release(2, decisions=True)
    with closing(Store()) as store:
        saved = store.matches.load(match_id)
        finished(saved.match)
        store.matches.update(saved)
        stored = store.matches.load(match_id).match
    assert stored.rules.version == 1
    assert write_record(stored) == write_record(finished(mode.new_match(OldTrack(60), SEED)))


def test_the_older_game_says_what_it_lacks_and_keeps_the_saved_match(release):
    new = release(2).new_match(NewTrack(60), SEED)
    with closing(Store()) as store:
        match_id = store.matches.add(new).id
        release(1)
        for reading in (
            lambda: read_record(write_record(new), modes.find_rules),
            lambda: modes.match_from_code(fight_code(new)),
            lambda: store.matches.load(match_id),
        ):
            with pytest.raises(InputError, match="needs version 2 of the race rules"):
                reading()
        release(2)
        assert store.matches.load(match_id).match.events == new.events
