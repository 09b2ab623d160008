from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import distance, parse_square, path_to, square_name, walk

SQUARES = list(product(range(6), range(7)))
squares = st.sampled_from(SQUARES)


@given(squares, st.sets(squares, max_size=20), st.integers(0, 12))
def test_walking_agrees_with_a_flood_and_gives_shortest_paths(start, walls, steps):
    flooded = {start: 0}
    for step in range(1, steps + 1):
        dry = set(SQUARES) - walls - set(flooded)
        flooded |= {s: step for s in dry if any(distance(s, wet) == 1 for wet in flooded)}
    reached = walk(start, steps, 6, 7, lambda square: square not in walls)
    assert reached == flooded
    for goal, length in reached.items():
        path = path_to(goal, reached)
        assert (path[0], path[-1], len(path)) == (start, goal, length + 1)
        assert all(distance(a, b) == 1 and b not in walls for a, b in pairwise(path))


def test_squares_have_chess_names():
    assert square_name((2, 3)) == "c4"
    assert [parse_square(f" {square_name(s).upper()} ", 6, 7) for s in SQUARES] == SQUARES


@pytest.mark.parametrize("text", ["", "g1", "a0", "a8", "4c"])
def test_a_square_off_the_map_is_refused(text):
    with pytest.raises(InputError, match="a1 to f7"):
        parse_square(text, 6, 7)
