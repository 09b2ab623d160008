"""Every engine must give the game's own fights, seed for seed."""

import inspect

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.lab import extras, simulation
from dnd_arena.lab.job import Job, LabError
from dnd_arena.modes.arena.rules.sides import FIELDS

needs_numba = pytest.mark.skipif(not extras.installed("numba"), reason="needs the lab extra")

_own_weapons = st.builds(
    "{}d{} {}-20/x{}".format, *(st.integers(*ends) for ends in ((1, 20), (1, 100), (1, 20), (2, 3)))
)
_values = {field: st.sampled_from(values) for field, values in FIELDS.items() if values}
_values["hp"] = st.integers(1, 120).map(str)
_values["weapon"] |= _own_weapons
_values["weapon"] |= st.builds(
    "{}d{}+{}d{}+1d100+2d3{:+}/x{}".format,
    *(st.integers(*ends) for ends in ((1, 3), (1, 12), (1, 14), (1, 12), (-20, 9), (2, 6))),
)
_values |= dict.fromkeys(("str", "dex", "con"), st.integers(3, 30).map(str))
_values["armor"] |= st.builds("+{}/+{}".format, st.integers(0, 12), st.integers(0, 6))
sides = st.none() | st.fixed_dictionaries(_values) | st.fixed_dictionaries({}, optional=_values)
sides |= st.fixed_dictionaries(
    {"ac": st.integers(1, 30).map(str)},
    optional=_values | {"armor": st.sampled_from(FIELDS["armor"])},
)


@pytest.mark.parametrize("engine", ["python", pytest.param("numba", marks=needs_numba)])
@given(a=sides, b=sides, series=st.integers(0, 2**64 - 1), start=st.integers(0, 10**12))
@example(a=None, b=None, series=2**64 - 1, start=0)
@example(a=None, b=None, series=1, start=10**12)
@example(a={"hp": "1000", "weapon": "20d100"}, b={"hp": "1", "str": "8"}, series=2**63, start=1)
def test_an_engine_fights_the_games_own_duels(engine, a, b, series, start):
    job, seed = replace(Job.find(), fields=(a, b)), Seed.of(series)
    for places in (range(start, start + 1), range(start, start + 6)):
        games_own = simulation.tally_matches(job.matchup(), seed, places)
        assert simulation.play(job, seed, engine, places) == games_own


@needs_numba
def test_the_compiled_cache_is_keyed_by_every_source_of_the_rules(monkeypatch):
    from numba.core.serialize import dumps

    from dnd_arena.modes.arena.lab import compiled

    # This is what numba hashes into the key.
    closure = dumps([cell.cell_contents for cell in compiled._compile().py_func.__closure__])
    before, read = compiled.fingerprint(), inspect.getsource
    assert before.encode() in closure
    for name in ("splitmix", "kernel", "frozen_gear", "fighter", "duels"):
        monkeypatch.setattr(
            inspect, "getsource", lambda m, name=name: read(m) + "#" * m.__name__.endswith(name)
        )
        assert compiled.fingerprint() != before


def test_a_worker_with_other_rules_refuses_the_job():
    with pytest.raises(LabError, match="version 2 of the arena rules, not 99"):
        simulation.play(replace(Job.find(), rules=99), Seed.of(1), "python", range(1))
