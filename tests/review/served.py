"""The real command, serving on loopback."""

import subprocess
import sys


class Served:
    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        self.start()

    def start(self, *options):
        arguments = ["review", str(self.folder), "--no-browser", *(options or self.options)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lastro", *arguments], stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.url = next(line for line in self.process.stdout if line.startswith("http")).strip()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
