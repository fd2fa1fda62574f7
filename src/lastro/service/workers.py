"""The page's checks run in other processes, since only a process can be stopped at any moment."""

import multiprocessing
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from lastro._errors import InputError
from lastro._parallel import serve_the_parent
from lastro.service.limits import as_input_error
from lastro.service.streaming import Event, SendEvent

# It is sent to the worker, and so must pickle.
Work = Callable[[SendEvent], Event]


class _WorkerProcess:
    """A process that does one piece of work at a time. Texts reach it by a pipe."""

    def __init__(self) -> None:
        # A fork would copy the server's sockets, and the locks that its threads hold.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work_for, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def kill(self) -> None:
        """End it, and the OCR that it may have started."""
        with suppress(psutil.NoSuchProcess):
            worker = psutil.Process(self.process.pid)
            worker.suspend()  # It starts no other while they are listed.
            for process in (*worker.children(recursive=True), worker):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def _work_for(pipe: Any) -> None:
    serve_the_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            _do(pipe, *pipe.recv())


def _do(pipe: Any, work: Work, lang: str) -> None:
    try:
        outcome = work(pipe.send)
    except Exception as error:
        outcome = Event(problem=as_input_error(error).explain(lang))
    pipe.send(outcome)


class WorkerPool:
    """Keeps one idle worker, which has the judge's models loaded."""

    def __init__(self) -> None:
        self._idle: _WorkerProcess | None = None
        self._lock = threading.Lock()

    def take(self) -> _WorkerProcess:
        """The idle worker, or a new one."""
        with self._lock:
            idle, self._idle = self._idle, None
        return idle if idle and idle.process.is_alive() else _WorkerProcess()

    def give_back(self, worker: _WorkerProcess) -> None:
        """Keep a worker that has finished, in place of any other."""
        with self._lock:
            spare, self._idle = self._idle, worker
        if spare:
            spare.kill()
            spare.process.join()


class WorkerJob:
    """A job whose process is killed if it is cancelled."""

    def __init__(self, workers: WorkerPool, work: Work, lang: str) -> None:
        self._workers, self._work, self._lang = workers, work, lang
        self._worker: _WorkerProcess | None = None
        self._cancelled, self._lock = False, threading.Lock()

    def run(self, tell: SendEvent) -> Event:
        """The work's outcome. Raises InputError if its process ends first."""
        worker = self._workers.take()
        with self._lock:
            self._worker = worker
        if self._cancelled:
            self.cancel()
        outcome: Event | None = None
        with suppress(EOFError, OSError):
            worker.pipe.send((self._work, self._lang))
            while (event := worker.pipe.recv()).progress:
                tell(event)
            outcome = event
        with self._lock:
            self._worker, cancelled = None, self._cancelled
        if outcome is None or cancelled:
            worker.process.join()
            raise InputError("serve.stopped" if cancelled else "serve.crashed")
        self._workers.give_back(worker)
        return outcome

    def cancel(self) -> None:
        """Kill the process, if it is still at this work."""
        with self._lock:
            self._cancelled = True
            if self._worker:
                self._worker.kill()
