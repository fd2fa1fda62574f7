"""The real `lastro serve`, on loopback, with a home and a temporary folder of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

LASTRO = (sys.executable, "-m", "lastro")
TOKEN = "a/token+of=the-test"
# It takes minutes to check, and a moment to send.
LONG = {
    "answer": " ".join(f"Store {n} sold {n + 7} boats for ${n}.5 million." for n in range(4000)),
    "context": " ".join(f"Store {n} sold {n} boats for ${n}.2 million." for n in range(4000)),
}


class Served:
    def __init__(self, folder, *options, token=TOKEN, command=LASTRO, **variables):
        self.folder, self.token = folder, token
        (folder / "tmp").mkdir(parents=True, exist_ok=True)
        own = {
            "LASTRO_HOME": folder / "home",
            "LASTRO_CACHE": folder / "cache.sqlite",
            "TMPDIR": folder / "tmp",
            "LASTRO_TOKEN": token,
            "PYTHONUTF8": 1,
            **variables,
        }
        self.process = subprocess.Popen(
            [*command, "serve", "--no-browser", "--port", "0", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=folder,
            env=os.environ | {name: str(value) for name, value in own.items()},
        )
        self.said = "".join(self.process.stdout.readline() for _ in range(3))
        assert "\nhttp" in self.said, self.said + self.process.stdout.read()
        self.url = self.said.splitlines()[1]
        self.address = urlsplit(self.url)

    def send(self, path, body=None, **headers):
        """The connection, with the request sent. A path with no slash first is the page's."""
        own = {"Authorization": f"Bearer {self.token}"}
        if not path.startswith("/"):
            path, own = self.address.path + path, {"Origin": f"http://{self.address.netloc}"}
        headers = {
            name.replace("_", "-"): value for name, value in (own | headers).items() if value
        }
        connection = HTTPConnection(self.address.netloc, timeout=60)
        data = json.dumps(body).encode() if isinstance(body, dict | list) else body
        connection.request("GET" if body is None else "POST", path, data, headers)
        return connection

    def ask(self, path, body=None, **headers):
        connection = self.send(path, body, **headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        if "json" in response.headers["Content-Type"]:
            response.json = json.loads(response.text.splitlines()[-1])
        return response

    def family(self):
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def is_idle(self):
        """Whether neither it nor a child of its takes the processor."""

        def spent():
            return sum(sum(own.cpu_times()[:2]) for own in self.family())

        try:
            before = spent()
            time.sleep(0.4)
            return abs(spent() - before) < 0.03
        except psutil.NoSuchProcess:
            return False

    def stop(self):
        """All that it printed, once Ctrl-C has ended it."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.said += self.process.communicate(timeout=60)[0]
        return self.said

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.process.kill()


def eventually(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)
