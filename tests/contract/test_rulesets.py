"""What every rule set promises. A mode is held to it by being in the registry."""

import json
from contextlib import closing
from operator import itemgetter

import msgspec
import pytest

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.core.match import Concede, Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.narration import log_entries, transcript
from dnd_arena.core.record import (
    read_compact_record,
    read_record,
    write_compact_record,
    write_record,
)
from dnd_arena.core.text import printable, unstyled
from dnd_arena.modes import MODE_NAMES, find_rules, get_mode, match_from_code
from dnd_arena.storage.store import Store
from tests.contract.goldens import VARIANTS
from tests.shell import split_command


def only(wanted):
    chosen = [(name, variant) for name, variant in VARIANTS if wanted(get_mode(name))]
    return pytest.mark.parametrize("matchup", chosen, indirect=True, ids="-".join)


with_decisions = only(lambda mode: mode.rules.action_types)
without_decisions = only(lambda mode: not mode.rules.action_types)


def restarted(match):
    return Match(match.rules, match.setup, match.seed)


@pytest.mark.parametrize("name", MODE_NAMES)
def test_the_descriptor(name):
    mode = get_mode(name)
    assert mode.name == name and mode.title and mode.help
    assert mode.bare_field in (None, *mode.fields)
    if mode.rules.action_types:
        assert mode.bots and not mode.rules.codec
    else:
        assert mode.exact_odds and mode.rules.codec.tag == MODE_NAMES.index(name)


def test_the_same_seed_gives_the_same_record_and_others_do_not(matchup, played):
    assert write_record(matchup.play(played.seed)) == write_record(played)
    assert matchup.play(Seed.of("another")).events != played.events


def test_a_record_has_the_documented_fields(played):
    record = json.loads(write_record(played), parse_float=pytest.fail)
    assert {"format", "mode", "rules", "seed", "setup", "actions", "events"} < set(record)
    assert (record["format"], record["mode"], record["seed"]) == (1, played.rules.name, "contract")
    assert all(isinstance(entry["type"], str) for entry in record["actions"] + record["events"])
    assert record["outcome"]["winner"] in (0, 1, None) and record["outcome"]["reason"]
    assert ("code" in record) == (not record["actions"])


def test_a_match_comes_back_from_its_record_and_from_the_save(played):
    assert read_record(write_record(played), find_rules).steps == played.steps
    with closing(Store()) as store:
        loaded = store.matches.load(store.matches.add(played).id).match
        assert (loaded.steps, len(store.matches.finished(0, 9))) == (played.steps, 1)
        assert store.take_notices() == []


@without_decisions
def test_a_match_comes_back_from_its_code(matchup):
    for seed in [*range(40), 2**64 - 1, 2**64, "dragon", "李雷"]:
        match = matchup.play(Seed.of(seed))
        assert match.outcome is not None
        assert write_record(match_from_code(fight_code(match))) == write_record(match)


@pytest.mark.parametrize("seed", ["42", "-x/y.json"])
def test_the_command_that_is_shown_plays_the_match_again(matchup, cli, seed):
    program, *arguments = split_command(matchup.command(Seed.of(seed)))
    again = cli(*arguments, "--json").out
    assert (program, again) == ("dnd-arena", write_record(matchup.play(Seed.of(seed))).decode())


def test_setups_actions_and_events_are_frozen_values(played):
    for value in (played.setup, *played.actions, *played.events, played.outcome):
        twin = msgspec.json.decode(msgspec.json.encode(value), type=type(value))
        assert hash(twin) == hash(value)


@pytest.mark.parametrize("viewer", [0, 1])
def test_the_log_has_an_entry_for_each_event_and_never_looks_ahead(matchup, played, viewer):
    events = played.events
    entries = log_entries(matchup.mode, played.setup, events, viewer)
    assert len(entries) == len(events)
    assert [entry.round for entry in entries] == sorted(entry.round for entry in entries)
    assert all(printable(text) == text for entry in entries for text in map(unstyled, entry.lines))
    for shown in range(0, len(events), len(events) // 8 + 1):
        assert log_entries(matchup.mode, played.setup, events[:shown], viewer) == entries[:shown]


@with_decisions
def test_a_match_reloaded_after_every_action_stays_equal(played):
    twin = restarted(played)
    for count, action in enumerate(played.actions, 2):
        twin.act(action)
        twin = read_compact_record(write_compact_record(twin), find_rules)
        assert twin.steps == played.steps[:count]


def test_an_illegal_action_changes_nothing(played):
    match = restarted(played)
    strangers = [None, Concede(0, "resigned"), *played.actions]
    for action in [*played.actions, None]:
        legal = match.decision.actions if match.decision else ()
        for illegal in (stranger for stranger in strangers if stranger not in legal):
            with pytest.raises(IllegalActionError):
                match.act(illegal)
        if match.decision:
            match.act(action)
    assert match.steps == played.steps


@with_decisions
def test_every_action_that_is_offered_can_be_played_and_leaves_its_state_alone(played):
    for step in played.steps[:-1:5]:
        before, offered = repr(step.state), step.status.actions
        assert len(set(offered)) == len(offered) > 0
        for action in offered:
            assert type(action) in played.rules.action_types
            _, events = played.rules.apply(step.state, action, Dice(1))
            assert set(map(type, events)) <= set(played.rules.event_types)
        assert repr(step.state) == before


@with_decisions
@pytest.mark.parametrize("habit", ["first", "last", "random"])
def test_every_match_ends_however_it_is_played(matchup, played, habit):
    match, dice = restarted(played), Dice(1)
    pick = {"first": itemgetter(0), "last": itemgetter(-1), "random": dice.choice}[habit]
    while match.decision:
        assert len(match.steps) < 20_000
        match.act(pick(match.decision.actions))
    assert matchup.mode.measure(match.state).rounds > 0
    assert match.outcome.winner in (0, 1, None)


@with_decisions
@pytest.mark.parametrize("level", BOT_LEVELS)
def test_every_computer_player_makes_legal_moves(matchup, played, level):
    match = restarted(played)
    for action in played.actions[:12]:
        assert bot_action(matchup.mode, match, level) in match.decision.actions
        match.act(action)


@with_decisions
def test_conceding_and_practice_are_recorded(matchup, played):
    practice = played.take_over(5, Seed.of("practice"))
    practice.concede(1)
    again = read_record(write_record(practice), find_rules)
    assert (again.steps, again.outcome.winner) == (practice.steps, 0)
    assert transcript(matchup.mode, again)[-2].endswith("concedes (resigned).")
