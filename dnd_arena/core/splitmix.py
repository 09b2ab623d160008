"""SplitMix64 as integer-only functions, so that numba can compile them unchanged.

Every constant is at least 2**63, which makes numba type it, and so the state, as uint64.
"""

MASK = 0xFFFF_FFFF_FFFF_FFFF
GAMMA = 0x9E37_79B9_7F4A_7C15

# Purposes for `derive`, from the hexadecimal digits of pi.
FIGHT_STREAM = 0xA409_3822_299F_31D0
SETUP_STREAM = 0xBE54_66CF_34E9_0C6C
SIDE_A_STREAM = 0xC0AC_29B7_C97C_50DD
SIDE_B_STREAM = 0x9216_D5D9_8979_FB1B
SERIES_STREAM = 0xD131_0BA6_98DF_B5AC


def mix(state: int) -> int:
    """The generator's output for a state."""
    state = ((state ^ (state >> 30)) * 0xBF58_476D_1CE4_E5B9) & MASK
    state = ((state ^ (state >> 27)) * 0x94D0_49BB_1331_11EB) & MASK
    return state ^ (state >> 31)


def roll(state: int, sides: int) -> tuple[int, int]:
    """The next state, and a roll from 1 to `sides` with a bias below sides / 2**63."""
    state = (state + GAMMA) & MASK
    # Dropping a bit keeps the value the same whether numba reads it as signed or not.
    return state, (mix(state) >> 1) % sides + 1


def derive(seed: int, purpose: int) -> int:
    """The first state of the seed's stream for one purpose."""
    return mix(seed ^ purpose)


def series_seed(seed: int, index: int) -> int:
    """The seed of match `index` in a simulation, whatever else has been played."""
    return mix((derive(seed, SERIES_STREAM) + index * GAMMA) & MASK)
