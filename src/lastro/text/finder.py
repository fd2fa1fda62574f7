"""Tell which of many texts hold a run of words, without reading them all."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

# Each text is cut into pieces of so many bytes. Wherever a run of twice that length stands in it,
# some piece lies whole inside the run.
_PIECE = 12
_BUCKETS = 256


class Finder:
    """An index of many texts by the hashes of their pieces.

    Texts and runs are words with no spaces between them, as `Wording.joined` has them.
    """

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts, self._names = texts, list(texts)
        # An entry is a piece's hash and its text's number, in 64 bits: a dictionary of lists would
        # be many times the size of the texts. Buckets keep the sorting small too.
        buckets = [array("Q") for _ in range(_BUCKETS)]
        for number, text in enumerate(texts.values()):
            for piece in set(_pieces(text.encode(errors="replace"), 0)):
                buckets[piece % _BUCKETS].append(piece << 32 | number)
        self._buckets = [array("Q", sorted(bucket)) for bucket in buckets]

    def holding(self, runs: Sequence[str]) -> Iterator[str]:
        """The names of the texts that hold every run, in their order."""
        longest = max(runs, key=len, default="").encode(errors="replace")
        names = self._names if len(longest) < 2 * _PIECE - 1 else self._candidates(longest)
        return (name for name in names if all(run in self._texts[name] for run in runs))

    def _candidates(self, run: bytes) -> list[str]:
        """For each way in which a text's cuts may fall, the holders of the run's rarest piece."""
        rarest = (min(map(self._entries, _pieces(run, start)), key=len) for start in range(_PIECE))
        numbers = {entry & 0xFFFFFFFF for entries in rarest for entry in entries}
        return [self._names[number] for number in sorted(numbers)]

    def _entries(self, piece: int) -> memoryview:
        bucket = self._buckets[piece % _BUCKETS]
        first, last = (bisect_left(bucket, bound << 32) for bound in (piece, piece + 1))
        return memoryview(bucket)[first:last]


def _pieces(text: bytes, start: int) -> list[int]:
    return [crc32(text[at : at + _PIECE]) for at in range(start, len(text) - _PIECE + 1, _PIECE)]
