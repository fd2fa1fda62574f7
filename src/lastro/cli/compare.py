"""`lastro compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lastro.cli import options


class _About(dict[str, Any]):
    """What is compared: the entries of the summary that `--by` does not repeat."""

    def add(self, _: object) -> None:
        """Pairs change none of it."""

    def figures(self) -> dict[str, Any]:
        """Its entries."""
        return self


def compare(
    a: Annotated[Path, typer.Argument(metavar="A", help="The run to compare with.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The new run. Differences are B less A.")],
    output: options.Out = None,
    as_json: options.Json = False,
    by: options.By = None,
    gate: options.Gates = None,
    overwrite: options.Overwrite = False,
    lang: options.Lang = "en",
) -> None:
    """Compare two runs of check, of grade or of run, pair by pair."""
    from hashlib import sha256
    from itertools import chain

    from lastro._errors import InputError
    from lastro.cli.running import Run
    from lastro.comparing.pairs import RunPairing, scheme_of, signature_differences
    from lastro.comparing.summary import CompareSummary
    from lastro.files.runs import RunReader, signature
    from lastro.report.comparison import ComparisonReport
    from lastro.report.redrawing import damage_explained, rows_of

    fields = list(by or ())
    comparison = Run("compare", lang, output, overwrite, as_json, gate, fields)
    with options.errors_explained(lang), comparison:
        runs = first, second = RunReader(a), RunReader(b)
        protocol, other = (str(run.summary.get("protocol") or "") for run in runs)
        scheme = scheme_of(first.command, protocol)
        if not scheme or (first.command, protocol) != (second.command, other):
            names = f"{first.command} {protocol}".strip(), f"{second.command} {other}".strip()
            raise InputError("statistics.other_commands", a=names[0], b=names[1])
        if output and output.resolve() in (run.folder.resolve() for run in runs):
            raise InputError("statistics.output_is_compared").at(str(output))
        items = []
        for run in runs:
            with damage_explained(run):
                items.append(
                    list(scheme.items(chain.from_iterable(rows_of(run, scheme.result_type))))
                )
        of_briefs = all("document" in run.summary for run in runs)
        if of_briefs and all(items):  # Two drafts of a brief may have two file names.
            items[0] = [item._replace(id=items[1][0].id) for item in items[0]]
        pairing = RunPairing(scheme, *items)
        fields += [field for field in pairing.strata if field not in fields]
        for item in chain(*items):
            comparison.groups.note(item)
        comparison.groups.refuse_unknown_fields()
        about = _About(
            runs={"a": str(first.folder), "b": str(second.folder)},
            compared=first.command,
            paired_by=pairing.paired_by,
            signatures_differ=signature_differences(first.signature, second.signature),
        )
        about |= {"protocol": protocol} if protocol else {"briefs": True} if of_briefs else {}
        digest = sha256("".join(run.digest() for run in runs).encode()).hexdigest()
        title = " → ".join(run.folder.resolve().name for run in runs)
        comparison.execute(
            pairing,
            len(pairing),
            signature(digest, {"lang": lang}),
            CompareSummary(scheme, of_briefs),
            ComparisonReport(lang, title, scheme, comparison.groups.tags),
            whole=about,
        )
