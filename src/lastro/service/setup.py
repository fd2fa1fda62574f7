"""What the service checks against: its options, and what has been fetched since it started."""

from pathlib import Path

from msgspec import Struct

from lastro._home import chosen_judge, library_path


class Resources(Struct, frozen=True):
    """The index and the judge of the moment. A fetch makes it unequal to the last."""

    index: Path | None
    # The index's modification time and size.
    version: tuple[int, int] | None
    judge: str | None


class ServiceSetup(Struct, frozen=True):
    """The options of `lastro serve`."""

    index: Path | None = None
    sources: Path | None = None
    judge: str | None = None
    base_url: str | None = None
    lang: str = "en"

    def resources(self) -> Resources:
        """The index and the judge as they are now. Quick enough to ask on every request."""
        index, judge = self.index or library_path(), chosen_judge(self.judge, self.base_url)
        try:
            status = index.stat()
        except OSError:
            return Resources(self.index, None, judge)
        if not status.st_size:  # A first fetch has made the file, and is still writing.
            return Resources(self.index, None, judge)
        return Resources(index, (status.st_mtime_ns, status.st_size), judge)
