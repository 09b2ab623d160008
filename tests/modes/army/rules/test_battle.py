import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.narration import transcript
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules, match_from_code
from dnd_arena.modes.army.content import PRESETS
from dnd_arena.modes.army.mode import MODE
from dnd_arena.modes.army.rules import battle as clock
from dnd_arena.modes.army.rules.army import Army, Battle, Roster
from dnd_arena.modes.army.rules.battle import Barrage, Volley
from dnd_arena.modes.army.rules.units import Unit
from tests.modes.army.rules.naive import naive_battle

own_units = st.builds(
    Unit, st.just("Own"), st.integers(1, 40), st.integers(1, 25), st.integers(1, 6), st.just(7)
)
squads = st.tuples(own_units | st.sampled_from([*PRESETS.values()]), st.integers(1, 12))


def battles(variant, most_squads):
    army = st.lists(squads, min_size=1, max_size=most_squads).map(lambda s: Army.of("Army", s))
    return st.builds(Battle, st.just(variant), st.tuples(army, army))


any_battle = battles("stack", 1) | battles("line", 6)


def battle_of(variant, a, b):
    return Battle(variant, (MODE.parse_side({"units": a}), MODE.parse_side({"units": b})))


def play(battle):
    return Match(MODE.rules, battle, Seed.of(1))


def volleys_of(match):
    return [event for event in match.events if isinstance(event, Volley)]


def walls(size, cooldown=1):
    return Army.of("Walls", [(Unit("Wall", 10_000, 1, cooldown, 1), size)])


@pytest.mark.parametrize(
    ("variant", "a", "b", "winner", "survivors", "ticks"),
    [
        ("stack", "10 Marine", "2 Siege Tank", 0, (8, 0), 90),
        ("stack", "5 Marine", "5 Marine", None, (0, 0), 225),
        ("line", "1 Goliath, 4 Marine", "2 Vulture, 3 Firebat", 1, (0, 3), 120),
    ],
)
def test_the_reference_battles(variant, a, b, winner, survivors, ticks):
    battle = battle_of(variant, a, b)
    outcome = play(battle).outcome
    assert (outcome.winner, outcome.survivors, outcome.ticks) == (winner, survivors, ticks)
    odds = MODE.exact_odds.odds(*battle.armies, variant)
    assert (odds.win, odds.loss, odds.draw) == (winner == 0, winner == 1, winner is None)


@settings(max_examples=settings().max_examples * 4)
@given(any_battle)
def test_the_engine_agrees_with_the_naive_model(battle):
    volleys, survivors, ticks = naive_battle(battle.variant, battle.armies)
    match = play(battle)
    assert (match.outcome.survivors, match.outcome.ticks) == (survivors, ticks)
    assert match.state.rounds == len({volley[0] for volley in volleys})
    if match.state.rounds <= clock.DETAILED_ROUNDS:
        assert [msgspec.structs.astuple(event) for event in volleys_of(match)] == volleys


def test_barrages_add_up_to_the_volleys_that_they_stand_for():
    a = Army.of("A", [(Unit("Slow", 900, 3, 7, 1), 2), (Unit("Quick", 300, 1, 2, 1), 3)])
    battle = Battle("line", (a, Army.of("B", [(Unit("Even", 700, 2, 3, 1), 4)])))
    volleys, _, _ = naive_battle("line", battle.armies)
    events = volleys_of(play(battle))
    assert any(isinstance(event, Barrage) for event in events) and len(events) < len(volleys) / 3
    covered = 0
    for event in events:
        since = event.since if isinstance(event, Barrage) else event.tick - 1
        parts = [v for v in volleys if v[1] == event.attacker and since < v[0] <= event.tick]
        sums = tuple(sum(part[column] for part in parts) for column in (2, 3, 4))
        assert (event.shots, event.damage, event.kills) == sums
        assert (event.units_left, event.hp_left) == parts[-1][5:]
        covered += len(parts)
    assert covered == len(volleys)


