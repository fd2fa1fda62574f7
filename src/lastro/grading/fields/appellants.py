"""Grade who appealed: "PGFN" is the Fazenda, and a "recurso voluntário" is the taxpayer's."""

import re

from lastro.facts.parties import SIDES, mentions_in
from lastro.grading.fields.headers import without_hints
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.parties import Party, compare_parties, party_of
from lastro.grading.fields.sets import compare_sets
from lastro.grading.fields.wording import as_a_whole, items_of, pieces_of, yes_or_no
from lastro.text.listed import listed, words_in

# After one of these comes the party that did not appeal.
_VERSUS = re.compile(r"\s(?:x|vs?\.?|versus|contra|against|em face d\w+)\s", re.IGNORECASE)
_ROLES = {"appellant", "appellee"}


def _labels(text: str) -> frozenset[str]:
    return frozenset(label for own in mentions_in(text) for label in own.labels)


def _read(text: str) -> list[Party]:
    parties = []
    for item in items_of(text):
        mentions = mentions_in(item)
        party, labels = party_of(mentions), _labels(item)
        if "both" in labels and not party.labels & SIDES and not party.name:
            labels |= SIDES
        if labels >= SIDES:
            parties += [Party(frozenset({side})) for side in sorted(SIDES)]
        elif party.labels - _ROLES or party.name:
            parties.append(party._replace(labels=party.labels - _ROLES))
    return parties


def _is_an_appellant(gold: str, field: GradedField) -> bool:
    return field.type == "appellant" and bool(_read(gold))


def _compare(answer: Member, gold: Member, field: GradedField) -> Mark:
    truth, rest = yes_or_no(answer.text)
    if truth is not None and len(asked := _asked(field)) == 1 and not _labels(rest) & SIDES:
        # "Recurso da Fazenda?" asks only whether it was among the appellants.
        found = _compare_texts(asked[0], gold.text, field)
        if found.outcome == "undecided":
            return found
        agrees = (found.outcome != "wrong") == truth
        return mark("variant", "wording") if agrees else mark("wrong", "different")
    return _compare_texts(_VERSUS.split(rest)[0], gold.text, field)


def _asked(field: GradedField) -> list[str]:
    labels = _labels(without_hints(field.name))
    return ["ex officio"] if "ex_officio" in labels else sorted(labels & SIDES)


def _compare_texts(answer: str, gold: str, field: GradedField) -> Mark:
    given, wanted, labels = _read(answer), _read(gold), _labels(answer)
    if not given or labels & {"denial", "appellee"}:
        return mark("undecided", "possible_paraphrase")
    if not listed("alternatives").isdisjoint(words_in(answer)) and labels >= SIDES:
        return mark("wrong", "several_guesses")
    if "ex_officio" in labels - _labels(gold) and _labels(gold) & SIDES:
        return mark("wrong", "different")
    if len(given) < len(wanted):  # An "and" or a comma may part two names, or be inside one.
        given = _read("; ".join(pieces_of(answer)))
    return compare_sets(given, wanted, lambda a, b: compare_parties(a, b, field), _shown, False)


def _shown(party: Party) -> str:
    return party.name or " ".join(sorted(party.labels))


APPELLANT = FieldType(_is_an_appellant, as_a_whole, _compare)
