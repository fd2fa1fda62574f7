"""What the spreadsheet that goes out and the one that comes back have in common."""

import hashlib
import re
from typing import NamedTuple, Self

_CODE = re.compile(r"L1([BU])([FS])-([0-9A-F]{12})-([0-9A-F.]+)")


class RowCode(NamedTuple):
    """Ties a row to its item, wherever the row is moved to. `L1` is the format's version."""

    blind: bool
    settles: bool
    key_digest: str
    hash: str

    def __str__(self) -> str:
        flags = ("B" if self.blind else "U") + ("S" if self.settles else "F")
        return f"L1{flags}-{self.key_digest}-{self.hash}"

    @classmethod
    def read(cls, cell: str) -> Self | None:
        """The code in a cell, or None if it holds none."""
        if match := _CODE.fullmatch(cell.strip().upper()):
            return cls(match[1] == "B", match[2] == "S", match[3].lower(), match[4].lower())
        return None


def key_digest(key: str) -> str:
    """A short digest of a key, which itself may be too long or odd to survive a spreadsheet."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]
