"""Looking up a fictional library, by number and by subject."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import InputError
from lastro.corpus.index import Index
from lastro.service.look_up import LookUp
from lastro.service.look_up_entries import LONGEST_BY_NUMBER, LONGEST_BY_SUBJECT
from tests.fictional import EMENTA
from tests.service.small_library import BELL, CREW, LAW, QUESTION, TOLL, build_library


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    return LookUp(Index(build_library(tmp_path_factory.mktemp("law") / "law.db")), "en").find


def references(found):
    return [entry["reference"] for entry in found["entries"]]


@pytest.mark.parametrize(
    ("query", "within", "expected"),
    [
        ("Súmula 41 do STJ", None, ["Súmula 41/STJ"]),
        ("texto da sumula 41 stj", None, ["Súmula 41/STJ"]),
        ("Súmula 41", None, ["Súmula 41/STJ", "Súmula 41/STF"]),
        ("Súmula 41", "Supremo Tribunal Federal", ["Súmula 41/STF"]),
        ("Súmula 41/STJ", "STF", ["Súmula 41/STJ"]),
        ("Súmulas 2 e 1 do STJ", None, ["Súmula 2/STJ", "Súmula 1/STJ"]),
        ("REsp 9.000.001", None, ["Tema 1/STJ"]),
        ("art. 1", "lei 9990", [f"art. 1º da {LAW}"]),
        (f"arts. 1º e 5º da {LAW}", " ", [f"art. 1º da {LAW}", f"art. 5º da {LAW}"]),
    ],
)
def test_by_number(find, query, within, expected):
    found = find(query, within)
    assert references(found) == expected
    assert {entry["found_by"] for entry in found["entries"]} == {"number"}


def test_a_temas_thesis_is_apart_from_its_question(find):
    (entry,) = find("Tema 1 do STJ")["entries"]
    assert (entry["text"], entry["question"]) == (CREW, QUESTION)
    assert entry["leading_cases"] == ["REsp 9.000.001/PR"]
    assert "warning" not in entry


def test_a_decision_gives_its_ementa(find):
    (entry,) = find("REsp 9.100.001/PR")["entries"]
    assert (entry["text"], entry["judged"]) == (EMENTA, "2029-03-14")


def test_a_part_comes_in_its_latest_wording_after_what_it_completes(find):
    (entry,) = find(f"art. 2º, I, da {LAW}")["entries"]
    assert entry["reference"] == f"art. 2º, I, da {LAW}"
    assert entry["text"].startswith("Art. 2º São isentos do pedágio:\nI - o bote de resgate;")
    assert "hospital" not in entry["text"]
    assert "latest wording" in find(f"art. 2º da {LAW}")["notes"][0]


@pytest.mark.parametrize(
    ("query", "warning"),
    [
        ("Súmula 42/STJ", "Not in force: it is marked “cancelada”."),
        ("honorários do prático", "Not in force: it is marked “cancelada”."),
        ("Tema 2/STJ", "Not decided"),
        ("multas", "Not decided"),
        (f"art. 3º da {LAW}", "Not in force: it is marked “Revogado pela Lei nº 9.991, de 2030”."),
        (f"art. 2º, III, da {LAW}", "Not in force"),
    ],
)
def test_what_is_not_law_says_so_however_it_is_found(find, query, warning):
    assert find(query)["entries"][0]["warning"].startswith(warning)


def test_a_revoked_part_leaves_its_article_in_force(find):
    for query in (f"art. 2º da {LAW}", f"art. 2º, II, da {LAW}"):
        assert "warning" not in find(query)["entries"][0]


@pytest.mark.parametrize(
    ("query", "shown", "note"),
    [
        ("Súmula 900/STJ", [], "the last one is Súmula 42/STJ"),
        ("Súmula 43/STJ", [], "does not mean that it does not exist"),
        (f"art. 90 da {LAW}", [], "There is no art. 90"),
        (f"art. 2º, IX, da {LAW}", [f"art. 2º da {LAW}"], "has no such part"),
        ("art. 174 do CTN", [], "CTN is not in the index"),
        ("art. 2º", [], "which statute"),
        ("helicóptero", [], "No text searched has these words"),
    ],
)
def test_what_is_not_found_is_explained(find, query, shown, note):
    found = find(query)
    assert references(found) == shown
    assert note in " ".join(found["notes"])


def test_by_subject_best_first(find):
    found = find("pedágio das canoas de pescadores")
    assert found["entries"][0] == {
        "reference": "Súmula 41/STJ",
        "found_by": "subject",
        "text": TOLL,
    }
    others = {"Súmula 41/STF", f"art. 1º da {LAW}", f"art. 2º da {LAW}"}
    assert set(references(found)[1:]) == others
    assert "read it before you cite it" in found["notes"][0]


@pytest.mark.parametrize(
    ("query", "within", "kind", "expected"),
    [
        ("pedágio", "stf", None, {"Súmula 41/STF"}),
        ("pedágio", LAW, None, {f"art. 1º da {LAW}", f"art. 2º da {LAW}"}),
        ("pedágio", None, "sumula", {"Súmula 41/STF", "Súmula 41/STJ"}),
        ("pedágio e salário", None, "tema", {"Tema 1/STJ"}),
    ],
)
def test_a_search_keeps_to_a_court_a_statute_or_a_kind(find, query, within, kind, expected):
    assert set(references(find(query, within, kind))) == expected


def test_a_number_comes_before_the_subject_beside_it(find):
    found = find("Súmula 1/STJ salário atrasado da tripulação")
    assert references(found) == ["Súmula 1/STJ", "Tema 1/STJ"]


def test_a_long_article_is_found_by_one_part_and_cut_to_size(find):
    entry = find("sino no nevoeiro")["entries"][0]
    assert (entry["reference"], entry["nearest_part"]) == (f"art. 4º da {LAW}", BELL)
    assert (len(entry["text"]), entry["truncated"]) == (LONGEST_BY_SUBJECT, True)
    assert len(find(f"art. 4º da {LAW}")["entries"][0]["text"]) == LONGEST_BY_NUMBER


def test_texts_past_the_limit_are_counted(find):
    found = find("Súmulas 1, 2 e 3 do STJ", limit=1)
    assert references(found) == ["Súmula 1/STJ"]
    assert "not listed: 2" in found["notes"][0]


@pytest.mark.parametrize(
    ("query", "within", "reason"),
    [
        ("", None, "give a reference"),
        ("41", None, "give a reference"),
        ("pedágio", "TST", "Its courts: STF, STJ"),
        ("pedágio", "CTN", "no court or statute called “CTN”"),
    ],
)
def test_refusals(find, query, within, reason):
    with pytest.raises(InputError, match=reason):
        find(query, within)


PIECES = ["Súmula", "Tema", "art.", "§", "2", "0", "IX", "da", LAW, "STJ", "REsp", "pedágio"]
PIECES += ['"', "'", "*", "OR", "NEAR(", "terms:", "-", "\0", "税", "n't", "item 1", "caput"]


@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from([None, "STJ", LAW]))
def test_any_query_is_answered_or_refused(find, pieces, within):
    try:
        found = find(" ".join(pieces), within, limit=3)
    except InputError as error:
        assert error.key == "mcp.no_query"
        assert "pedágio" not in pieces
    else:
        assert len(found["entries"]) <= 3
        assert found["entries"] or found["notes"]
