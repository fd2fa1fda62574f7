"""A súmula, a tema or an article, of which an answer need give only what was not asked."""

import re

from msgspec.structs import replace

from lastro.facts.compare import compare
from lastro.facts.references.courts import read_court
from lastro.facts.references.types import CourtStatement, Path, Provision
from lastro.facts.references.wording import ReferenceText
from lastro.facts.types import Fact, Quantity
from lastro.grading.tokenized import TokenizedText
from lastro.grading.tokens import AnswerToken
from lastro.text.folding import Folded, fold


def is_its_number(token: AnswerToken, gold: Fact | None) -> bool:
    """Return whether a token is the bare "7" of Súmula 7/STJ, and not "7 dias"."""
    fact = token.fact
    if isinstance(fact, Quantity) and (fact.unit or fact.counts or fact.bound):
        return False
    number = gold.number if isinstance(gold, CourtStatement) else getattr(gold, "article", None)
    return token.number is not None and str(token.number) == str(number)


def question_completes(question: TokenizedText, token: AnswerToken, gold: Fact | None) -> bool:
    """Whether the question names the series, court or statute that the answer leaves out."""
    if not isinstance(gold, CourtStatement | Provision):
        return False
    given = token.fact
    if isinstance(gold, CourtStatement):
        bare = is_its_number(token, gold)
        if not bare and not _is_the_same(given, replace(gold, court=None)):
            return False
        series = not bare or set(fold(gold.series).split()) <= set(question.words)
        return series and (not gold.court or gold.court in _courts(question))
    bare = is_its_number(token, gold) and gold.path == Path()
    if not bare and not _is_the_same(given, replace(gold, statute=None, urn=None)):
        return False
    statute = replace(gold, article=None, path=Path())
    return not gold.statute or any(_is_the_same(own.fact, statute) for own in question.tokens)


def _courts(question: TokenizedText) -> set[str]:
    text = ReferenceText(Folded(" ".join(question.words)), foreign=False)
    found = (read_court(text, word.start()) for word in re.finditer(r"\w+", text.text))
    return {court[0] for court in found if court}


def _is_the_same(given: Fact | None, wanted: Fact) -> bool:
    return given is not None and compare(given, wanted).agreement in ("identical", "other_form")
