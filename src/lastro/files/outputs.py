"""Tell what Lastro wrote from what a user did. Its outputs repeat the claims, and back none.

A file is known by how it begins, so it is still known once it is copied, renamed or annotated.
"""

import re
from functools import cache
from pathlib import Path

from lastro.languages import LANGUAGES, message

# In a workbook's properties, which spreadsheets keep when they save it, and in a Markdown table.
MARK = "Written by Lastro"
# An empty file, in a run folder that held a user's files before it held a run.
SHARED = ".lastro-shared"

_HEAD = 8192
_PROPERTIES = {".xlsx": "docProps/core.xml", ".xlsm": "docProps/core.xml", ".ods": "meta.xml"}
_SUMMARY = r'\{\s*"format_version": ?\d+,\s*"command": ?"\w+",\s*"signature": ?\{\s*"lastro"'
_OPENINGS = (
    _SUMMARY,
    # Results, answers, labels, prompts and replies, and a question set.
    r'\{"id":"?(?P<id>[^\n]{1,500}?)"?,"key":"(?P=id)[#"]',
    r'\{"id":[^\n]{1,500}?,"verdict":(?:"\w+"|null),"keys":\[',
    r'\[?\{"id":"[^"]+","time":"[^"]+","reviewer":',
    r'\{"format_version":\d+,"id":"p[0-9a-f]{16}"',
    r'\{"id":[^\n]+,"worded_by":"[^"]*","format_version":\d+\}',
    # The report, and the title of a PDF that was printed from it.
    r"(?s:.*)default-src 'none'; style-src 'sha256-(?s:.*) Lastro</title>",
    r"%PDF(?s:.*)/Title ?<FEFF[0-9A-F]*" + " · Lastro".encode("utf-16-be").hex().upper(),
    # Exports.
    r'id(?P<comma>[,;\t])key(?P=comma)[^\n]*\n"?(?P<row>[^\n]{1,500}?)"?(?P=comma)"?(?P=row)[#",;\t]',
    f"<!-- {MARK} -->",
    r"% Needs \\usepackage\{booktabs\}\s+\\begin\{table\}\s+\\centering",
    r'<svg xmlns="[^"]+" color="#1f2933" role="img"',
    # A copy of a prompt's template, an index, and a cache of replies.
    r"\{# Vari\w+: (?:document, title|question; context|draft), ",
    r"SQLite format 3(?s:.{1,53})Lstr",
    r"SQLite format 3(?s:.*)CREATE TABLE entries \(key TEXT PRIMARY KEY, value BLOB",
)


def is_an_output(path: Path) -> bool:
    """Whether Lastro wrote the file, wherever it now is."""
    if member := _PROPERTIES.get(path.suffix.lower()):
        return MARK.encode() in _properties(path, member)
    return bool(_any_opening().match(_head(path)))


def holds_a_run(folder: Path) -> bool:
    """Whether a run was written into the folder."""
    summary = folder / "summary.json"
    return summary.is_file() and bool(re.match(_SUMMARY, _head(summary)))


def is_shared(folder: Path) -> bool:
    """Whether a run folder is also one where the user keeps files, as after `-o .`."""
    return (folder / SHARED).exists()


def _head(path: Path) -> str:
    """The ASCII of a file's first bytes, which is the same in every encoding."""
    try:
        with path.open("rb") as file:
            return _ascii(file.read(_HEAD))
    except OSError:
        return ""  # Whoever reads the file reports it.


def _ascii(data: bytes) -> str:
    return data.replace(b"\0", b"").decode("ascii", errors="ignore")


def _properties(path: Path, member: str) -> bytes:
    from zipfile import ZipFile

    try:
        with ZipFile(path) as workbook, workbook.open(member) as file:
            return file.read(_HEAD)
    except Exception:  # A damaged archive fails in many ways, which its reader reports.
        return b""


@cache
def _any_opening() -> re.Pattern[str]:
    worded = (opening for language in LANGUAGES for opening in _worded_openings(language))
    return re.compile("|".join((*_OPENINGS, *worded)))


def _worded_openings(language: str) -> list[str]:
    """A table of rates, the page's list of examples, and a check's summary from the terminal."""

    def said(key: str) -> str:
        text = message(language, key, claims="@", rows="@")
        return re.escape(_ascii(text.encode())).replace("@", r"[\d.,]+")

    return [
        rf"[^\n]*: {said('page.low')}[,;][^\n]*: {said('page.high')}[,;]",
        '"?' + said("page.list_columns").replace(r"\|", '"?[,;]"?'),
        rf"(?:[^\n]*\n){{0,9}}[^\n]*: (?:{said('report.claims')}|{said('report.citations')})\r?\n",
    ]
