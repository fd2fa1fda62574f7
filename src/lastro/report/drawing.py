"""Draw a chart as SVG that needs no style sheet, and reads in black and white."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from unicodedata import east_asian_width

from lastro.report.charts import Chart, RatesChart, StackedChart
from lastro.report.tables import Figure, Label
from lastro.report.tones import Tone
from lastro.report.words import Words, plain

_INK, _RULE = "#1f2933", "#9aa5b1"
_ROW, _BAR, _GAP, _MARGIN, _LETTER = 28, 18, 32, 12, 7
_PANELS_ACROSS, _LONGEST_LABEL, _ROOM_FOR_A_RATE = 3, 36, 150
# A fill, the colour of text on it, and the path of its texture in a square of 6.
_PAINTS: dict[Tone, tuple[str, str, str]] = {
    "good": ("#1e6b45", "#fff", ""),
    "alike": ("#9bd4b1", _INK, "M3 2.5v1"),
    "matched": ("#b9d3f0", _INK, "M0 3h6"),
    "partial": ("#f3b888", _INK, "M0 0l6 6"),
    "bad": ("#c0392b", "#fff", "M0 6l6-6M0 0l6 6"),
    "doubt": ("#f2dc8d", _INK, "M0 6l6-6"),
    "neutral": ("#dde2e7", _INK, ""),
}


def svg(chart: Chart, words: Words, inline: bool = False) -> str:
    """A chart's SVG. `inline` is for a page, which gives it its heading and its colour of ink."""
    rows = list(dict.fromkeys(row for panel in chart.panels.values() for row in panel))
    across = max(1, min(len(chart.panels), _PANELS_ACROSS))
    left = _MARGIN + max((_width(_clipped(row)) for row in rows), default=0) + 12
    span = {1: 480, 2: 360}.get(across, 280)
    width = max(left + across * (span + _GAP), _width(chart.title) + 2 * _MARGIN)
    top = _MARGIN if inline else _MARGIN + _ROW
    parts = [] if inline else [_text(_MARGIN, _MARGIN + 12, chart.title, 'font-weight="700"')]
    if isinstance(chart, StackedChart):
        legend, top = _legend(chart, top, width)
        parts += legend
    heading = _ROW if any(chart.panels) else 0
    band = heading + (len(rows) + 1) * _ROW
    for at, name in enumerate(chart.panels):
        x, y = left + at % across * (span + _GAP), top + at // across * band + heading
        if name:
            parts.append(_text(x, y - 8, _clipped(name, span // _LETTER), 'font-weight="700"'))
        if at % across == 0:
            parts += (
                _text(left - 12, y + n * _ROW + 18, _clipped(row), 'text-anchor="end"')
                for n, row in enumerate(rows)
            )
        parts.append(f'<g transform="translate({x} {y})">')
        parts += _panel(chart, name, rows, span, words)
        parts.append("</g>")
    height = top + -(-len(chart.panels) // across) * band + _MARGIN
    alone = "" if inline else f' xmlns="http://www.w3.org/2000/svg" color="{_INK}"'
    paper = "" if inline else '<rect width="100%" height="100%" fill="#fff"/>'
    return (
        f'<svg{alone} role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="13" fill="currentColor">'
        f"<title>{_escaped(chart.title)}</title>{paper}{''.join(parts)}</svg>"
    )


def _panel(chart: Chart, name: str, rows: Sequence[str], span: int, words: Words) -> Iterator[str]:
    scale = span - _ROOM_FOR_A_RATE if isinstance(chart, RatesChart) else span
    bottom = len(rows) * _ROW
    for percent in (0, 50, 100):
        x = scale * percent / 100
        yield f'<path d="M{x} 0V{bottom}" stroke="{_RULE}" stroke-width=".5"/>'
        yield _text(x, bottom + 14, f"{percent}%", 'text-anchor="middle" font-size="11"')
    for n, row in enumerate(rows):
        if row in chart.panels[name]:
            yield f'<g transform="translate(0 {n * _ROW + (_ROW - _BAR) // 2})">'
            if isinstance(chart, RatesChart):
                yield from _rate(chart.panels[name][row], scale, words)
            else:
                yield from _stack(chart, chart.panels[name][row], scale, words)
            yield "</g>"


def _rate(rate: Figure, scale: int, words: Words) -> Iterator[str]:
    if rate.low is not None and rate.high is not None:
        low, high = rate.low * scale, rate.high * scale
        path = f"M{low:.1f} 5v8m0-4H{high:.1f}m0-4v8"
        yield f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="1.2"/>'
    if rate.value is not None:
        yield f'<circle cx="{rate.value * scale:.1f}" cy="9" r="4"/>'
    yield _text(scale + 56, 13, rate.text(words), 'text-anchor="end"')
    yield _text(scale + 64, 13, rate.interval(words), 'font-size="11"')


def _stack(chart: StackedChart, counts: Sequence[float], scale: int, words: Words) -> Iterator[str]:
    total = sum(counts)
    for outcome, count, end in zip(chart.outcomes, counts, accumulate(counts), strict=True):
        if not count:
            continue
        x, width = (end - count) / total * scale, count / total * scale
        told = f"{outcome.text}: {words.number(count)} ({words.percent(count / total)})"
        yield f"<g><title>{_escaped(told)}</title>{_patch(chart, outcome, x, 0, width)}"
        if width >= 34:
            fill, ink, _ = _PAINTS[outcome.tone or "neutral"]
            middle = x + width / 2
            yield f'<rect x="{middle - 15:.1f}" y="3" width="30" height="12" fill="{fill}"/>'
            style = f'text-anchor="middle" font-size="11" fill="{ink}"'
            yield _text(middle, 13, f"{count / total:.0%}", style)
        yield "</g>"


def _legend(chart: StackedChart, top: int, width: int) -> tuple[list[str], int]:
    """Its parts, and where it ends."""
    parts = [
        f'<pattern id="{escape(chart.name)}-{tone}" width="6" height="6"'
        f' patternUnits="userSpaceOnUse"><rect width="6" height="6" fill="{fill}"/>'
        f'<path d="{texture}" stroke="{ink}" stroke-opacity=".45"/></pattern>'
        for tone, (fill, ink, texture) in _PAINTS.items()
    ]
    x = _MARGIN
    for outcome in chart.outcomes:
        needed = _width(outcome.text) + 40
        if x + needed > width:
            x, top = _MARGIN, top + _ROW
        parts += _patch(chart, outcome, x, top, _BAR), _text(x + 24, top + 14, outcome.text)
        x += needed
    return parts, top + _ROW + 4


def _patch(chart: StackedChart, outcome: Label, x: float, y: float, width: float) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{_BAR}" stroke="{_INK}"'
        f' stroke-width=".5" fill="url(#{escape(chart.name)}-{outcome.tone or "neutral"})"/>'
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {attributes}>{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return escape(plain(text))


def _clipped(text: str, most: int = _LONGEST_LABEL) -> str:
    """Long names, such as models' paths, tend to differ at their ends."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _width(text: str) -> int:
    """A generous guess: the font is the reader's."""
    return sum(
        2 * _LETTER if east_asian_width(c) in "WF" else _LETTER + c.isupper() * 2 for c in text
    )
