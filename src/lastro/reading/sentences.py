"""Read what a sentence says of each of its figures."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.reading.inheritance import MEASURE, inherit, take_period
from lastro.reading.lists import distribute
from lastro.reading.mentions import Mention
from lastro.reading.phrases import FigureContext, Phrase, figure_contexts
from lastro.reading.roles import closes_a_range, role_of
from lastro.reading.statements import AROUND, Statement
from lastro.reading.tokens import BASE_PERIOD, MEASURES, PERIOD, SUBJECT, Token, stems_between

# A direction further than this after a figure is said of something else.
_DIRECTION_REACH = 3
# Limits that keep a table, read as one sentence, linear: tokens of a frame, figures of a range.
_LONGEST_FRAME, _LONGEST_RANGE = 48, 16


def read_statements(
    document: Document,
    stretch: tuple[int, int],
    tokens: list[Token],
    mentions: Mapping[int, Mention],
) -> list[Statement]:
    """A statement for each figure among the tokens. `mentions` are under their positions."""
    found, sentence = figure_contexts(tokens), document.sentence_index(stretch[0])
    figures: list[Statement] = []
    frame: list[Token] = []
    main: Statement | None = None
    in_a_remark = False
    for at, context in enumerate(found):
        assert context.figure.fact
        mention = mentions[context.figure.fact.start]
        assert isinstance(mention.fact, Quantity)
        figure = Statement(mention, document, mention.fact, sentence)
        previous = figures[-1] if figures else None
        figures.append(figure)
        has_room = previous and len(previous.group) < _LONGEST_RANGE
        if previous and has_room and closes_a_range(found[at - 1], context, previous, figure):
            _take_trailing(previous, context)
            vars(figure).update(vars(previous), fact=figure.fact, mention=mention)
            previous.ends = figure.ends = previous, figure
            figure.group.append(figure)
            continue
        figure.role = role_of(context, found[at + 1] if at + 1 < len(found) else None, previous)
        figure.group = [figure]
        own_frame = _take_leading(figure, context.leading)[:_LONGEST_FRAME]
        frame = own_frame or frame
        _take_trailing(figure, context)
        if figure.role == "change":  # "From 2030, to 2031, sales rose 5%"
            figure.add(token for token in own_frame if token.slot in PERIOD)
        elif figure.role != "base":
            take_period(figure, own_frame)
        link = context.leading[0].link
        # After a remark, "compared with" and ", up" go back to the main figure.
        parent = main if in_a_remark and main and link in ("compare", "clause") else previous
        if parent:
            inherit(figure, parent, context)
        _take_frame(figure, frame)
        if link != "aside":  # What frames the sentence is as sure for its last figure as its first.
            for token in (t for t in frame if t.slot in PERIOD and t.value in figure[t.slot]):
                figure[token.slot][token.value] = token
        in_a_remark = link == "aside" or (in_a_remark and link not in ("compare", "clause"))
        main = main if in_a_remark else figure
    if len(figures) > 1 and "respectively" in [token.value for token in tokens]:
        distribute(found, figures)
    _take_stems(figures, found, tokens, stretch)
    return figures


def _take_stems(
    figures: list[Statement],
    found: list[FigureContext],
    tokens: list[Token],
    stretch: tuple[int, int],
) -> None:
    """A figure's own words run from the figure before it to the end of its phrase."""
    if not figures:
        return
    document = figures[0].document
    first, end = map(document.wording.word_at, stretch)
    everything = (
        stems_between(document, tokens, first, end) if len(figures) <= _LONGEST_RANGE else []
    )
    for figure, context in zip(figures, found, strict=True):
        own = [
            token for phrase in (*context.leading, context.trailing[0]) for token in phrase.tokens
        ]
        last = max(token.last for token in (context.figure, *own))
        figure.add_stems(everything, AROUND)
        figure.add_stems(stems_between(document, [context.figure, *own], first, last), 1)
        for token in figure.tokens(SUBJECT):
            figure.add_stems(stems_between(document, [token], token.first, token.last), 1)
        if figure.terms_so_far() == figure.group[0].terms_so_far() and not figure.guessed:
            figure.add_stems([word for word, own in figure.group[0].stems.items() if own == 1], 1)
        first = max([last, *(t.last for phrase in context.trailing for t in phrase.tokens)])


