"""A code gives the same run or position, whatever was copied with it, or is refused."""

import random
import textwrap
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

import dnd_arena
from dnd_arena.core.code_text import decode_code, encode_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.record import write_record
from dnd_arena.modes import match_from_file
from dnd_arena.modes.gauntlet.challenges import packing
from dnd_arena.modes.gauntlet.challenges.fingerprint import fingerprint_of
from dnd_arena.modes.gauntlet.challenges.puzzles import puzzle_code, puzzle_match, read_puzzle
from dnd_arena.modes.gauntlet.challenges.runs import match_from_challenge, read_run, shared_run
from dnd_arena.modes.gauntlet.rules.actions import Challenge, Place
from dnd_arena.modes.gauntlet.rules.setup import Content
from tests.contract.goldens import GOLDEN
from tests.modes.gauntlet.challenges.shared import HAUNTED, finished, no_files, positions, started
from tests.modes.gauntlet.rules.bouts import CONTENT, play_at_random, play_until, with_foes

pytestmark = pytest.mark.usefixtures("small_gauntlet")
letters = st.characters(categories=["L", "N", "S"])
names = st.text(letters, min_size=1, max_size=40)


def with_ghost_fought(seed=HAUNTED):
    """A run that lays its ghost to rest, and takes its weapon."""
    match = play_until(started(seed), lambda state: (state.number, state.phase) == (2, "gate"))
    match.act(Challenge(match.setup.ghost.foe.name))
    play_until(match, lambda state: (state.number, state.phase) == (3, "gate"))
    match.act(next(each for each in match.decision.actions if "Ghost's" in repr(each)))
    return play_until(match)


@pytest.mark.parametrize("side", [{}, {"tier": 5}, {"school": "Twin"}], ids=str)
@pytest.mark.parametrize(
    "seed", [2**64 - 1, HAUNTED, "daily 2027-03-01", "龍" * 200, "daily 0001-01-01"], ids=range(5)
)
def test_the_same_choices_give_the_same_run(seed, side):
    sent = play_at_random(started(seed, **side), 5)
    raced = match_from_challenge(shared_run(sent).code, no_files).play_back(sent.actions)
    assert (raced.setup, raced.steps) == (sent.setup, sent.steps)
    assert shared_run(raced).code == shared_run(sent).code


def test_other_choices_give_what_the_seed_would_have_given():
    code = shared_run(with_ghost_fought()).code
    raced = play_at_random(match_from_challenge(code, no_files), 9)
    assert raced.steps == play_at_random(started(HAUNTED), 9).steps


def test_a_code_holds_how_the_sender_stood_on_coming_to_each_gate():
    match = finished(content=with_foes())
    result = read_run(shared_run(match).code).result
    assert (result.name, result.fate, result.wins) == ("Ada", "champion", 15)
    # A foe is worth 3 experience times 20 points times its act.
    assert result.gate_scores[:8] == (0, 60, 120, 180, 240, 300, 420, 540)
    assert result.score == 1800 + 1000 + 10 * result.hp
    assert result.gate_hps[0] == match.steps[1].state.gladiator.max_hp < result.gate_hps[-1]


def test_a_typed_name_of_twenty_letters_and_its_ghost_are_kept_whole():
    name = "Maximiliana the Bold"
    match = finished(f"{2**64 - 1}+b5.13.20+g9.6.18.{name}", with_foes(), name=name, tier=5)
    assert read_run(shared_run(match).code) == shared_run(match)


@given(names, names, st.integers(0, 2**64 - 1), st.randoms(use_true_random=False))
def test_the_largest_run_fits_and_loses_nothing_that_decides_it(name, ghost, seed, dice):
    run = shared_run(play_at_random(started(HAUNTED), 1))
    ghost = packing.PackedGhost(14, 199, 199, ghost)
    course = replace(run.course, seed=Seed.of(seed), last_bosses=(197, 198, 199), ghost=ghost)
    hps, scores = dice.sample(range(1, 201), 15), (0, *sorted(dice.sample(range(10**9), 14)))
    result = replace(run.result, name=name, score=10**9, gate_hps=tuple(hps), gate_scores=scores)
    code = replace(run, course=course, result=result).code
    read = read_run(code)
    assert len(code) <= 120 and read.course.is_same_as(course)
    assert replace(read.result, name=name, gate_scores=scores) == result
    assert name.startswith(read.result.name) and ghost.name.startswith(read.course.ghost.name)


def test_a_code_survives_a_chat():
    run = shared_run(finished(HAUNTED))
    quoted = "\r\n> ".join(textwrap.wrap(run.code, 30))
    for text in (
        f'Beat this: "{run.code.lower()}"!',
        f"> {quoted}\r\nwell-played",
        f"`{run.code}`",
    ):
        assert read_run(text) == run


def test_every_wrong_or_missing_character_is_refused():
    code = shared_run(finished(HAUNTED)).code
    for at in range(4, len(code)):
        for other in ("", "1" if code[at] == "0" else "0"):
            with pytest.raises(InputError, match="damaged"):
                read_run(code[:at] + other + code[at + 1 :])


