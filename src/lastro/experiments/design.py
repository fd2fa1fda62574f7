"""What a run is asked to do, and the protocol and questions that follow from it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, tee
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro._grading_api import make_grader, translation_judge
from lastro._home import chosen_judge
from lastro.answers.rows import Settings
from lastro.corpus.index import Index
from lastro.engine.pipeline import Pipeline
from lastro.experiments import cite, distract
from lastro.experiments.analysis import analysis_records
from lastro.experiments.conditions import Conditions
from lastro.experiments.documents import Documents
from lastro.experiments.prompts import Prompt
from lastro.experiments.questions.sources import open_sources
from lastro.experiments.setups import PAPER, SETUPS, Setup
from lastro.experiments.trials import Experiment
from lastro.experiments.withhold import Withhold
from lastro.files.column_map import ColumnMap
from lastro.files.folder import SourceFolder
from lastro.files.inputs import Input
from lastro.files.questions import QUESTION_HEADERS, QuestionRow, one_a_question, parse_question
from lastro.files.records import Record, read_records
from lastro.files.rows import BadRow, one_per_answer, parse_rows
from lastro.models.judges import NamedTranslationJudge


@dataclass(frozen=True)
class Design:
    """The options of `lastro run`. One that is None takes its default from the setup."""

    protocol: str
    questions: Path | None
    mapping: list[str]
    analysis: bool
    limit: int | None
    sources: Path | None
    index: Path | None
    prompt_names: Sequence[str]
    conditions: Sequence[str]
    distractors: Sequence[Path]
    lettered: bool
    judge: str | None
    # For a judge that is a remote model.
    base_url: str | None
    cache: Path | None
    timeout: float | None
    max_tokens: int | None
    chosen_seed: int | None
    language: str | None
    lang: str
    replies: Sequence[Path] = ()
    setup_name: str | None = None
    sample: int | None = None

    def __post_init__(self) -> None:
        if self.analysis and (self.protocol != "cite" or not (self.sources or self.index)):
            raise InputError("run.analysis_needs")
        if self.analysis == bool(self.questions):
            raise InputError("run.questions_or_analysis")
        names_a_judge = self.judge and chosen_judge(self.judge)
        for_distract = self.conditions or self.distractors or self.lettered or names_a_judge
        if (for_distract or self.setup_name) and self.protocol != "distract":
            raise InputError("run.only_for_distract")

    @property
    def title(self) -> str:
        """The name of the question file, or else of the documents."""
        return self._file.name if self._file else str(self.sources or self.index)

    @property
    def seed(self) -> int:
        """The seed of every draw."""
        default = self._setup.seed if self.protocol == "distract" else 0
        return default if self.chosen_seed is None else self.chosen_seed

    @cached_property
    def drawn(self) -> tuple[frozenset[int], int] | None:
        """The places of the rows that a sample takes, and how many there are in all. Or None."""
        by_default = self._setup.sample if self.protocol == "distract" and not self.limit else None
        size = self.sample or by_default
        if not size or size >= (total := sum(1 for _ in self._all_rows())):
            return None
        return frozenset(random.Random(self.seed).sample(range(total), size)), total

    def rows(self) -> Iterator[tuple[int, QuestionRow | BadRow]]:
        """The questions to ask, each with its line. A sample hides no bad row."""
        rows = (
            (line, row)
            for at, (line, row) in enumerate(self._all_rows())
            if not self.drawn or at in self.drawn[0] or isinstance(row, BadRow)
        )
        return islice(rows, self.limit)

    def experiment(self) -> Experiment[Any]:
        """Return the protocol, with its prompts and its documents or conditions."""
        if self.protocol != "distract":
            kind = Withhold if self.protocol == "withhold" else cite.Cite
            pipeline = Pipeline(Settings(self.language, self.lang))
            documents = Documents(self._folder, self._index)
            return kind(documents, self._prompts, pipeline, self._most_tokens)
        own = {path.stem: _lines(Input(path)) for path in self.distractors}
        # Passages are drawn from every question, so that --limit changes no prompt.
        every_question = (row for _, row in self._all_rows() if isinstance(row, QuestionRow))
        return distract.Distract(
            Conditions(self.conditions, own, every_question, self.seed, self._setup),
            self._prompts,
            make_grader(self.language, None, self.opened_judge),
            self._setup,
            self._most_tokens,
            self.lettered,
            self.seed,
        )

    @property
    def input_hash(self) -> str:
        """The digest of the question file. Empty with `--analysis`."""
        return self._file.digest if self._file else ""

    def settings(self) -> dict[str, Any]:
        """Return what the run's signature holds of these options."""
        return {
            "protocol": self.protocol,
            "analysis": self.analysis,
            "limit": self.limit,
            **({"sample": len(self.drawn[0])} if self.drawn else {}),
            **({"setup": self._setup.name} if self.protocol == "distract" else {}),
            "prompts": [prompt.signature for prompt in self._prompts],
            "conditions": list(self.conditions),
            "distractors": {path.stem: Input(path).digest for path in self.distractors},
            "choices": "lettered" if self.lettered else "scored",
            "judge": self.opened_judge.spec if self.opened_judge else None,
            "max_tokens": self._most_tokens,
            "language": self.language,
            "lang": self.lang,
            "sources_hash": self._folder.digest() if self._folder else None,
            "index_hash": self._index.digest if self._index else None,
        }

    @cached_property
    def opened_judge(self) -> NamedTranslationJudge | None:
        """The judge that was named, or the default one. Only `distract` has any."""
        if self.protocol != "distract":
            return None
        return translation_judge(self.judge, self.base_url, self.cache, self.timeout, self.lang)

    def _all_rows(self) -> Iterator[tuple[int, QuestionRow | BadRow]]:
        records, again = tee(one_per_answer(self._records()))
        for record, row in zip(again, parse_rows(records, parse_question, self.title), strict=True):
            if isinstance(row, QuestionRow):
                row = replace(row, language=row.language or self.language)
            yield record.line, row

    def _records(self) -> Iterator[Record]:
        if self._file:
            return one_a_question(read_records(self._file, QUESTION_HEADERS))
        found = open_sources(self.sources, self.index, self.language, self.seed, *self._inputs)
        return analysis_records(found, self.language, decisions=not self.sources)

    @property
    def _setup(self) -> Setup:
        return SETUPS[self.setup_name] if self.setup_name else PAPER

    @property
    def _most_tokens(self) -> int:
        default = self._setup.max_tokens if self.protocol == "distract" else cite.MAX_TOKENS
        return self.max_tokens or default

    @cached_property
    def _prompts(self) -> list[Prompt]:
        if self.protocol != "distract":
            return cite.cite_prompts(self.prompt_names)
        own = [Prompt("distract", Path(name)) for name in dict.fromkeys(self.prompt_names)]
        return own or [Prompt(self._setup.template, name="distract")]

    @cached_property
    def _file(self) -> Input | None:
        return Input(self.questions, ColumnMap.parse(self.mapping)) if self.questions else None

    @cached_property
    def _folder(self) -> SourceFolder | None:
        return SourceFolder(self.sources).without(*self._inputs) if self.sources else None

    @cached_property
    def _inputs(self) -> list[Input]:
        """The files that the run is given, none of which is a source."""
        named = [*map(Path, self.prompt_names), *self.replies]
        return [*filter(None, [self._file]), *(Input(path) for path in named if path.is_file())]

    @cached_property
    def _index(self) -> Index | None:
        return Index(self.index) if self.index else None


def _lines(file: Input) -> list[str]:
    if lines := [line.strip() for line in file.text.splitlines() if line.strip()]:
        return lines
    raise InputError("errors.no_rows").at(file.name)
