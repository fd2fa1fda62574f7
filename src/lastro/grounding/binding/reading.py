"""Read what a sentence says of each of its figures, and what one figure takes over from another."""

from collections.abc import Iterable, Iterator

from lastro.facts.types import Quantity
from lastro.grounding.binding.figures import Figure
from lastro.grounding.binding.lists import share_out
from lastro.grounding.binding.phrases import Phrase, Setting, settings
from lastro.grounding.binding.roles import closes_a_range, role_of
from lastro.grounding.binding.tokens import BASE_PERIOD, FACETS, MEASURES, PERIOD, SUBJECT, Token
from lastro.grounding.document import Document

_MEASURE = MEASURES | FACETS | {"sign"}
# A direction further than this after a figure is said of something else.
_DIRECTION_REACH = 3


def read_figures(document: Document, sentence: int, tokens: list[Token]) -> list[Figure]:
    found = settings(tokens)
    figures: list[Figure] = []
    frame: list[Token] = []
    main: Figure | None = None
    in_a_remark = False
    for at, setting in enumerate(found):
        assert isinstance(setting.figure.fact, Quantity)
        figure = Figure(document, setting.figure.fact, sentence)
        previous = figures[-1] if figures else None
        figures.append(figure)
        if previous and closes_a_range(found[at - 1], setting, previous, figure):
            _take_trailing(previous, setting)
            vars(figure).update(vars(previous), fact=figure.fact)
            figure.statement.append(figure)
            continue
        figure.role = role_of(setting, found[at + 1] if at + 1 < len(found) else None, previous)
        figure.statement = [figure]
        frame = _take_leading(figure, setting.leading) or frame
        _take_trailing(figure, setting)
        link = setting.leading[0].link
        # After a remark, "compared with" and ", up" go back to the main figure.
        parent = main if in_a_remark and main and link in ("compare", "clause") else previous
        if parent:
            _take_over(figure, parent, setting, found[at - 1])
        _take_frame(figure, frame)
        in_a_remark = link == "aside" or (in_a_remark and link not in ("compare", "clause"))
        main = main if in_a_remark else figure
    if any(token.value == "respectively" for token in tokens):
        share_out(found, figures)
    return figures


def as_base(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.slot in PERIOD:
            yield token._replace(slot=f"base_{token.slot}")
        elif token.slot in BASE_PERIOD:
            yield token


def with_bases(tokens: list[Token]) -> list[Token]:
    """In "up 5% from 2020", the period is the base's."""
    for at, token in enumerate(tokens):
        opens = token[:2] == ("mark", "from") and not any(
            other.first == token.first and other.value == "of" for other in tokens[at : at + 3]
        )
        if (opens or token[:2] == ("mark", "over")) and any(
            t.slot in PERIOD for t in tokens[at + 1 : at + 3]
        ):
            return [*tokens[:at], *as_base(tokens[at:])]
    return tokens


def _take_leading(figure: Figure, leading: list[Phrase]) -> list[Token]:
    """Returns the tokens that frame the rest of the sentence."""
    *earlier, own = leading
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
            figure.add(token for token in phrase.tokens if token.slot != "mark")
        else:
            # A clause of its own lends its subject only to a figure that has none.
            lent = PERIOD | {"status"} | (set() if figure.has(SUBJECT) else SUBJECT | {"sign"})
            figure.fill(token for token in with_bases(phrase.tokens) if token.slot in lent)
    return frame


def _take_trailing(figure: Figure, setting: Setting) -> None:
    own, *later = setting.trailing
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


def _take_frame(figure: Figure, frame: list[Token]) -> None:
    figure.add(token for token in frame if token.slot == "word")
    figure.fill(token for token in frame if token.slot in _MEASURE or token.slot == "status")
    if figure.role != "base":
        _take_period(figure, frame)
    figure.summed = "sum" in figure["mark"] or any(token.value == "sum" for token in frame)


def _take_period(figure: Figure, tokens: Iterable[Token]) -> None:
    """ "In the quarter" may take over which quarter, and "in Q4" which year."""
    offered = [token for token in tokens if token.slot in PERIOD]
    if not figure.has(PERIOD):
        figure.add(offered)
    elif not figure.has(("year", "shift", "part", "month")) and figure["length"].keys() == {"3"}:
        figure.fill(token for token in offered if token.slot in ("part", "year"))


def _take_over(figure: Figure, parent: Figure, setting: Setting, before: Setting) -> None:
    lead = setting.leading[-1]
    link = setting.leading[0].link
    words_before = any(phrase.has(("word",)) for phrase in setting.leading)
    own_words, own_measure = figure.has(("word",)), figure.has(MEASURES)
    # "Or 20% of sales" restates the figure before it.
    a_share = link == "or" and figure.fact.kind == "percent" and not lead.has(MEASURES)
    if link == "or" and not lead.tokens and figure.role == "level":
        figure.role = parent.role
    same_measure = figure["metric"].keys() <= parent["metric"].keys() and not figure["counted"]
    restates = a_share or (not own_words and not own_measure)
    if (
        figure.role == "base"
        and same_measure
        and figure.terms.keys() <= parent.terms.keys() | {"per_share"}
    ):
        restates = True
    if restates or not own_measure:
        taken = [t for t in parent.tokens(_MEASURE) if t.slot != "share" or link != "or"]
        if figure.role == "base" or figure.has(("sign",)):
            taken = [token for token in taken if token.slot != "sign"]
        if a_share:
            figure.add(token for token in taken if token.slot == "metric")
        sure = restates and (link != "aside" or figure.role != "level")
        figure.guessed = (
            set(parent.guessed) if sure else {t.slot for t in taken} - figure.slots.keys()
        )
        figure.fill(taken)
    if restates:
        figure.add(parent.tokens(("word", "weak")))
        figure.near += parent.near[-40:]
    elif not words_before and not lead.has(MEASURES):
        figure.add(t for t in parent.tokens(("word", "weak")) if t.first < before.figure.first)
    figure.near += parent.tokens(SUBJECT)

    tied = link not in ("and", "clause", "aside") or figure.role in ("change", "base")
    tied = tied and not (link == "aside" and lead.has(PERIOD))
    if tied and (restates or (figure.role in ("base", "end") and not link)):
        figure.statement = parent.statement
        figure.statement.append(figure)
    if not lead.has_a_verb() and figure.role != "base" and link != "aside":
        if figure.role == "level" and parent.role == "change" and not lead.has(MEASURES | {"mark"}):
            figure.role = "change" if figure.fact.unit == parent.fact.unit else "unclear"
        if figure.role in ("change", "end"):
            figure.fill(parent.tokens(("direction",)))
    _take_over_period(figure, parent)
    if figure.role != "base" and (link != "aside" or restates):
        figure.fill(parent.tokens(("status",)))


def _take_over_period(figure: Figure, parent: Figure) -> None:
    if figure.role == "base":
        # "$5 in Q4 2021, compared with $4 in 2020" speaks of the same quarter, perhaps.
        return
    if parent.role == "base":
        parent = next((f for f in parent.statement if f.role != "base"), parent)
        if parent.role == "base":
            return
    own = list(figure.tokens(PERIOD))
    _take_period(figure, parent.tokens(PERIOD))
    if figure.statement is parent.statement:
        # "Rose 6% to $5 in Q1" dates all of its figures.
        for other in figure.statement[-4:-1]:
            if other.role != "base" and (
                other.role != figure.role or other.fact.unit != figure.fact.unit
            ):
                _take_period(other, own)
                if other.role == "change":
                    other.fill(figure.tokens(BASE_PERIOD))
