"""A pair of results as an example, on a page and in the terminal."""

from collections.abc import Iterator

from lastro.comparing.items import Side
from lastro.comparing.pairs import CHANGES, Pair, rank
from lastro.report.cards import Card, Piece, Text, carried_fields, highlighted, with_differences
from lastro.report.examples import Tags
from lastro.report.tables import Label
from lastro.report.terminal import Terminal
from lastro.report.words import Words
from lastro.results.messages import excerpt

_LONGEST_LINE = 240


def outcomes_of(pair: Pair) -> tuple[str, str]:
    """Its outcome in A and in B, each of which may also be `error` or `absent`."""
    a, b = ((side.outcome or "error") if side else "absent" for side in (pair.a, pair.b))
    return a, b


def pair_tags(pair: Pair) -> Tags:
    """The values by which the page's menus find it."""
    return (("change", pair.change or "same"), *zip("ab", outcomes_of(pair), strict=True))


def pair_order(pair: Pair) -> tuple[int, int, int]:
    """A rank that puts what got worse first, and of that what is now worst."""
    return CHANGES.index(pair.change or "same"), -rank(pair.b)[0], rank(pair.a)[0]


def pair_card(words: Words, pair: Pair, badges: list[Label]) -> Card:
    """A beside B, with the words that differ highlighted."""
    texts = [side.text if side else "" for side in (pair.a, pair.b)]
    in_a, in_b = with_differences(*texts)
    return Card(
        pair.key,
        badges,
        words.say(f"statistics.change_{pair.change}"),
        [Label(words.say("question"), pair.question)] if pair.question else [],
        list(_texts(words, "A", pair.a, in_a)),
        list(_texts(words, "B", pair.b, in_b)),
        footer=carried_fields(pair.meta),
    )


def _texts(words: Words, run: str, side: Side | None, pieces: list[Piece]) -> Iterator[Text]:
    say = words.say
    if side is None:
        yield Text(run, [Piece(say("statistics.not_in", run=run))], "quiet")
        return
    yield Text(run, pieces or [Piece(say("grade.blank"))])
    if side.why:
        yield Text(say("findings"), highlighted("\n".join(side.why)))
    yield from (Text(say("citation"), highlighted(citation)) for citation in side.citations)
    if side.passage:
        heading = " · ".join(filter(None, (say("source"), side.source)))
        yield Text(heading, highlighted(side.passage), "source")
    elif side.source:
        yield Text(say("source"), highlighted(side.source), "quiet")
    if side.gold:
        yield Text(say("grade.gold"), highlighted(side.gold), "quiet")


def show_pair(terminal: Terminal, pair: Pair, badges: list[Label]) -> None:
    """Print a pair that B has: its question, both texts, and B's citation, source and fault."""
    say, a, b = terminal.words.say, pair.a, pair.b or Side(None, "")
    lines = [
        (say("question"), pair.question),
        ("A", a.text if a and a.text != b.text else None),
        ("B", b.text or say("grade.blank")),
        *((say("citation"), citation) for citation in b.citations[:2]),
        (say("source"), b.source or b.passage),
        (say("grade.gold"), b.gold),
    ]
    terminal.line()
    terminal.line((pair.key, "bold"), " ", " → ".join(own.text for own in badges), indent=2)
    for name, text in lines:
        if text:
            terminal.line((f"{name}: ", "dim"), excerpt(text, _LONGEST_LINE), indent=4)
    for message in b.why[:2]:
        terminal.line((message, "red"), indent=4)
