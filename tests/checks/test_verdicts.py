import pytest

from lastro import check, check_many

REVENUE = "Third quarter revenue was $734.6 million, up 9% from a year ago."
GUIDANCE = "For 2032, we expect revenue of $2.9 to $3.1 billion, with prices flat to up 2%."
DEPOTS = "We opened two depots and bought back 1.8 million shares."
GROWTH = "Organic volume fell 2.7%."
DIVIDEND = "The dividend is payable on December 12."
CALL = f"Welcome to our 2031 call. {REVENUE} {GUIDANCE} {DEPOTS} {GROWTH} {DIVIDEND}"


def outcome(result):
    return " ".join([result.verdict, *(f.kind for f in result.findings if f.kind != "other_form")])


@pytest.mark.parametrize(
    ("claim", "citation", "expected"),
    [
        (REVENUE.upper(), REVENUE, "supported"),
        (DEPOTS, f"{GUIDANCE} {DEPOTS}", "supported"),
        ("Third quarter revenue was $734.6 million.", REVENUE, "matched"),
        ("Q3 sales came to about $735M.", REVENUE, "matched rounded"),
        ("A receita foi de US$ 734,6 milhões.", REVENUE, "matched"),
        ("Revenue was more than $700 million.", REVENUE, "matched rounded"),
        ("The low end is $2.9 billion.", "we expect revenue of $2.9", "matched"),
        ("Organic volume was -2.7%.", GROWTH, "matched"),
        ("In Q3, it opened 2 depots.", DEPOTS, "matched"),
        (
            "There are two reasons revenue rose 9% (Silva et al., 2019).",
            REVENUE,
            "unverified unconfirmed",
        ),
        ("One reason is the 9% rise.", REVENUE, "matched"),
        ("Revenue was $734.6 million.", None, "matched"),
        ("Revenue was $743.6 million.", REVENUE, "unsupported wrong_value"),
        ("Revenue was $743.6 million.", None, "unsupported wrong_value"),
        ("Revenue was $734.62 million.", REVENUE, "unsupported wrong_value"),
        ("Revenue was $734.6 billion.", REVENUE, "unsupported wrong_unit"),
        ("Revenue was up 9 percentage points.", REVENUE, "unsupported wrong_unit"),
        ("Revenue was up -9%.", REVENUE, "unsupported wrong_value"),
        ("It bought back $1.8 million.", DEPOTS, "unsupported wrong_unit"),
        ("It opened one depot.", DEPOTS, "unsupported wrong_value"),
        ("We expect revenue of $3.1 to $3.1 billion.", GUIDANCE, "unsupported wrong_value"),
        ("Revenue was $734.6 million and profit $80 million.", REVENUE, "unsupported missing_fact"),
        ("Organic volume fell more than 2.7%.", REVENUE, "unsupported uncited"),
        ("It bought back 1.8 million shares.", REVENUE, "unsupported uncited"),
        ("In Q2, sales hit $734.6 million.", REVENUE, "unsupported wrong_period"),
        ("First half revenue was $734.6 million.", REVENUE, "unsupported wrong_period"),
        ("Second quarter revenue was $734.6 million.", REVENUE, "unsupported wrong_period"),
        ("For 2033, it expects revenue of $3.1 billion.", None, "unsupported wrong_period"),
        ("The dividend is payable on December 21.", DIVIDEND, "unsupported wrong_value"),
        ("The dividend is payable on December 12, 2019.", DIVIDEND, "unverified unconfirmed"),
        ("In Q3 2019, revenue was $734.6 million.", REVENUE, "unsupported wrong_period"),
        ("At September 30, revenue was $734.6 million.", REVENUE, "unverified unconfirmed"),
        ("Prices will be up 0% to 2%.", GUIDANCE, "unverified unconfirmed"),
        ("Business was good in the third quarter.", REVENUE, "unverified unconfirmed"),
        ("The transcript does not say what the backlog was in 2030.", None, "abstained"),
        ("Não há informação sobre isso no texto.", "", "abstained"),
        (
            "The text does not give the backlog, but revenue was $9 billion.",
            None,
            "unsupported wrong_value",
        ),
        (
            "The transcript does not say.",
            "Backlog is not disclosed here.",
            "unsupported quote_missing",
        ),
    ],
)
def test_verdicts(claim, citation, expected):
    assert outcome(check(claim, citation, CALL)) == expected


ALTERED = REVENUE.replace("9%", "19%")


