"""Running a long series in chunks, here or on workers, with the results kept in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import ExitStack
from math import ceil
from time import perf_counter
from typing import TYPE_CHECKING, Self, TypeVar

from dnd_arena.lab.job import LabError

if TYPE_CHECKING:
    from dnd_arena.lab.pools import Pool

T = TypeVar("T")

MAX_JOBS = 256
# Long enough to hide the cost of sending a chunk, short enough for Ctrl-C and the progress bar.
CHUNK_SECONDS = 0.1
# Work that would take less than this in one process does not repay starting more.
WORTH_WORKERS_SECONDS = 2.0


def _timed(work: Callable[[range], T], places: range) -> tuple[T, float]:
    started = perf_counter()
    return work(places), (perf_counter() - started) / len(places)


class Runner:
    """Runs work in chunks. With `jobs` left open, it starts workers once the work proves long."""

    def __init__(
        self, jobs: int | None = None, cluster: str | None = None, chunk_size: int | None = None
    ) -> None:
        self._jobs = jobs
        self._cluster = cluster
        self._fixed_size = chunk_size
        self._size = chunk_size or 1
        self._least = 1
        self._pools: dict[bool, Pool] = {}
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._open.__exit__(*error)  # type: ignore[arg-type]

    def run(
        self,
        work: Callable[[range], T],
        places: range,
        ahead: int = 0,
        threaded: bool = False,
        least: int = 1,
    ) -> Iterator[T]:
        """The results of `work` on consecutive chunks of `places`.

        `ahead` is how many places later calls will bring. `threaded` work releases the GIL.
        `least` is the smallest chunk that is worth making.
        """
        self._size, self._least = self._fixed_size or least, least
        shared = self._cluster is not None or (self._jobs or 1) > 1
        shared |= self._jobs is None and (threaded or bool(self._pools))
        spent = 0.0
        while places and not shared:
            chunk, places = places[: self._size], places[self._size :]
            result, each = _timed(work, chunk)
            self._resize(len(chunk), each)
            yield result
            # The first chunks also pay for imports, so they say little about the rest.
            spent += each * len(chunk)
            if self._jobs is None and (spent > CHUNK_SECONDS or (ahead and not places)):
                shared = each * (len(places) + ahead) > WORTH_WORKERS_SECONDS
        if shared:
            yield from self._share(work, places, self._open_pool(threaded))

    def _share(self, work: Callable[[range], T], places: range, pool: "Pool") -> Iterator[T]:
        """Runs the work on the pool in chunks, and yields each chunk's result in order."""
        # Few chunks are out at a time, so memory does not grow with the series.
        out: deque[tuple[int, Future[tuple[T, float]]]] = deque()
        try:
            while places or out:
                while places and len(out) < 3 * pool.workers:
                    size = self._fixed_size or min(self._size, ceil(len(places) / pool.workers))
                    chunk, places = places[:size], places[size:]
                    out.append((len(chunk), pool.submit(_timed, work, chunk)))
                size, future = out.popleft()
                result, each = pool.result_of(future)
                self._resize(size, each)
                yield result
        except (BrokenExecutor, CancelledError):
            lost = "a worker process was killed" if self._cluster is None else "the cluster is gone"
            raise LabError(lost) from None

    def _resize(self, size: int, each: float) -> None:
        if self._fixed_size is None:
            self._size = max(self._least, min(16 * size, int(CHUNK_SECONDS / max(each, 1e-9))))

    def _open_pool(self, threaded: bool) -> "Pool":
        from dnd_arena.lab import pools

        threaded &= self._cluster is None
        if threaded not in self._pools:
            count = self._jobs or pools.cores()
            if self._cluster is not None:
                opening = pools.cluster(self._cluster)
            else:
                opening = pools.threads(count) if threaded or count == 1 else pools.processes(count)
            self._pools[threaded] = self._open.enter_context(opening)
        return self._pools[threaded]
