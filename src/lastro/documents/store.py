"""Keep what has been parsed, within a budget, at a cost that has no step in it."""

import random
import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from lastro.documents.document import Document

T = TypeVar("T")

_RECENT = 64
# A document that has been read in full takes up to 200 bytes a character, and some besides.
_MOST_CHARACTERS, _OVERHEAD = 8_000_000, 200
_MOST_SEEN = 100_000


class BoundedCache(Generic[T]):
    """Once full, it drops entries at random.

    To drop the least recently used would miss every time on rows that go round one entry more than
    it holds. This way the misses grow by degrees.
    """

    def __init__(self, budget: int) -> None:
        self._free = budget
        self._entries: dict[Hashable, tuple[T, int]] = {}
        self._keys: list[Hashable] = []
        self._chance = random.Random(0)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        """The value, if it is still kept."""
        entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: T, size: int) -> None:
        """Keep a value, unless the key has one."""
        with self._lock:
            if key in self._entries:
                return
            self._free -= size
            while self._free < 0 and (keys := self._keys):
                at = self._chance.randrange(len(keys))
                keys[at], keys[-1] = keys[-1], keys[at]
                self._free += self._entries.pop(keys.pop())[1]
            self._entries[key] = value, size
            self._keys.append(key)


class DocumentStore:
    """Gives the same document for a key for as long as anything uses it, however many there are.

    One that is asked for once is soon let go. One that comes back is kept, within the budget.
    """

    def __init__(self, most_characters: int = _MOST_CHARACTERS) -> None:
        self._alive: WeakValueDictionary[Hashable, Document] = WeakValueDictionary()
        self._recent: deque[Document] = deque(maxlen=_RECENT)
        self._returning: BoundedCache[Document] = BoundedCache(most_characters)
        # For the hash of each key, how many documents had been made when it was first asked for.
        self._seen: BoundedCache[int] = BoundedCache(_MOST_SEEN)
        self._made = 0

    def get(self, key: Hashable, make: Callable[[], Document]) -> Document:
        """The key's document, made if need be."""
        document, first_seen = self._alive.get(key), self._seen.get(hash(key))
        if document is None:
            document = self._alive.setdefault(key, make())  # Of two threads, the first wins.
            self._recent.append(document)
            self._made += 1
        if first_seen is None:
            self._seen.put(hash(key), self._made, 1)
        elif self._made - first_seen >= _RECENT:
            self._returning.put(key, document, len(document.text) + _OVERHEAD)
        return document


# One for the process, so that it outlasts the work that is sent to a worker batch by batch.
DOCUMENTS = DocumentStore()