def as_base(tokens: Iterable[Token]) -> Iterator[Token]:
    """The periods among some tokens, each as the base of a comparison."""
    for token in tokens:
        if token.slot in PERIOD:
            yield replace(token, slot=f"base_{token.slot}")
        elif token.slot in BASE_PERIOD:
            yield token


def with_bases(tokens: list[Token]) -> list[Token]:
    """The tokens, with the period of "up 5% from 2020" made the base's."""
    for at, token in enumerate(tokens):
        if token.slot != "mark" or token.value not in ("from", "over"):
            continue
        opens = token.value == "over" or not any(
            other.first == token.first and other.value == "of" for other in tokens[at : at + 3]
        )
        # In "sobre o ano de 2020", the "de" is two marks.
        has_an_of = token.value == "over" and any(t.value == "of" for t in tokens[at + 1 : at + 3])
        if opens and any(t.slot in PERIOD for t in tokens[at + 1 : at + 3 + has_an_of]):
            return [*tokens[:at], *as_base(tokens[at:])]
    return tokens


def _take_leading(figure: Statement, leading: list[Phrase]) -> list[Token]:
    """Returns the tokens that frame the rest of the sentence."""
    *earlier, own = figure.leading = leading
    figure.add(with_bases(own.tokens))
    frame: list[Token] = []
    for distance, phrase in enumerate(reversed(earlier)):
        figure.near += phrase.tokens
        if phrase.link == "compare":
            figure.add(as_base(phrase.tokens))
        elif phrase.is_a_frame() and phrase.link != "aside":
            frame += phrase.tokens
        elif phrase.link == "aside" and (distance or own.link != "aside" or figure.has(SUBJECT)):
            continue
        elif not phrase.has_a_verb():
            figure.add(t for t in phrase.tokens if t.slot != "mark" or t.value in ("sum", "part"))
        else:
            # A clause of its own lends its subject only to a figure that has none.
            lent = PERIOD | {"status"} | (set() if figure.has(SUBJECT) else SUBJECT | {"sign"})
            figure.fill(token for token in with_bases(phrase.tokens) if token.slot in lent)
    return frame


def _take_trailing(figure: Statement, context: FigureContext) -> None:
    own, *later = figure.trailing = context.trailing
    tokens = with_bases(own.tokens) if figure.role != "base" else own.tokens
    for at, token in enumerate(tokens):
        far = token.slot == "direction" and (at >= _DIRECTION_REACH or "direction" in figure.slots)
        if far or token.slot == "status" or token.value == "verb":
            figure.near += tokens[at:]
            figure.fill(t for t in tokens[at:] if t.slot in PERIOD or t.slot in BASE_PERIOD)
            break
        figure.add([token])
    figure.near += own.tokens
    for phrase in later:
        if phrase.link == "clause":
            break
        if phrase.link == "compare":
            figure.add(as_base(phrase.tokens))
        elif phrase.link == "comma" and not phrase.has(MEASURES) and phrase.is_a_frame():
            figure.fill(with_bases(phrase.tokens))
        elif phrase.link == "and" and not phrase.has_a_verb():
            figure.add(token for token in phrase.tokens if token.slot in PERIOD)
        figure.near += phrase.tokens


def _take_frame(figure: Statement, frame: list[Token]) -> None:
    figure.summed = "sum" in figure["mark"]
    if not frame:
        return
    figure.add(token for token in frame if token.slot == "word")
    figure.fill(token for token in frame if token.slot in MEASURE or token.slot == "status")
    if figure.role != "base":
        take_period(figure, frame)
    figure.summed |= any(token.value == "sum" for token in frame)