@pytest.mark.parametrize(
    ("claim", "citation", "source", "relations"),
    [
        ("Revenue rose 9%.", REVENUE, CALL, "holds holds holds"),
        ("Revenue rose 9%.", None, CALL, "absent absent holds"),
        ("Revenue rose 19%.", REVENUE, CALL, "holds fails fails"),
        ("Revenue rose 9%.", DEPOTS, CALL, "holds fails holds"),
        ("Revenue rose 19%.", ALTERED, CALL, "fails holds fails"),
        ("Revenue was $734.6 million.", ALTERED, CALL, "fails holds holds"),
        ("Revenue rose 9%.", ALTERED, CALL, "fails fails holds"),
        ("Revenue rose 9% on $5 of fees.", "up 9% from a year ago", CALL, "holds fails fails"),
        ("Things went well.", REVENUE, CALL, "holds unknown unknown"),
        ("Revenue rose 9%.", REVENUE, " ", "unknown holds unknown"),
    ],
)
def test_relations(claim, citation, source, relations):
    assert " ".join(check(claim, citation, source).to_dict()["relations"].values()) == relations


def test_an_empty_source_is_no_basis():
    assert outcome(check(REVENUE, REVENUE, "")) == "unverified unconfirmed"


def test_a_citation_can_be_required():
    assert (
        outcome(check("Revenue rose 9%.", context=CALL, require_citation=True))
        == "unsupported uncited"
    )


def test_a_finding_has_both_spans_and_speaks_portuguese_on_request():
    claim = "Revenue was $734.6 billion."
    (finding,) = check(claim, REVENUE, CALL, lang="pt").to_dict()["findings"]
    at = CALL.index("$734.6")
    assert finding["span"] == {"in": "claim", "start": 12, "end": 26, "text": "$734.6 billion"}
    assert finding["evidence"] == {
        "in": "source",
        "start": at,
        "end": at + 14,
        "text": "$734.6 million",
    }
    assert finding["message"] == "A afirmação diz $734.6 billion; a citação diz $734.6 million."


def test_a_span_says_which_citation_it_is_in():
    (finding,) = check(
        "It is so.", [REVENUE, "We opened ten depots and bought back"], CALL
    ).findings
    assert (finding.span.in_, finding.span.item) == ("citation", 1)


def test_strict_numeric_evidence_ignores_rounding_and_dates():
    counts = check("In 2031 revenue was $735 million, up 9%.", REVENUE, CALL).numeric_evidence
    assert (counts.claim_source, counts.claim_citation, counts.citation_source) == (
        (1, 2),
        (1, 2),
        (2, 2),
    )


def prose(answer, context=(REVENUE, DEPOTS)):
    return list(check_many([{"id": "p", "answer": answer, "context": context}]))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Revenue rose 9% [1]. It opened 2 depots.[2]", ["matched", "matched"]),
        ("Revenue rose 9%. [2] It opened 2 depots [1, 2].", ["unsupported uncited", "matched"]),
        ("Revenue rose 9% [1] and it opened 2 depots [2].", ["matched"]),
        ("Revenue rose 9% [2] and it opened 2 depots [1].", ["unsupported uncited uncited"]),
        ("Revenue rose 9% (Source 2).", ["unsupported uncited"]),
        ("Here are 2 points:\n- Revenue rose 9% [1]\n\nSources:\n[1] Call, 45 pages", ["matched"]),
        ('I could not find "free cash flow" in the passages.', ["abstained"]),
        ("Revenue rose 9% [3].", ["unsupported quote_missing"]),
        (
            "## Results\nKey points:\n- Revenue rose 9% [1-2]\n- It opened 3 depots [2]",
            ["matched", "unsupported wrong_value"],
        ),
        (f"{DEPOTS[:-1]} [2].", ["supported"]),
        ('Revenue rose 9%, and they "opened two depots" too.', ["matched"]),
        (
            "They said “we opened ten depots and bought back”.",
            ["unsupported quote_altered wrong_value"],
        ),
        (
            'They "opened two depots and bought back" stock [1].',
            ["unsupported quote_misattributed uncited"],
        ),
        ('It was a "record" year.', ["unverified unconfirmed"]),
        (
            "I'm sorry. The passages do not mention the backlog. Let me know if I can help.",
            ["abstained"],
        ),
    ],
)
def test_prose(answer, expected):
    assert [outcome(result) for result in prose(answer)] == expected


def test_a_quotation_of_two_sentences_stays_in_one_claim():
    (result,) = prose(f"The CFO said: “{REVENUE} {GUIDANCE}”", CALL)
    assert (result.key, result.relations.citation_source) == ("p#1", "holds")


def test_evidence_names_its_passage():
    (result,) = prose("It opened 3 depots [2].")
    assert (result.findings[0].evidence.item, result.findings[0].evidence.text) == (1, "two")
