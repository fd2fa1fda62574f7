"""Tell what a run could not look at, and what its index holds. An older run has no record of it."""

from collections.abc import Iterator, Mapping
from typing import Any

from lastro.report.tables import Label, Table
from lastro.report.words import Words
from lastro.results.messages import page_ranges

# More statutes than this are counted, and not named.
_MOST_STATUTES = 12
_MOST_FILES = 10


def page_notices(words: Words, summary: Mapping[str, Any], key: str) -> list[str]:
    """A sentence for each file that has such pages. `key` is `unread` or `ocr`."""
    files = [own for own in summary.get("coverage", {}).get("pages", ()) if own[key]]
    told = [
        words.counted(
            f"brief.{key}",
            len(own[key]),
            pages=page_ranges(own[key]),
            name=own["source"] or words.say("brief.the_document"),
        )
        for own in files[:_MOST_FILES]
    ]
    more = len(files) - len(told)
    return told + [words.counted("brief.more_files", more)] * bool(more)


def library_age(words: Words, summary: Mapping[str, Any]) -> str:
    """How old the downloaded texts were at the run. Empty if it had none."""
    coverage = summary.get("coverage", {})
    if (days := coverage.get("library_age_days")) is None:
        return ""
    oldest, newest = (words.date(coverage["index"]["fetched"][end]) for end in ("oldest", "newest"))
    if oldest != newest:
        return words.counted("fetch.ages", days, date=oldest, newest=newest)
    return (
        words.counted("fetch.age", days, date=oldest)
        if days
        else words.say("fetch.age_none", date=oldest)
    )


def citations_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """How many citations of each kind there are, and how many the index has a text for."""
    counts = summary.get("coverage", {}).get("citations", {})
    rows = [
        (words.say(f"brief.kind_{kind}"), own["found"], own["resolved"])
        for kind, own in counts.items()
        if own["found"]
    ]
    header = ("", words.say("brief.found"), words.say("brief.resolved"))
    return Table("citations", words.say("brief.citations"), header, rows)


def index_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """What the index holds, and as of when."""
    index = summary.get("coverage", {}).get("index")
    header = ("", words.say("brief.texts"), words.say("brief.indexed"))
    return Table("index", words.say("brief.index"), header, list(_held(words, index or {})))


def _held(words: Words, index: Mapping[str, Any]) -> Iterator[tuple[Label, int, str]]:
    say = words.say
    for own in index.get("catalogues", ()):
        name = " · ".join(filter(None, (own["series"], own["court"])))
        reach = say("brief.up_to", highest=own["highest"])
        reach += f"; {say('brief.latest', date=words.date(own['latest']))}" if own["latest"] else ""
        yield Label(name, reach), own["count"], words.date(own["indexed"])
    for own in index.get("decisions", ()):
        name = " · ".join(filter(None, (say("brief.kind_case"), own["court"])))
        yield Label(name), own["count"], words.date(own["indexed"])
    if statutes := index.get("statutes", ()):
        largest = sorted(statutes, key=lambda own: -own["articles"])[:_MOST_STATUTES]
        names = ", ".join(own["label"] for own in largest) + "…" * (len(statutes) > len(largest))
        oldest = min(own["indexed"] or "" for own in statutes)
        label = Label(words.counted("brief.statutes", len(statutes)), names)
        yield label, sum(own["articles"] for own in statutes), words.date(oldest)
