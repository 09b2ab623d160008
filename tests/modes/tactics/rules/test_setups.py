"""Setups come from files and peers: each is either refused or can be played to its end."""

import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import read_compact_record, write_compact_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.content.catalogue import STANDARD
from dnd_arena.modes.tactics.mode import MODE
from tests.modes.tactics.rules.scenes import setup_of

SETUP = setup_of(
    "A.o. B.ab",
    [STANDARD.roster["Corvin"], STANDARD.roster["Edda"]],
    [STANDARD.roster["Fenn"], STANDARD.roster["Goro"]],
    3,
)
SCRIPT = write_compact_record(Match(MODE.rules, SETUP, Seed.of(1)))
CORVIN, EDDA = "teams.0.members.0", "teams.0.members.1"


def edited(changes):
    script = json.loads(SCRIPT)
    for path, value in changes:
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        node = script["setup"]
        for key in parents:
            node = node[key]
        node[last] = value
    return read_compact_record(json.dumps(script), find_rules)


def leaves(node, path=()):
    if not isinstance(node, dict | list):
        yield ".".join(map(str, path)), node
        return
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield from leaves(child, (*path, key))


LEAVES = dict(leaves(json.loads(SCRIPT)["setup"]))


def play_out(match, levels):
    while decision := match.decision:
        match.act(bot_action(MODE, match, levels[decision.seat]))
    assert len(transcript(MODE, match)) == len(match.events) + 1


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("teams.0.members", [], "length >= 1"),
        ("teams.0.player", "\x1b[2J", "player"),
        (f"{EDDA}.name", "Corvin", "two characters of one name"),
        (f"{CORVIN}.attributes.health", 0, ">= 1"),
        (f"{CORVIN}.skills.dagger", 101, "<= 100"),
        (f"{CORVIN}.traits.0.amount", 2, "3 or 4 pips"),
        (f"{CORVIN}.traits.0.amount", -3, "adds from 1 to 100"),
        (f"{CORVIN}.traits.0.stat", "physical", "no inborn trait sets physical"),
        (f"{CORVIN}.traits.0.turns", 1, "permanent"),
        (f"{CORVIN}.melee.blow.high", 10**18, "<= 100"),
        (f"{CORVIN}.melee.blow.low", 100, "least damage is above"),
        (f"{CORVIN}.melee.blow.min_range", 2, "minimum range is above"),
        (f"{CORVIN}.melee.blow.harms", "pips", "harms a pool or an attribute"),
        (f"{CORVIN}.melee.spell.pips", 0, ">= 1"),
        (f"{CORVIN}.melee.spell.name", "Punch", "name of another"),
        (f"{CORVIN}.ranged.ammo", 0, "holds ammunition"),
        (f"{EDDA}.melee.boon.trait.stat", "pips", "cannot raise pips"),
        (f"{EDDA}.melee.boon.trait.turns", None, "lasts some turns"),
        ("map.rows", ["." * 27] * 2, "length <= 26"),
        ("map.rows", ["....", "..."], "not a rectangle"),
        ("map.rows", ["...?", "...."], "lacks a symbol"),
        ("map.rows", [".#..", ".#.."], "no path joins"),
        ("map.starts.0.0", [-1, 0], "off the map"),
        ("map.starts.0.0", [0, 1], "start on one square"),
        ("map.starts.0", [[0, 0]], "too few starting squares"),
        ("map.legend.0.cover", 30, "multiple of 20"),
        ("map.legend.0.cover", 100, "inside full cover"),
        ("formulas.skill_divisor", 0, ">= 1"),
        ("formulas.least_chance", 99, "least chance"),
        ("round_limit", 0, ">= 1"),
    ],
)
def test_an_absurd_setup_is_refused_with_its_cause(path, value, problem):
    with pytest.raises(InputError, match=problem):
        edited([(path, value)])


@pytest.mark.parametrize("value", [-1, 10**6, "\x1b[2J"])
def test_no_figure_or_name_is_unbounded(value):
    accepted = []
    for path in LEAVES:
        with suppress(InputError):
            edited([(path, value)])
            accepted.append(path)
    assert all(path.endswith(".accuracy") and value == -1 for path in accepted)


_NUMBERS = [p for p, value in LEAVES.items() if type(value) is int and p != "round_limit"]
_EDITS = st.tuples(st.sampled_from(_NUMBERS), st.sampled_from([0, 1, 3, 100]))


@given(st.lists(_EDITS, min_size=10, max_size=30), st.permutations(BOT_LEVELS))
def test_an_extreme_setup_that_is_accepted_plays_to_its_end(edits, levels):
    kept, match = [], edited([])
    for edit in edits:
        with suppress(InputError):
            match = edited([*kept, edit])
            kept.append(edit)
    play_out(match, levels)


@pytest.mark.parametrize("level", BOT_LEVELS)
@pytest.mark.parametrize("score", [1, 100])
def test_the_feeblest_and_the_mightiest_can_be_played(level, score):
    match = edited([(path, score) for path in LEAVES if ".attributes." in path])
    play_out(match, (level, level))


def test_a_state_survives_the_wire():
    match = edited([])
    play_out(match, ("random", "normal"))
    for step in match.steps:
        state = msgspec.json.decode(msgspec.json.encode(step.state), type=type(step.state))
        assert (state, MODE.rules.status(state)) == (step.state, step.status)
