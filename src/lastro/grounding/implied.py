"""Facts that a source may give in words: "flat" for 0%, "the first quarter" for March 31."""

from collections.abc import Sequence

from lastro.facts.types import Moment
from lastro.grounding.backing import Pairing
from lastro.grounding.mentions import Mention
from lastro.languages import words_of_all_languages
from lastro.results.types import Span

_QUARTER_ENDS = {(3, 31): 1, (6, 30): 2, (9, 30): 3, (12, 31): 4}


def said_in_words(
    claimed: Mention,
    rival: Pairing | None,
    cited: Sequence[Mention] | None,
    everywhere: Sequence[Mention],
) -> Span | None:
    """Words that may stand for the claimed fact. They prove nothing, but forbid an accusation."""
    fact = claimed.fact
    if isinstance(fact, Moment) and not (rival and rival.evidence.fact.kind == "date"):
        quarter = _QUARTER_ENDS.get((fact.month or 0, fact.day or 0))
        for mention in [*(cited or ()), *everywhere] if quarter else ():
            period = mention.fact
            if (
                isinstance(period, Moment)
                and period.quarter == quarter
                and period.year in (None, fact.year)
            ):
                return mention.span()
    if fact.kind == "percent" and fact.value == "0":
        no_change = words_of_all_languages("words", "no_change")
        for mention in everywhere if cited is None else cited:
            if mention.fact.kind == "percent" and claimed.likeness(mention):
                wording = mention.document.wording
                at = wording.word_at(mention.fact.start)
                for index in range(max(at - 3, 0), at):
                    if wording.words[index] in no_change:
                        return mention.document.span_of_words(index, index + 1)
    return None
