"""Pools of workers: threads, processes and a dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted
from dnd_arena.lab import extras
from dnd_arena.lab.job import LabError

T = TypeVar("T")

CONNECT_SECONDS = 5
NO_WORKERS_SECONDS = 10  # time for dask to restart a worker that died


class Pool(NamedTuple):
    submit: Callable[..., Future[Any]]
    workers: int
    result_of: Callable[[Future[Any]], Any] = Future.result


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def threads(count: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(count)
    try:
        yield Pool(executor.submit, count)
    finally:
        executor.shutdown(cancel_futures=True)


class _Processes(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Submits work with Ctrl-C blocked, so that a worker started for it ignores Ctrl-C."""
        # Submitting may start a worker, which inherits the mask: Ctrl-C cannot catch it starting.
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _exit_with_parent(lifeline: Any) -> None:
    """End this worker as soon as the parent lets go of the pipe, even by being killed."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def processes(count: int) -> Iterator[Pool]:
    """Opens a pool of worker processes, which end when this process does."""
    if sys.platform == "win32":
        count = min(count, 61)  # the most that it can wait for
    # Forking is unsafe beside the progress bar's thread, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with lifeline, _Processes(count, context, _exit_with_parent, (lifeline,)) as executor, held:
        yield Pool(executor.submit, count)


def _check_versions(client: Any) -> None:
    """Raises LabError if a worker has another release, whose computer players may differ."""
    ours = version("dnd_arena")
    for theirs in client.run(version, "dnd_arena").values():
        if theirs != ours:
            raise LabError(f"a worker has version {theirs} of the game, not {ours}")


def _result_while_staffed(client: Any, future: Any) -> Any:
    """Waits for the result, but raises LabError once the cluster has long had no workers."""
    staffed = monotonic()
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=NO_WORKERS_SECONDS / 2)
        if client.nthreads():
            staffed = monotonic()
        elif monotonic() - staffed > NO_WORKERS_SECONDS:
            raise LabError(f"the cluster has had no workers for {NO_WORKERS_SECONDS} seconds")


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    """Opens a pool on the dask cluster whose scheduler is at the address."""
    extras.require("distributed", "--cluster")
    from distributed import Client, KilledWorker

    # Results still on their way when the work is cut short would each log a traceback.
    for logger in ("distributed.client", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    # Given no address, dask would start a cluster of its own.
    if not address.strip():
        raise InputError("--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786")
    connect: Any = Client
    try:
        client = connect(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a dask scheduler at {quoted(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise LabError(f"the cluster at {quoted(address)} has no workers") from None
        try:
            _check_versions(client)
            count = max(sum(client.nthreads().values()), 1)
            # Not dask's Executor, which fails if a worker dies just as its result is fetched.
            submit = partial(client.submit, pure=False)
            yield Pool(submit, count, partial(_result_while_staffed, client))
        except LabError:
            raise
        except KilledWorker as error:
            raise LabError(f"the cluster's workers keep dying: {error}") from None
        except (ImportError, RuntimeError, OSError) as error:
            advice = "its scheduler and workers need this version of the game"
            raise LabError(f"the cluster failed ({advice}): {error}") from None