@pytest.mark.parametrize(
    ("place", "number", "cause"),
    [(0, 0, "a fight code"), (1, 3, "version 3 of the Gauntlet's rules"), (2, 2, "format 2")],
)
def test_a_code_of_another_mode_rules_or_format_is_refused(place, number, cause):
    bits = "".join(f"{byte:08b}" for byte in decode_code(shared_run(finished()).code))
    bits = f"{bits[: 5 * place]}{number:05b}{bits[5 * place + 5 :]}"
    with pytest.raises(InputError, match=cause):
        read_run(encode_code(int(bits, 2).to_bytes(len(bits) // 8)))


def test_a_code_of_other_content_is_refused_with_the_cause(small_gauntlet):
    other = with_foes(hp=2)
    built_in, own = (shared_run(finished(content=each)).code for each in (CONTENT, other))
    with pytest.raises(InputError, match="the sender's content file"):
        match_from_challenge(own, lambda: [with_foes(hp=3)])
    assert match_from_challenge(own, lambda: [with_foes(hp=3), other]).setup.content == other
    assert match_from_challenge(built_in, lambda: [other]).setup.content == CONTENT
    small_gauntlet(other)
    with pytest.raises(InputError, match="another version of the game"):
        match_from_challenge(built_in, no_files)


def test_a_fingerprint_follows_all_that_changes_a_run_and_no_wording():
    def with_first_foe(**changes):
        return replace(CONTENT, foes=(replace(CONTENT.foes[0], **changes), *CONTENT.foes[1:]))

    def drawn(weights):
        nip, bite = CONTENT.foes[0].intents
        return with_first_foe(intents=(replace(nip, next=weights), bite))

    same = [with_first_foe(advice="Duck."), json.decode(json.encode(CONTENT), type=Content)]
    assert {fingerprint_of(each) for each in same} == {fingerprint_of(CONTENT)}
    others = [CONTENT, with_first_foe(gold=21), replace(CONTENT, foes=CONTENT.foes[::-1])]
    others += [drawn({"Nip": 1, "Bite": 2}), drawn({"Bite": 2, "Nip": 1})]
    assert len({fingerprint_of(each).digest for each in others}) == len(others)


def test_a_position_comes_back_whole():
    puzzles = positions(with_ghost_fought()) + positions(play_at_random(started(3, tier=5), 2))
    for puzzle in puzzles:
        code = puzzle_code(puzzle)
        read = read_puzzle(code, no_files)
        assert read.state.bout == replace(puzzle.state.bout, rerolls=0) and len(code) <= 120
        assert read.state.gladiator.perks == tuple(
            replace(perk, price=read.state.gladiator.weapon.price)
            if "Ghost's" in perk.name
            else perk
            for perk in puzzle.state.gladiator.perks
        )
    assert any("Ghost's" in puzzle.state.gladiator.weapon.name for puzzle in puzzles)


def test_bytes_with_a_true_checksum_are_refused_or_can_be_played():
    dice, match, fates = random.Random(28), with_ghost_fought(), Counter()
    codes = [shared_run(match).code, *map(puzzle_code, positions(match)[5::20])]
    for _ in range(1500):
        data = bytearray(decode_code(dice.choice([codes[0], dice.choice(codes)])))
        for _ in range(dice.choice([1, 1, 2, 8])):
            data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        at = dice.randrange(len(data))
        data = dice.choice([data, data, data, data[:at], data[:at] + dice.randbytes(60)])
        code = encode_code(bytes(data))
        try:
            if is_puzzle := packing.open_code(code)[0].is_puzzle:
                played = puzzle_match(read_puzzle(code, no_files))
            else:
                played = match_from_challenge(code, no_files)
        except InputError as error:
            assert str(error).isprintable()
            fates["refused"] += 1
            continue
        played.act(played.decision.actions[0])
        assert isinstance(played.actions[-1], Place) == is_puzzle
        assert json.decode(json.encode(played.setup), type=played.rules.setup_type) == played.setup
        if not is_puzzle:
            played.concede(0)
            assert read_run(shared_run(played).code).course.seed == played.seed
        fates["puzzle" if is_puzzle else "run"] += 1
    assert min(fates[fate] for fate in ("refused", "puzzle", "run")) > 30


def test_challenge_prints_the_code_alone_and_python_plays_it(cli, tmp_path):
    match, record = finished(HAUNTED, tier=2), tmp_path / "run.json"
    record.write_bytes(write_record(match))
    assert cli("challenge", record) == (0, f"{shared_run(match).code}\n", "")
    game, sent = (
        dnd_arena.Game("gauntlet", challenge=shared_run(match).code),
        json.decode(record.read_bytes()),
    )
    assert [event for action in sent["actions"] for event in game.step(action)] == sent["events"]
    record.write_text(game.result().json, encoding="utf-8")
    assert match_from_file(record).steps == match.steps


def test_a_run_that_can_have_no_code_says_why(cli, tmp_path):
    practice = play_until(finished().take_over(3, Seed.of(2)))
    for match, cause in ((started(), "is not over"), (practice, "for practice")):
        (tmp_path / "run.json").write_bytes(write_record(match))
        assert cause in cli("challenge", tmp_path / "run.json").refusal
    for name, cause in (("gauntlet-1", "version 1 of the rules"), ("arena-1", "a record of arena")):
        assert cause in cli("challenge", GOLDEN / "records" / f"{name}-standard.json").refusal


def test_a_code_in_the_wrong_place_says_where_it_goes(cli):
    code, puzzle = shared_run(finished()).code, puzzle_code(positions(finished())[0])
    assert "dnd-arena race" in cli("replay", code).refusal
    assert "dnd-arena replay" in cli("race", dnd_arena.fight(seed=1).code).refusal
    assert "a challenge code starts with DA1-" in cli("race", "dragon").refusal
    for mode, arguments, cause in (
        ("gauntlet", {"challenge": code, "seed": 1}, "give it alone"),
        ("gauntlet", {"challenge": puzzle}, "is a puzzle"),
        ("gauntlet", {"challenge": 7}, "is text"),
        ("tactics", {"challenge": code}, "no challenge codes"),
    ):
        with pytest.raises(dnd_arena.InputError, match=cause):
            dnd_arena.Game(mode, **arguments)
