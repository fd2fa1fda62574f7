"""`lastro compare`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def compare(
    a: Annotated[Path, typer.Argument(metavar="A", help="The run to compare with.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The new run. Differences are B less A.")],
    output: options.Out = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    overwrite: options.Overwrite = False,
    lang: options.Lang = "en",
) -> None:
    """Compare two runs of check, or two of grade, pair by pair."""
    from hashlib import sha256

    from lastro._errors import InputError
    from lastro.cli.running import Run
    from lastro.comparing.items import KINDS
    from lastro.comparing.pairs import Pairing, signature_differences
    from lastro.comparing.summary import CompareSummary
    from lastro.files.runs import RunReader, signature
    from lastro.report.comparison import ComparisonReport

    comparison = Run("compare", lang, output, overwrite, as_json, gate)
    with options.errors_explained(lang), comparison:
        runs = first, second = RunReader(a), RunReader(b)
        if first.command == second.command == "run":
            replies = [run.folder / "replies.jsonl" for run in runs]
            raise InputError("run.not_compared", a=replies[0], b=replies[1])
        if first.command != second.command or first.command not in KINDS:
            raise InputError("statistics.other_commands", a=first.command, b=second.command)
        if output and output.resolve() in (run.folder.resolve() for run in runs):
            raise InputError("statistics.output_is_compared").at(str(output))
        kind = KINDS[first.command]
        pairing = Pairing(kind, first.results(kind.read), second.results(kind.read))
        about = {
            "runs": {"a": str(first.folder), "b": str(second.folder)},
            "compared": first.command,
            "paired_by": pairing.paired_by,
            "signatures_differ": signature_differences(first.signature, second.signature),
        }
        digest = sha256("".join(run.digest() for run in runs).encode()).hexdigest()
        title = " → ".join(run.folder.resolve().name for run in runs)
        comparison.execute(
            pairing,
            len(pairing),
            signature(digest, {"lang": lang}),
            CompareSummary(kind, about),
            ComparisonReport(lang, title, first.command),
        )
