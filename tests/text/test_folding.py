import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro.text.folding import Folded, fold
from lastro.text.language import detect_language
from lastro.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("AÇÃO nº 1 – “É”", 'acao no 1 - "e"'),
        ("ﬁnal…", "final..."),
        ("pre-\n juízo", "prejuizo"),
        ("१९४५\u00a0m²", "1945 m²"),
        ("पेरिस", "पेरिस"),
    ],
)
def test_folds(text, folded):
    assert fold(text) == folded


NOISE = st.text(st.sampled_from([*"aÉ ß*…ﬁ😀\u0301\u200b-\n"]), max_size=20)


@given(NOISE, NOISE)
def test_a_folded_span_leads_back_to_the_original(before, after):
    folded = Folded(f"{before} 4Órga\u0303o4 {after}")
    start = folded.text.index("4orgao4")
    first, last = folded.span(start + 1, start + 6)
    assert folded.original[first:last] == "Órga\u0303o"


@pytest.mark.parametrize(
    ("text", "language"),
    [("The fee rose", "en"), ("A taxa subiu", "pt"), ("cinco anos", "pt"), ("1.234", None)],
)
def test_detects_the_language(text, language):
    assert detect_language(fold(text)) == language


@pytest.mark.parametrize(
    "sentences",
    [
        ["O Min. Fulano citou o art. 3º\nàs fls. 2.", "1. Nada mudou.", "2. Fim."],
        ["U.S. sales at Acme Inc. rose 1.5%.", "They fell in the U.S.", "We said so."],
        ["It rose.[1]", "It fell. [2][3]", "Did it?", 'He said "no."', "Fine"],
        ["q3 adj. shr $1.12.", "sees more."],
    ],
)
def test_splits_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences
