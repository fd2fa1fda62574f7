"""Check with the user's library, which serves only the rows that have nothing else."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec.structs import replace

from lastro.answers.rows import Row, Settings
from lastro.checks.meaning.types import Prepared
from lastro.engine.pipeline import Pipeline
from lastro.law.decisions.records import Catalog, citable
from lastro.results.types import Result


class PipelineWithLibrary(Pipeline):
    """Any other row is checked by a pipeline that knows of no library, and does not open it."""

    def __init__(
        self,
        settings: Settings,
        open_library: Callable[[], Catalog],
        max_evidence_chars: int | None,
    ) -> None:
        # The library never holds every decision.
        super().__init__(replace(settings, closed=False), None, None, max_evidence_chars)
        self._without = Pipeline(settings, None, None, max_evidence_chars)
        self._open_library = open_library
        self._with: Pipeline | None = None

    def validate(self, row: Row) -> None:
        """As `Pipeline.validate`, with the library if the row needs it."""
        self.for_row(row).validate(row)

    def check(self, row: Row) -> list[Result]:
        """As `Pipeline.check`, with the library if the row needs it."""
        return self.for_row(row).check(row)

    def prepare_all(self, rows: Sequence[Row]) -> list[Prepared]:
        """As `Pipeline.prepare_all`, with the library for the rows that need it."""
        runs = groupby(rows, self.for_row)
        return [own for pipeline, run in runs for own in pipeline.prepare_all(list(run))]

    def for_row(self, row: Row) -> Pipeline:
        """The plain pipeline that checks it."""
        if not _needs_an_index(row):
            return self._without
        if self._with is None:
            self.catalog = self._open_library()
            self._with = Pipeline(self.settings, None, self.catalog, self.max_evidence_chars)
        return self._with


def _needs_an_index(row: Row) -> bool:
    """An empty context is the row's own too, and a source that is no citation is a file."""
    if row.context is not None:
        return False
    if row.prose and not row.sources:
        return True
    from lastro.law.statutes.articles import read_provision

    names = {name for own in row.sources_by_claim for name in own}
    return bool(names) and all(citable(name) or read_provision(name) for name in names)
