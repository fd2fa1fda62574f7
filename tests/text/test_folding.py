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


ESCAPES = [
    *[
        r"&eacute;",
        r"&#160;",
        r"&amp;lt;",
        r"&no;",
        r"\u00e7",
        r"\ud83d\ude00",
        r"\ud83d",
        r"\n",
        r"\\",
        r"~~",
        r"^",
        r"₂",
    ],
    "ﬁ",
]
ESCAPES += [
    "<sup>",
    "</sup>",
    "<sub>",
    "</sub>",
    "<s>",
    "</s>",
    "<br>",
    "/",
    "12",
    "a-\n",
    "b",
    "*",
]


@given(st.lists(st.sampled_from(ESCAPES), max_size=12).map("".join))
def test_spans_stay_in_order_through_escapes(text):
    folded = Folded(text)
    spans = [folded.span(at, at + 1) for at in range(len(folded.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert folded.text.encode().decode() == folded.text


def test_a_span_takes_in_the_whole_of_an_escape():
    folded = Folded(r"um caf&eacute; l\u00e1 <b>fora</b>")
    assert folded.text == "um cafe la fora"
    words = [folded.original[slice(*folded.span(*own))] for own in ((3, 7), (8, 10), (11, 15))]
    assert words == ["caf&eacute;", r"l\u00e1", "fora"]


def test_what_only_looks_like_an_escape_stays():
    text = r"r&d; a \times b \neq c, 1 <b and d> 2, ~5 to ~~~6"
    assert Folded(text).text == text
