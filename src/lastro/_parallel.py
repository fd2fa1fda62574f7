"""Do the same work on many rows, here, on all cores or on a Dask cluster, in their order."""

from __future__ import annotations

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lastro._errors import InputError
from lastro._version import __version__
from lastro.documents.store import BoundedCache

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Done = TypeVar("Done")

# Below this many rows a core, starting a process costs more than it saves.
_ROWS_WORTH_A_CORE = 400
_LARGEST_BATCH = 256
_BATCH_IN_THIS_PROCESS = 48
_ROUNDS_IN_FLIGHT = 4
_MOST_SOURCES = 100_000
_SECONDS_TO_CONNECT = 15


def map_in_order(
    work: Callable[[Item], Done],
    items: Iterable[Item],
    executor: Executor | None,
    batch_size: int = 32,
    in_flight: int = 64,
) -> Iterator[Done]:
    """Like `Executor.map`, which would read all its input before it yields anything."""
    if executor is None:
        yield from map(work, items)
        return
    pending: deque[Future[list[Done]]] = deque()
    try:
        for batch in _batches(items, batch_size):
            pending.append(executor.submit(_run_batch, work, batch))
            if len(pending) >= in_flight:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _run_batch(work: Callable[[Item], Done], batch: list[Item]) -> list[Done]:
    return [work(item) for item in batch]


