"""Fuzz the parsers for crashes, then for slow patterns. Unix only. Exits 1 if it finds either.

    python -m benchmarks.fuzz SEED SECONDS [crashes|growth] [KIND...]

A crash is any exception but InputError, a span that is not the text at its offsets, or a result
that JSON cannot hold. A slow pattern takes over 6 times as long on 4 times the text.
"""

import gc
import random
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import product

from benchmarks.fuzz_inputs import Mutator, real_cases
from benchmarks.fuzz_targets import TARGETS, Case
from lastro import InputError

LENGTH, MOST_GROWTH = 4000, 6
# In seconds of processor time. Less than the first is lost in noise; at the last, a call is ended.
WORTH_TIMING, TICK, LONGEST = 0.04, 0.004, 0.6


class Stuck(BaseException):
    pass


def own_lines(frames):
    """Innermost first."""
    named = ((frame.f_code.co_filename.partition("/lastro/")[2], line) for frame, line in frames)
    return [f"{file}:{line}" for file, line in named if file]


def timed(target, case):
    """The processor time of a call, and the line that took the most of it."""
    lines, start = Counter(), time.process_time()

    def sample(_, frame):
        # A line that does not call on is blamed before those above it, which are as often seen.
        lines.update(dict.fromkeys(own_lines(traceback.walk_stack(frame)), 1))
        if time.process_time() - start > LONGEST:
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise Stuck

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, TICK, TICK)
    with suppress(InputError, Stuck):
        try:
            target(case)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    most = max(lines.values(), default=0)
    hot = next((line for line, count in lines.items() if count > most / 2), "")
    return time.process_time() - start, hot


def crash_of(target, case):
    try:
        timed(target, case)
    except Exception as error:
        lines = own_lines(traceback.walk_tb(error.__traceback__))
        return f"{type(error).__name__} at {lines[-1] if lines else target.__name__}"
    return None


def shrunk(target, case, crash):
    """Drop ever smaller parts of each text while the crash stays."""
    texts = list(case)
    for place in range(3):
        size = len(texts[place])
        while size:
            for at in range(0, len(texts[place]), size)[:24][::-1]:
                fewer = texts.copy()
                fewer[place] = texts[place][:at] + texts[place][at + size :]
                if crash_of(target, Case(*fewer)) == crash:
                    texts = fewer
            size //= 2
    return Case(*(text if len(text) < 300 else f"{text[:200]}…{text[-50:]}" for text in texts))


def tell(found, fault, how):
    if fault not in found:
        found.add(fault)
        print(f"{fault}\n    {how}", flush=True)


def crashes(mutator, target, case, found):
    case = mutator.mutated(case)
    if (crash := crash_of(target, case)) and crash not in found:
        tell(found, crash, f"{target.__name__}: {shrunk(target, case, crash)!a}")


def growth(mutator, target, case, found):
    pumped, how = mutator.pump(case)
    length = LENGTH
    try:
        short, hot = timed(target, pumped(LENGTH))
        if short < WORTH_TIMING / 16 or f"slow at {hot}" in found:
            return
        if short > LONGEST / 12:  # Even a linear reading of the longest would be ended.
            length //= 10
            short = timed(target, pumped(length))[0]
        long, hot = timed(target, pumped(4 * length))
    except Exception:
        tell(found, crash_of(target, pumped(4 * LENGTH)), f"{target.__name__}: {how}")
        return
    if (
        long > max(WORTH_TIMING, min(MOST_GROWTH * short, LONGEST))
        and f"slow at {hot}" not in found
    ):
        # On new lengths, which no cache holds, so that noise is not reported.
        long, longer = (timed(target, pumped(n * length))[0] for n in (5, 10))
        if longer > min(MOST_GROWTH**0.5 * long, LONGEST):
            times = f"{short:.3f} s, {long:.3f} s at 5x, {longer:.3f} s at 10x"
            tell(found, f"slow at {hot}", f"{target.__name__}: {how}: {times}")


def main(seed, seconds, searches):
    mutator, cases, found = Mutator(random.Random(seed)), real_cases(), set()
    for kind, targets in TARGETS.items():  # Patterns are compiled on first use, which is slow.
        for target, case in product(targets, mutator.chance.sample(cases[kind], 5)):
            with suppress(Exception):  # The search will meet it again.
                target(case)
    gc.freeze()
    for search in searches:
        trials, end = 0, time.process_time() + seconds / len(searches)
        while time.process_time() < end:
            kind = mutator.chance.choice([own for own in cases if own in sys.argv] or list(cases))
            target, case = mutator.chance.choice(TARGETS[kind]), mutator.chance.choice(cases[kind])
            search(mutator, target, case, found)
            trials += 1
        print(f"{search.__name__}: {trials:,} trials")
    print(f"{len(found)} faults")
    return bool(found)


if __name__ == "__main__":
    named = [search for search in (crashes, growth) if search.__name__ in sys.argv[3:]]
    sys.exit(main(int(sys.argv[1]), float(sys.argv[2]), named or [crashes, growth]))
