from collections import Counter
from hashlib import blake2b

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dnd_arena.core import splitmix
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError

# The outputs of the reference splitmix64.c for the seed 1234567.
PUBLISHED = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]
states = st.integers(0, 2**64 - 1)


def test_splitmix64_gives_its_published_values():
    state, outputs = 1234567, []
    for _ in PUBLISHED:
        state, _ = splitmix.roll(state, 6)
        outputs.append(splitmix.mix(state))
    assert outputs == PUBLISHED
    assert splitmix.mix(splitmix.GAMMA) == 0xE220A8397B1DCDAF  # the first for the seed 0


def test_a_roll_is_the_outputs_top_63_bits_modulo_the_sides():
    dice = Dice(1234567)
    assert [dice.roll(20) for _ in PUBLISHED] == [value // 2 % 20 + 1 for value in PUBLISHED]


def test_a_d20_is_fair():
    dice = Dice(1)
    counts = Counter(dice.roll(20) for _ in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    # Chi-squared with 19 degrees of freedom exceeds 43.8 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


@given(states, st.integers(1, 100), st.integers(1, 20))
def test_several_dice_are_the_sum_of_single_rolls(state, sides, count):
    singles = Dice(state)
    assert Dice(state).roll(sides, count) == sum(singles.roll(sides) for _ in range(count))


@given(states, st.integers(0, 8))
def test_a_sample_repeats_nothing(state, count):
    sample = Dice(state).sample("abcdefgh", count)
    assert len(set(sample) & set("abcdefgh")) == len(sample) == count


@pytest.mark.parametrize(
    ("text", "number"), [("42", 42), (" 042 ", 42), (0, 0), (str(2**64 - 1), 2**64 - 1)]
)
def test_a_decimal_seed_is_that_number(text, number):
    assert Seed.of(text) == Seed(str(number), number)


@pytest.mark.parametrize("text", ["dragon", "Dragon", "-1", "4.2", "٤٢", "李雷", str(2**64)])
def test_other_seeds_are_hashed(text):
    digest = blake2b(text.encode(), digest_size=8).digest()
    assert Seed.of(text) == Seed(text, int.from_bytes(digest, "big"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "empty"), ("x" * 201, "200"), ("a\x1b[2J", "control"), ("\udcff", "invalid byte")],
    ids=["blank", "long", "escape", "surrogate"],
)
def test_a_bad_seed_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Seed.of(text)


def test_drawn_seeds_differ():
    assert Seed.given_or_drawn(None) != Seed.given_or_drawn(None)
    assert Seed.given_or_drawn(0).number == 0


@given(states)
@example(splitmix.SERIES_STREAM)
def test_every_purpose_has_a_stream_of_its_own(number):
    seed = Seed.of(number)
    purposes = [value for name, value in vars(splitmix).items() if name.endswith("_STREAM")]
    starts = [seed.stream(purpose).state for purpose in purposes]
    starts += [seed.keyed(*key).state for key in [("step", 1), ("step", 11), ("step", 1, 1)]]
    assert len(set(starts)) == len(starts)
    # A series' seeds are no states, and may equal one: SplitMix64 maps 0 to itself.
    assert len({splitmix.series_seed(number, index) for index in range(100)}) == 100


@pytest.mark.parametrize("state", [0, 1, 2**63, 2**64 - 1, 0x1234_5678_9ABC_DEF0])
@pytest.mark.parametrize(("sides", "count"), [(4, 240), (20, 1), (2**62, 7), (6, 0)])
def test_many_rolls_at_once_are_those_made_one_by_one(state, sides, count):
    together, apart = Dice(state), Dice(state)
    assert together.roll_many(sides, count) == [apart.roll(sides) for _ in range(count)]
    assert together.state == apart.state
