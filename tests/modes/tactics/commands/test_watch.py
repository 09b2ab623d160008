from dnd_arena.core.narration import transcript
from dnd_arena.modes.tactics.mode import MODE
from tests.modes.tactics.online.fixtures import network_fixture  # noqa: F401
from tests.modes.tactics.online.harness import WAIT, finish, until


def test_into_a_pipe_it_prints_the_log_as_it_happens(network):
    network.serve()
    watcher = network.spawn("watch", network.address, "--room", "Keep")
    assert watcher.stderr.readline() == "Waiting for a match in the room keep.\n"
    seats = [network.client(room="keep"), network.client(room="keep")]
    until(lambda: seats[0].match, *seats)
    first_line = watcher.stdout.readline()  # before anyone has moved
    finish(*seats)
    match = seats[0].record
    log = first_line + watcher.stdout.read()
    assert log.splitlines() == [*transcript(MODE, match), f"Seed: {match.seed.text}"]
    assert watcher.wait(WAIT) == 0
    assert "Verified" in watcher.stderr.read()
