import logging
import os
import socket

import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.lab import pools, simulation
from dnd_arena.lab.job import Job, LabError
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import simulate
from dnd_arena.lab.tally import StoppingRule
from tests.wine import UNDER_WINE

distributed = pytest.importorskip("distributed")

if UNDER_WINE:
    # distributed waits to read one time five times over, which Wine's finer clock never gives.
    pytest.skip("needs Windows' own clock, not Wine's", allow_module_level=True)


def test_a_cluster_gives_the_same_results_even_if_a_worker_is_killed(cli, tmp_path, monkeypatch):
    import psutil

    # One test, so that parallel test runs start one cluster between them.
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
        silence_logs=logging.CRITICAL,
    ) as cluster:
        address, pids = cluster.scheduler_address, [w.pid for w in cluster.workers.values()]
        sockets = [c for pid in (os.getpid(), *pids) for c in psutil.Process(pid).net_connections()]
        assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} == {"127.0.0.1"}

        bot, content = tmp_path / "mine.py", tmp_path / "ogre.toml"
        bot.write_text("def play(game):\n    return game.suggest('easy')\n", encoding="utf-8")
        ogre = "[army.units.Ogre]\nhit_points = 90\nattack = 9\ncooldown = 8\n"
        content.write_text(ogre, encoding="utf-8")
        for command in (
            ("simulate", f"bot={bot}:play", "random", "--mode", "skirmish", "-n", 2),
            (
                "sweep",
                "ogre",
                "marine",
                "--mode",
                "army",
                "--content",
                content,
                "--vary",
                "b.count=1,9",
            ),
            ("simulate", "--mode", "heroes", "-n", 40),
            ("balance", "skirmish", "--only", "campaign", "-n", 1),
            ("sweep", "level=2", "level=2", "--vary", "a.str=8..12"),
            ("careers", "-n", 6, "--rolls", 1, "--least-odds", 0),
        ):
            command += ("--seed", 1, "--json")
            assert cli(*command, "--cluster", address).json == cli(*command).json

        with monkeypatch.context() as patch:
            here = os.getpid()
            patch.setattr(pools, "version", lambda _: "2.0" if os.getpid() == here else "1.0")
            failed = cli("simulate", "--cluster", address)
            assert failed.status == 1 and "version 1.0 of the game, not 2.0" in failed.err

        job, seed = Job.find("level=3", "level=3"), Seed.of(1)
        with Runner(cluster=address, chunk_size=100) as runner:
            tallies = simulate(job, seed, StoppingRule(3000), runner, "python")
            assert next(tallies).n == 100
            psutil.Process(pids[0]).kill()
            *_, tally = tallies
        assert tally == simulation.play(job, seed, "python", range(3000))

        monkeypatch.setattr(pools, "NO_WORKERS_SECONDS", 0.5)
        with Runner(cluster=address, chunk_size=100) as runner:
            tallies = simulate(job, seed, StoppingRule(10**7), runner, "python")
            assert next(tallies).n == 100
            cluster.scale(0)
            with pytest.raises(LabError, match="has had no workers"):
                list(tallies)


def test_an_address_with_no_scheduler_is_refused(cli, monkeypatch):
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    assert "scheduler's address" in cli("simulate", "--cluster", " ").refusal
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "cannot reach a dask scheduler" in cli("simulate", "--cluster", address).refusal