@dataclass(frozen=True)
class Workers:
    """With no `jobs`, as many of this machine's cores as the rows are worth."""

    jobs: int | None = None
    scheduler: str | None = None

    def map(
        self,
        work: Callable[[Item], Done],
        rows: Iterable[Item],
        total: int,
        inputs: Callable[[], object] = tuple,
    ) -> Iterator[Done]:
        """`inputs` hashes the files that `work` opens, which another machine must see alike."""
        return self.map_batches(partial(_run_batch, work), rows, total, inputs)

    def map_batches(
        self,
        work: Callable[[list[Item]], list[Done]],
        rows: Iterable[Item],
        total: int,
        inputs: Callable[[], object] = tuple,
        source_of: Callable[[Item], Hashable] = lambda _: None,
    ) -> Iterator[Done]:
        """Like `map`, for work that takes a list of rows and gives a result for each.

        Rows with the same `source_of` go to one worker, unless that leaves another idle.
        """
        jobs = min(self.jobs or min(_cores(), total // _ROWS_WORTH_A_CORE), total)
        if jobs <= 1 and not self.scheduler:
            # Reading, work and writing are each quicker when they do many rows in a row.
            for batch in _batches(rows, min(_BATCH_IN_THIS_PROCESS, 1 + total // 100)):
                yield from work(batch)
            return
        expected = (__version__, inputs()) if self.scheduler else None
        packed = _Packed(pickle.dumps((work, inputs, expected, os.urandom(8))))
        with _cluster(self.scheduler) if self.scheduler else _processes(jobs) as workers:
            size = max(1, min(_LARGEST_BATCH, total // (4 * _ROUNDS_IN_FLIGHT * len(workers))))
            dispatcher = _Dispatcher(packed, workers, size, source_of)
            yield from dispatcher.map(rows)


class _SentRows(NamedTuple):
    worker: int
    # Of its rows in their round.
    positions: list[int]
    future: Future[list[Any]]


class _Dispatcher:
    """Sends rows in rounds of a batch a worker, each source's to the worker that has parsed it."""

    def __init__(
        self,
        work: Callable[[list[Any]], list[Any]],
        workers: Sequence[Executor],
        batch_size: int,
        source_of: Callable[[Any], Hashable],
    ) -> None:
        self._work, self._workers = work, workers
        self._batch_size, self._source_of = batch_size, source_of
        self._worker_of: BoundedCache[int] = BoundedCache(_MOST_SOURCES)
        self._rounds: deque[list[_SentRows]] = deque()

    def map(self, rows: Iterable[Any]) -> Iterator[Any]:
        try:
            for own in _batches(rows, self._batch_size * len(self._workers)):
                self._rounds.append(self._send(own))
                if len(self._rounds) >= _ROUNDS_IN_FLIGHT:
                    yield from self._receive()
            while self._rounds:
                yield from self._receive()
        finally:
            for batch in chain.from_iterable(self._rounds):
                batch.future.cancel()

    def _send(self, rows: list[Any]) -> list[_SentRows]:
        by_source: dict[int, list[int]] = {}
        for position, row in enumerate(rows):
            by_source.setdefault(hash(self._source_of(row)), []).append(position)
        backlogs, shares = [0 for _ in self._workers], [list[int]() for _ in self._workers]
        for batch in chain.from_iterable(self._rounds):
            backlogs[batch.worker] += 0 if batch.future.done() else len(batch.positions)
        for source, positions in by_source.items():
            for part in _batches(positions, self._batch_size):
                idlest, usual = backlogs.index(min(backlogs)), self._worker_of.get(source)
                is_free = usual is not None and backlogs[usual] - min(backlogs) < self._batch_size
                worker = usual if usual is not None and is_free else idlest
                self._worker_of.put(source, worker, 1)
                shares[worker] += part
                backlogs[worker] += len(part)
        return [
            _SentRows(at, share, self._workers[at].submit(self._work, [rows[n] for n in share]))
            for at, share in enumerate(shares)
            if share
        ]

    def _receive(self) -> list[Any]:
        done: dict[int, Any] = {}
        for batch in self._rounds[0]:
            done.update(zip(batch.positions, batch.future.result(), strict=True))
        self._rounds.popleft()
        return [done[position] for position in range(len(done))]


@dataclass(frozen=True)
class _Packed:
    """Work that a worker unpacks once, so that what it has parsed lasts from batch to batch."""

    pickled: bytes

    def __call__(self, batch: object) -> Any:
        return _unpacked(self.pickled)(batch)


@lru_cache(maxsize=2)
def _unpacked(pickled: bytes) -> Any:
    try:
        work, inputs, expected, _ = pickle.loads(pickled)
        if expected is None or expected == (__version__, inputs()):
            return work
    except (InputError, OSError):
        pass
    raise InputError("workers.other_files")


def digests(*opened: Any) -> list[object]:
    """Of source folders and indexes, for `Workers.map`."""
    found = (own and own.digest for own in opened)
    return [digest() if callable(digest) else digest for digest in found]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(count: int) -> Iterator[Sequence[Executor]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        with ExitStack() as stack:
            workers = [
                stack.enter_context(ProcessPoolExecutor(1, initializer=serve_the_parent))
                for _ in range(count)
            ]
            # All start now, as it is unsafe to fork while another's thread is sending rows.
            for started in [worker.submit(int) for worker in workers]:
                started.result()
            yield workers
    except BrokenExecutor:
        raise InputError("workers.killed") from None


def serve_the_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent = import_module("multiprocessing").parent_process()
    threading.Thread(target=partial(_end_with, parent), daemon=True).start()


def _end_with(parent: Any) -> None:
    parent.join()
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Sequence[Executor]]:
    """The scheduler gives a lost worker's batches to another, and each is taken once."""
    if not find_spec("distributed"):
        raise InputError("models.needs_extra", what="--scheduler", extra="dask")
    distributed = import_module("distributed")
    try:
        distributed.comm.resolve_address(address)  # A client that fails on this hangs at exit.
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("workers.no_scheduler", address=address, detail=error) from None
    with client:
        try:
            client.wait_for_workers(1)
            yield [
                client.get_executor(pure=False, workers=[worker], allow_other_workers=True)
                for worker, threads in client.nthreads().items()
                for _ in range(threads)
            ] or [client.get_executor(pure=False)]
        except InputError:
            raise
        except Exception as error:  # Dask's own are many, and a worker may lack Lastro itself.
            if isinstance(error, BrokenPipeError):
                raise
            raise InputError("workers.cluster_failed", detail=repr(error)[:300]) from None
