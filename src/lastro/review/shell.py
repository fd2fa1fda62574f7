"""Paths in the commands that a reviewer is told to copy."""

import os
import shlex
import subprocess
from pathlib import Path


def quoted(path: Path) -> str:
    """The path as this system's shell must be given it."""
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
