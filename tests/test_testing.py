import pytest

import lastro
from lastro.testing import assert_correct, assert_supported

SOURCE = "Acme's revenue was $4.2 billion."
ROWS = {
    "supported": {"claim": SOURCE, "citation": SOURCE},
    "matched": {"claim": "Acme took in $4.2 billion."},
    "unverified": {"claim": "Acme is well run."},
    "abstained": {"answer": "I don't know."},
}


def checked(*rows):
    return lastro.check_many([{"context": SOURCE} | row for row in rows], keep_going=True)


def test_a_failure_shows_the_findings_and_their_spans():
    wrong = {"id": "q7", "claim": "Acme's revenue was $4.2 million.\x1b[2J"}
    with pytest.raises(AssertionError) as failure:
        assert_supported(checked(ROWS["supported"], wrong), allow=["matched"])
    told = str(failure.value)
    assert told.startswith("1 of 2 claims are not supported.\n\nq7#1 unsupported: Acme's")
    assert "  wrong_unit: " in told
    assert "source[19:31] = '$4.2 billion'" in told
    assert "\x1b" not in told


@pytest.mark.parametrize("verdict", ["matched", "unverified", "abstained"])
def test_only_what_is_supported_passes_unasked(verdict):
    assert_supported(checked(ROWS["supported"], ROWS[verdict]), allow=[verdict])
    others = {"matched", "unverified", "abstained"} - {verdict}
    with pytest.raises(AssertionError, match=rf"allow=\['{verdict}'\] accepts this"):
        assert_supported(next(checked(ROWS[verdict])), allow=others)


def test_it_cannot_pass_by_checking_nothing():
    with pytest.raises(AssertionError, match="no results"):
        assert_supported(checked())
    with pytest.raises(AssertionError, match="error: row 1: there is nothing to check"):
        assert_supported(checked({}), allow=["unverified"])
    with pytest.raises(ValueError, match="allow takes any of"):
        assert_supported(checked(ROWS["supported"]), allow=["unsupported"])


def test_grades():
    assert_correct(lastro.grade("PARIS", "Paris"))
    fields = lastro.grade({"year": "2031", "city": None}, {"year": "2030", "city": "Lima"})
    with pytest.raises(AssertionError, match=r"1 of 2 answers .*\n\n1#year wrong .*'2031'"):
        assert_correct(fields, allow="abstained")
