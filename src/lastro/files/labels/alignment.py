"""Find each result of an earlier run in today's, so that a label follows its content."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple


def row_of(key: str) -> str:
    """The row that a result's key belongs to."""
    return key.rpartition("#")[0] or key


class LastSeen(NamedTuple):
    """A result's key and hash. The hash is None where an old sample did not keep it."""

    key: str
    hash: str | None

    @property
    def number(self) -> int:
        """Its place in the row."""
        number = self.key.rpartition("#")[2]
        return int(number) if number.isdecimal() else 0


def align(before: Mapping[str, LastSeen], now: Mapping[str, str]) -> dict[str, str]:
    """Each name of `before`, to the key that its result has in `now`. No two get the same key.

    `now` has each key's hash. A result that is gone is left out.
    """
    if all(now.get(seen.key) == seen.hash for seen in before.values()) and len(before) == len(now):
        unmoved = {name: seen.key for name, seen in before.items()}
        if len(set(unmoved.values())) == len(now):
            return unmoved
    rows: dict[str, tuple[dict[str, LastSeen], list[LastSeen]]] = {}
    for name, seen in sorted(before.items(), key=lambda pair: pair[1].number):
        rows.setdefault(row_of(seen.key), ({}, []))[0][name] = seen
    for seen in (results := [LastSeen(*pair) for pair in now.items()]):
        rows.setdefault(row_of(seen.key), ({}, []))[1].append(seen)
    found = {name: key for row in rows.values() for name, key in _in_sequence(*row).items()}

    def pair_by(feature: Callable[[LastSeen], Hashable]) -> None:
        taken = set(found.values())
        free: dict[Hashable, deque[str]] = {}
        for seen in results:
            if seen.key not in taken:
                free.setdefault(feature(seen), deque()).append(seen.key)
        for members, _ in rows.values():
            for name, seen in members.items():
                if name not in found and seen.hash and (keys := free.get(feature(seen))):
                    found[name] = keys.popleft()

    pair_by(lambda seen: (row_of(seen.key), seen.hash))  # Reordered.
    pair_by(lambda seen: seen.hash)  # Its row was renumbered, or its file renamed.
    # Only its source differs.
    pair_by(lambda seen: (row_of(seen.key), str(seen.hash).partition(".")[0]))
    taken = set(found.values())
    for row in rows.values():
        _by_place(*row, found, taken)
    return found


def _in_sequence(members: Mapping[str, LastSeen], results: list[LastSeen]) -> dict[str, str]:
    """Equal hashes in the same order, which tells repeated results apart by their neighbours."""
    from rapidfuzz.distance import Levenshtein

    names, hashes = list(members), [seen.hash or "" for seen in members.values()]
    blocks = Levenshtein.opcodes(hashes, [seen.hash for seen in results]).as_matching_blocks()
    return {
        names[block.a + at]: results[block.b + at].key
        for block in blocks
        for at in range(block.size)
    }


def _by_place(
    members: Mapping[str, LastSeen], results: list[LastSeen], found: dict[str, str], taken: set[str]
) -> None:
    """An edited result is the free one that stands as far from the last one found as it did."""
    keys, shift = {seen.number: seen.key for seen in results}, 0
    numbers = {key: number for number, key in keys.items()}
    for name, seen in members.items():
        if name in found:
            shift = numbers[found[name]] - seen.number if found[name] in numbers else shift
        elif (key := keys.get(seen.number + shift)) and key not in taken:
            found[name] = key
            taken.add(key)
