import time
from contextlib import closing

from dnd_arena.core.record import write_record
from dnd_arena.modes.tactics.online.protocol import Watch
from dnd_arena.storage.store import Store
from tests.modes.tactics.online.harness import WAIT, dead_address, until
from tests.ui.harness import Terminal

# What the screen shows when it asks, and the answer: the best defence, or else the first thing on
# the menu for the nearest enemy. Two Enters in a row would be taken for one doubled key.
DEFEND = ("must choose a defence", ["a"])
ORDER = ("Tab enemy", ["tab", "enter", "down", "up", "enter"])


def test_two_terminals_fight_to_the_end_while_a_third_watches(network, tmp_path):
    network.serve()

    def terminal(person, *arguments):
        env = {"DND_ARENA_HOME": str(tmp_path / person)}
        command = (*arguments, str(network.address), "--speed", "instant")
        return network.enter_context(Terminal(*command, env=env))

    cy = terminal("Cy", "watch")
    seats = [terminal(name, "join", "--name", name, "--team", "Brynja") for name in ("Ada", "Bea")]
    cy.expect("Waiting for a public match")
    for seat in seats:
        seat.expect("Start Game")
        seat.press("s").expect("Waiting for an opponent", "Ada vs. Bea")

    judge = network.client(Watch())
    until(lambda: judge.was_live, judge)
    match, pressed_at, deadline = judge.match, {}, time.monotonic() + 3 * WAIT
    while not judge.done:
        assert time.monotonic() < deadline, "\n".join(seat.text for seat in seats)
        judge.poll(timeout=0.01)
        for screen in (cy, *seats):
            while screen.read(0.003):
                pass
        # Keys that come before the screen has the turn are dropped, so a player presses again.
        if match.decision and time.monotonic() > pressed_at.get(len(match.steps), 0) + 1:
            cue, keys = DEFEND if match.state.incoming else ORDER
            if cue in (mover := seats[match.decision.seat]).text:
                mover.press(*keys)
                pressed_at[len(match.steps)] = time.monotonic()

    assert judge.record.outcome.reason == "last team standing"
    for person, screen in zip(("Cy", "Ada", "Bea"), (cy, *seats), strict=True):
        screen.expect("Verified: every roll")
        with closing(Store(tmp_path / person)) as store:
            (row,) = store.matches.finished(0, 9)
            assert write_record(store.matches.load(row.id).match) == write_record(judge.record)


def test_a_server_that_is_not_there_is_named_before_any_screen():
    with dead_address() as nowhere:
        for command in ("join", "watch"):
            with Terminal(command, str(nowhere)) as terminal:
                assert terminal.finish() == 2
                assert terminal.text.startswith(f"dnd-arena: no server is running at {nowhere}")
