"""`lastro facts`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def facts(
    input: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="A document, a folder of them, or rows with `text`; - for standard input.",
        ),
    ],
    mapping: options.Map = None,
    output: options.Out = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    keep_going: options.KeepGoing = False,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Show the facts that Lastro reads in a text."""
    from lastro._api import extract_facts
    from lastro.cli.running import Run
    from lastro.facts.summary import FactsResult, FactsSummary, words_around
    from lastro.files.column_map import ColumnMap
    from lastro.files.rows import BadRow
    from lastro.files.runs import signature
    from lastro.files.texts import TextRow, Texts
    from lastro.report.facts import FactsReport

    with options.errors_explained(lang):
        run = Run("facts", lang, output, overwrite, as_json, gate)
        texts = Texts(input, ColumnMap.parse(mapping))
        report = FactsReport(lang, Path(texts.name).name)

        def read(row: TextRow | BadRow) -> list[FactsResult]:
            if isinstance(row, BadRow):
                return [FactsResult(row.id, row.key, error=row.error.explain(lang))]
            found = extract_facts(row.text, language=row.language or language)
            records = [fact.to_dict() for fact in found]
            around = [words_around(row.text, fact) for fact in found]
            return [FactsResult(row.id, str(row.id), records, row.meta, around=around)]

        total = run.count_rows(texts, texts.name, keep_going)
        signed = signature(texts.digest(), {"language": language, "lang": lang})
        run.execute(map(read, texts), total, signed, FactsSummary(), report)
