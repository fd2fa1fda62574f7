"""Keep several calls in flight, and let them end when the run is stopped."""

from collections.abc import Callable
from threading import Event, Thread


def in_threads(call: Callable[[int], None], count: int, threads: int, halted: Event) -> None:
    """Call with each number under `count`. A fault or Ctrl-C sets `halted`, and starts no more.

    The threads are daemons, since Python waits for a pool's even after a second Ctrl-C.
    """
    places = iter(range(count))
    faults: list[BaseException] = []

    def work(ended: Event) -> None:
        try:
            begun.wait()
            while not halted.is_set() and (place := next(places, None)) is not None:
                call(place)
        except BaseException as fault:
            faults.append(fault)
            halted.set()
        finally:
            ended.set()

    started: list[Event] = []
    begun = Event()  # No call is made by a thread that a Ctrl-C could leave unlisted.
    try:
        for _ in range(min(threads, count)):
            Thread(target=work, args=(ended := Event(),), daemon=True).start()
            started.append(ended)
        begun.set()
        for ended in started:
            ended.wait()
    finally:  # The calls in flight are paid for, so they end and are kept.
        halted.set()
        begun.set()
        for ended in started:
            ended.wait()
    if faults:
        raise faults[0]