@given(any_battle)
def test_swapping_the_sides_swaps_the_result(battle):
    forward, backward = play(battle), play(Battle(battle.variant, battle.armies[::-1]))
    assert forward.outcome.survivors == backward.outcome.survivors[::-1]
    assert forward.outcome.ticks == backward.outcome.ticks


@given(any_battle)
def test_codes_and_records_hold_the_whole_battle(battle):
    match = play(battle)
    for again in (match_from_code(fight_code(match)), read_record(write_record(match), find_rules)):
        assert (again.setup, again.events, again.outcome) == (battle, match.events, match.outcome)


def test_damage_beyond_a_kill_carries_on_only_in_stack():
    armies = (
        Army.of("A", [(Unit("Gun", 9, 100, 1, 1), 1)]),
        MODE.parse_side({"units": "5 marine"}),
    )
    assert [play(Battle(v, armies)).outcome.ticks for v in ("stack", "line")] == [2, 5]


def test_the_log_names_who_fired_and_who_fell():
    log = transcript(MODE, play(battle_of("line", "1 Goliath, 4 Marine", "2 Vulture, 3 Firebat")))
    assert log[0] == "Army (A) fields 1 Goliath and 4 Marines, worth 305."
    assert log[2] == "Tick 15. Army (A): 4 Marines hit for 24."
    assert "  Army (A) loses 1 Goliath; 4 left." in log
    assert log[-3:-1] == [
        "Army (B) wins on tick 120 with 3 Firebats left.",
        "Cost lost: Army (A) 305 of 305, Army (B) 180 of 405.",
    ]


@pytest.mark.parametrize(
    "battle",
    [
        battle_of("stack", "1,000,000 marines", "1000000 vultures"),
        battle_of("line", "1000000 battlecruisers", "500000 wraiths, 500000 scvs"),
        Battle("line", (walls(30, cooldown=10_000), walls(30, cooldown=9_999))),
    ],
    ids=["stack", "line", "long"],
)
def test_a_huge_battle_leaves_a_small_record(battle):
    match = play(battle)
    assert min(match.outcome.survivors) == 0 < max(match.outcome.survivors)
    assert len(write_record(match)) < 100_000
    assert len(transcript(MODE, match)) < 1500


def test_a_battle_that_plainly_cannot_finish_is_refused_unfought():
    with pytest.raises(InputError, match="limit of 400,000 volleys"):
        Battle("stack", (walls(10_000), walls(1_000_000, cooldown=10_000)))


def test_a_battle_is_given_up_at_the_limit(monkeypatch):
    monkeypatch.setattr(clock, "VOLLEY_LIMIT", 1000)
    with pytest.raises(InputError, match="over the limit"):
        play(Battle("stack", (walls(5), walls(5))))


def test_a_setup_with_too_many_kinds_of_unit_is_refused():
    zoo = Army.of("Zoo", [(Unit(f"Beast {n}", 1, 1, 1, 1), 1) for n in range(1001)])
    with pytest.raises(InputError, match="length <= 1000"):
        read_record(write_record(play(Battle("line", (zoo, zoo)))), find_rules)


@pytest.mark.parametrize("line", [[], [[1, 3]], [[0, 0]], [[0, 1_000_001]], [[0, 1], [0, 1]]])
def test_an_edited_setup_is_refused(line):
    setup = msgspec.to_builtins(battle_of("stack", "marine", "ghost"))
    setup["armies"][0]["line"] = line
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(setup, Battle)


@given(battles("line", 6), st.data())
def test_the_roster_finds_the_front_of_what_is_left(battle, data):
    army = battle.armies[0]
    everyone = [unit for unit, size in army.squads for _ in range(size)]
    standing = everyone[data.draw(st.integers(0, army.size - 1)) :]
    wounds = data.draw(st.integers(0, standing[0].hit_points - 1))
    roster, health = Roster(army), sum(unit.hit_points for unit in standing) - wounds
    assert roster.front(len(standing), 2) == Army.of("Left", [(u, 1) for u in standing]).squads[:2]
    assert (roster.wounds(len(standing), health), roster.front(0, 2)) == (wounds, [])
