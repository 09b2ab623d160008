import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import IllegalActionError, InputError
from dnd_arena.core.match import Concede
from dnd_arena.core.record import read_record, write_record
from dnd_arena.core.ruleset import Outcome
from tests.core.race import Fly, Moved, Roll, Walk, find_race, race


def test_an_illegal_action_changes_nothing_and_uses_no_dice():
    match = race(Roll())
    with pytest.raises(IllegalActionError):
        match.act(Fly())
    match.act(Roll())
    assert match.steps == race(Roll(), Roll()).steps


def test_a_finished_match_takes_no_more_actions():
    match = race(Walk(), length=1)
    assert (match.outcome, match.decision) == (Outcome(0, "arrived"), None)
    for attempt in (lambda: match.act(Walk()), lambda: match.concede(0), lambda: match.undo(0)):
        with pytest.raises(IllegalActionError):
            attempt()


def test_each_step_has_dice_keyed_by_its_number():
    rolls = [Moved(Seed.of("race").keyed("step", step).roll(6)) for step in range(1, 6)]
    assert race(*[Roll()] * 5).events == rolls


def test_either_seat_may_concede_at_any_time():
    match = race()
    match.concede(1, "forfeited")
    assert match.outcome == Outcome(0, "forfeited")
    assert match.actions == match.events == [Concede(1, "forfeited")]
    assert read_record(write_record(match), find_race).steps == match.steps


@pytest.mark.parametrize(("seat", "reason"), [(2, "resigned"), (0, ""), (0, "x" * 41), (0, "\x1b")])
def test_a_concession_that_a_record_could_not_hold_is_refused(seat, reason):
    match = race()
    with pytest.raises(InputError):
        match.concede(seat, reason)
    assert match.outcome is None


def test_undo_shortens_the_record_but_never_past_a_roll():
    match = race(Roll(), Walk(), Walk())
    assert not match.can_undo(0)
    match.undo(1)
    match.undo(1)
    assert match.steps == race(Roll()).steps
    assert not match.can_undo(0) and not match.can_undo(1)


def test_taking_over_keeps_the_past_and_changes_the_dice():
    match = race(*[Roll()] * 12, length=99)
    practice = match.take_over(2, Seed.of("again")).play_back([Roll()] * 10)
    assert practice.events[:2] == match.events[:2]
    assert practice.events[2:] == [
        Moved(Seed.of("again").keyed("step", step).roll(6)) for step in range(4, 14)
    ]
    assert (practice.is_practice, match.is_practice, len(match.actions)) == (True, False, 12)
    assert read_record(write_record(practice), find_race).steps == practice.steps
