import signal
import socket

import pytest

from tests.modes.tactics.online.fixtures import network_fixture  # noqa: F401
from tests.modes.tactics.online.harness import CONTENT, WAIT


@pytest.mark.posix("signals that one process can send to another")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_it_needs_no_set_up_listens_on_loopback_and_stops_cleanly(network, home, stop):
    stop = signal.Signals[stop]
    process = network.spawn_server(
        "--turn-time", 77, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)
    )
    assert network.address.host == "127.0.0.1"
    _, _, turn = network.pair()
    assert 70 < turn["seconds"] <= 77
    process.send_signal(stop)
    _, errors = process.communicate(timeout=WAIT)
    assert process.returncode == 0
    assert "begins: Ada vs. Bea" in errors and "Traceback" not in errors
    assert [path.name for path in home.iterdir()] == [f"server-{network.address.port}.sqlite3"]


@pytest.mark.posix("SIGHUP")
def test_under_nohup_it_outlives_its_terminal(network):
    process = network.spawn_server(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.send_signal(signal.SIGHUP)
    mover, _, _ = network.pair()
    assert mover.send("resign").next("end", "stopping")["type"] == "end"


def test_a_port_in_use_is_named(network, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = network.spawn("serve", "--port", port)
        output, errors = process.communicate(timeout=WAIT)
    assert (process.returncode, output, home.exists()) == (2, "", False)
    assert (
        errors == f"dnd-arena: port {port} is in use; stop what uses it, or choose another port\n"
    )


def test_it_offers_its_content_and_lets_the_named_site_in(network):
    network.spawn_server("--content", CONTENT, "--allow-origin", "https://Arena.example/")
    offer = network.wire(origin="https://arena.example").greet("lobby").next("offer")
    assert "Wren" in offer["characters"] and "Pit" in offer["maps"]


def test_bad_content_is_refused_before_anything_is_made(cli, home, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text(CONTENT.read_text().replace("Short Bow", "Shot Bow"))
    assert "nearest: Short Bow" in cli("serve", "--port", 0, "--content", path).refusal
    assert not home.exists()
