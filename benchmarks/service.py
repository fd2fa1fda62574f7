"""What HTTP adds to a check, and how the service bears load. `--seconds` is the load's length.

It starts `lastro serve` on loopback with no judge. The rows are made here, and no two are alike.
"""

import argparse
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from select import select
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

import lastro
from tests.service.served import LONG, Served

CLIENTS, PAIRS = 32, 300
_NUMBERS = count(1000)


def new_row():
    """Its id, its wrong figure and its source's figure are its own."""
    n = next(_NUMBERS)
    return {
        "id": n,
        "answer": f"Revenue was ${n + 500:,} million. Tidewell carried 2.4 million passengers.",
        "context": f"Revenue was ${n:,} million, up 7% from a year earlier. Tidewell carried"
        " 2.4 million passengers in the quarter. We ended it with a fleet of 31 vessels.",
    }


class Client:
    def __init__(self, served):
        self._connection = HTTPConnection(served.address.netloc, timeout=120)
        self._headers = {"Authorization": f"Bearer {served.token}"}

    def ask(self, path, row=None):
        """The status, the parsed body, and the seconds that it took."""
        started = time.perf_counter()
        body = row and json.dumps(row).encode()
        self._connection.request("POST" if row else "GET", path, body, self._headers)
        response = self._connection.getresponse()
        return response.status, json.load(response), time.perf_counter() - started


def overhead(served):
    """Each row goes both ways in turn, so that both meet the same load on the machine."""
    client, checker = Client(served), lastro.Checker(judge="none")
    here, there = [], []
    for _ in range(PAIRS + 20):
        row, started = new_row(), time.perf_counter()
        checker.check_answer(row["answer"], row["context"])
        here.append(time.perf_counter() - started)
        there.append(client.ask("/v1/check", row)[2])
    direct, by_http = (median(own[20:]) * 1000 for own in (here, there))
    added = by_http - direct
    print(f"median: {direct:.2f} ms in process, {by_http:.2f} ms by HTTP, {added:+.2f} ms")
    return added <= max(5, direct / 4)


def load(served, seconds):
    end, server = time.monotonic() + seconds, psutil.Process(served.process.pid)
    times, errors, mixed = [], [], []

    def keep_asking():
        client = Client(served)
        while time.monotonic() < end:
            row = new_row()
            try:
                status, result, took = client.ask("/v1/check", row)
            except (OSError, HTTPException) as error:
                return errors.append(error)
            times.append(took)
            if status != 200:
                errors.append(status)
                continue
            found = result["claims"][0]["findings"][0]["evidence"]["text"]
            own = (row["id"], row["answer"], f"${row['id']:,} million")
            if (result["id"], result["answer"], found) != own:
                mixed.append(row["id"])
        return None

    memory = []
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(keep_asking) for _ in range(CLIENTS)]
        for _ in range(6):
            time.sleep(seconds / 6)
            memory.append(server.memory_info().rss / 2**20)
    for client in clients:
        client.result()
    print(
        f"{CLIENTS} clients for {seconds} s: {len(times)} requests, {len(errors)} errors,"
        f" {len(mixed)} results of another's; median {median(times) * 1000:.0f} ms,"
        f" 99th percentile {quantiles(times, n=100)[-1] * 1000:.0f} ms"
    )
    print("memory, MiB, at each sixth:", *(f"{own:.1f}" for own in memory))
    return not errors and not mixed and memory[-1] <= 1.1 * memory[1]


def health_during_a_slow_request(served):
    slow, client, times = served.send("/v1/check", LONG), Client(served), []
    for _ in range(60):
        time.sleep(0.05)
        times.append(client.ask("/healthz")[2] * 1000)
    print(f"/healthz in a slow request: median {median(times):.0f} ms, worst {max(times):.0f} ms")
    is_unanswered = not select([slow.sock], [], [], 0)[0]
    slow.close()
    return is_unanswered and max(times) < 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f} at the start")
    with TemporaryDirectory() as folder, Served(Path(folder), "--judge", "none") as served:
        held = [overhead(served), load(served, seconds), health_during_a_slow_request(served)]
    raise SystemExit(0 if all(held) else "A target was missed.")


if __name__ == "__main__":
    main()
