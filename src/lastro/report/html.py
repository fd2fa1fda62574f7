"""Write a page as one self-contained file. Everything that goes into it is escaped."""

import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lastro.report.cards import Card
from lastro.report.charts import chart_of
from lastro.report.drawing import svg
from lastro.report.examples import Listing
from lastro.report.exports import TABLE_FORMATS
from lastro.report.exports.workbook import tables_as_xlsx
from lastro.report.judge_line import judge_line
from lastro.report.pages import Block, Page
from lastro.report.tables import Figure, Table
from lastro.report.words import Words

_CARDS_IN_A_CHUNK = 250


def asset(name: str) -> str:
    """The text of a style sheet or a script."""
    return (files("lastro.report") / "templates" / name).read_text(encoding="utf-8")


def html(page: Page) -> str:
    """The whole file."""
    return "".join(html_parts(page))


def html_parts(page: Page) -> Iterator[str]:
    """The file a part at a time, so that a long list is never whole in memory."""
    words = Words(page.lang)
    style, script = asset("tokens.css") + asset("page.css"), asset("page.js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)};"
        " img-src data:; base-uri 'none'; form-action 'none'"
    )
    tables = page.tables()
    template = environment().get_template("page.html")
    return template.generate(
        page=page,
        summary=page.summary,
        judge=judge_line(words, page.summary),
        words=words,
        say=words.say,
        policy=Markup(policy),
        style=Markup(style),
        script=Markup(script),
        svg=lambda chart: Markup(svg(chart, words, inline=True)),
        downloads=partial(_downloads, words),
        workbook=_address(tables_as_xlsx(tables, words)) if tables else None,
        chunks=_chunks,
        menus=_menus(page.listing) if page.listing else {},
        settings=_settings(page.summary["signature"]),
    )


@cache
def environment() -> Environment:
    """The report's templates, which other pages may draw on."""
    own = Environment(
        loader=PackageLoader("lastro.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    own.filters["query"] = urlencode
    own.tests["table"] = lambda block: isinstance(block, Table)
    own.tests["figure"] = lambda cell: isinstance(cell, Figure)
    return own


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _address(content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


def _downloads(words: Words, block: Block) -> dict[str, str]:
    """A block in each format that it has, by the file's suffix."""
    if not isinstance(block, Table):
        return {"svg": _address(svg(block, words).encode())}
    written = {suffix: write(block, words) for suffix, write in TABLE_FORMATS.items()}
    if block.bars:
        written["svg"] = svg(chart_of(block), words)
    return {suffix: _address(text.encode()) for suffix, text in written.items()}


def _chunks(
    listing: Listing, article: Callable[[Card, int], str]
) -> Iterator[tuple[list[tuple[str, int]], Markup]]:
    """The further cards in batches: each card's key and kind, and their HTML, compressed."""
    kinds = listing.kind_numbers()
    cards = iter(listing.further_cards())
    while batch := list(islice(cards, _CARDS_IN_A_CHUNK)):
        drawn = msgspec.json.encode([str(article(card, kinds[tags])) for tags, card in batch])
        index = [(card.key, kinds[tags]) for tags, card in batch]
        yield index, Markup(b64encode(zlib.compress(drawn, 4)).decode())


def _menus(listing: Listing) -> dict[str, list[tuple[str, str, int]]]:
    """For each facet, the values that occur: with their names and counts, the named ones first."""
    counts: Counter[tuple[str, str]] = Counter()
    for tags, count in listing.kinds.items():
        counts.update(dict.fromkeys(tags, count))
    menus = {}
    for facet, own in listing.facets.items():
        found = {value: count for (of, value), count in counts.items() if of == facet}
        values = dict.fromkeys(value for value in (*own.names, *found) if value in found)
        menus[facet] = [(value, own.names.get(value, value), found[value]) for value in values]
    return {facet: menu for facet, menu in menus.items() if menu}


def _settings(signature: Mapping[str, Any]) -> dict[str, Any]:
    """What a reader needs to repeat the run."""
    entries = {**signature, **signature.get("settings", {})}
    entries["revisions"] = [f"{model}@{at}" for model, at in entries.get("revisions", {}).items()]
    return {
        name: ", ".join(map(str, value)) if isinstance(value, list) else value
        for name, value in entries.items()
        if name != "settings" and value not in (None, []) and value is not False
    }
