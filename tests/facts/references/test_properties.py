from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from lastro.facts.compare import compare
from lastro.facts.extract import read_facts
from lastro.facts.references.attribution import read_attribution
from lastro.facts.references.judges import compare_judges
from lastro.facts.references.panels import compare_panels, compare_states
from lastro.facts.references.types import Reference
from lastro.facts.scan import Scan
from lastro.text.folding import Folded

quick = settings(max_examples=200, derandomize=True, deadline=None)
PIECES = [
    "REsp", "AgInt no", "AIRESP", "RE", "AgR", "/SP", "art.", "Art.", "arts.", "§", "§§", "inciso",
    "caput", "I", "IV", '"a"', "do", "da", "e", "c/c", ",", ";", ".", "-", "(", ")", "\n", "nº",
    "Lei", "CTN", "CF", "Código", "Súmula", "Temas", "STJ", "Acórdão", "processo", "0", "5º", "12",
    "1.234", "/99", "2015", "9303-001.234", "1-23.2019.8.26.0100", "Rel. Min.", "Ana", "1ª Turma",
    "DJe", "1/2/2020", "ﬁ", "*", "²",
]  # fmt: skip
jumbles = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])).map("".join), max_size=14
).map("".join)


def facts(text):
    return read_facts(Scan(Folded(text), "pt"))


@quick
@given(jumbles)
def test_references_keep_their_spans_and_do_not_overlap(text):
    references = [fact for fact in facts(text) if isinstance(fact, Reference)]
    for reference in references:
        assert text[reference.start : reference.end] == reference.text != ""
        assert compare(reference, reference).agreement == "identical"
    assert all(one.end <= other.start for one, other in pairwise(references))


@quick
@given(jumbles, jumbles)
def test_attributions_take_any_text(text, other):
    assert 0 <= read_attribution(text).end <= len(text)
    for comparison in (compare_judges, compare_panels, compare_states):
        assert comparison(text, other).agrees or text != other


@quick
@given(
    st.integers(100, 9_999_999),
    st.sampled_from(["REsp", "Recurso Especial", "RESP", "AgInt no REsp", "R Esp", "EDAIRESP"]),
    st.sampled_from([" nº ", " n. ", "\nn° ", " N.º\u00a0"]),
    st.sampled_from(["", "/SP", " - SP"]),
    st.booleans(),
)
def test_all_spellings_share_a_key(number, name, sign, state, dotted):
    written = f"{number:,}".replace(",", "." if dotted else "")
    (case,) = facts(f"Aplica-se o {name}{sign}{written}{state} ao caso.")
    assert case.key == f"resp:{number}"
