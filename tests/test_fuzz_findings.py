"""What `benchmarks/fuzz.py` has found, and a short seeded run of it."""

import json
import random
import re
import sys
from collections import Counter
from itertools import product

import pytest

import lastro
from benchmarks.fuzz import TARGETS, Mutator, real_cases
from lastro.answers.markers import marker_groups
from lastro.checks.clauses.labels import labelled
from lastro.corpus.headings import find_part
from lastro.documents.document import Document
from lastro.experiments.questions import building
from lastro.experiments.questions.sources import from_folder
from lastro.grading.fields import wording
from lastro.law.briefs.boundaries import ENDS_A_PARAGRAPH
from lastro.reading.ledger import ledger
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue
from tests.chat_server import Say


def repeated(unit, count):
    """`#` counts in digits, and `@` in letters."""
    letters = str.maketrans("0123456789", "bcdfghjklm")
    units = (
        unit.replace("#", str(n)).replace("@", f"{n:03}".translate(letters))
        for n in range(1, count + 1)
    )
    return "".join(units)


def steps(call):
    count = 0

    def step(*_):
        nonlocal count
        count += 1

    sys.setprofile(step)
    try:
        call()
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        # What stands between bars is repeated.
        ("Cloud sales were $5.", "In |x@ |, |sales were $#, |."),
        ("Cloud sales were $5.", "|x@, |and y sales were |$#, |and $5, respectively."),
        ("Sales in 2021.", "|sales in 2021, |"),
    ],
)
def test_one_endless_sentence_takes_linear_work(claim, source):
    def work(count):
        parts = enumerate(source.split("|"))
        context = "".join(repeated(part, count) if at % 2 else part for at, part in parts)
        return steps(lambda: lastro.check(claim, context=context))

    work(79)  # Patterns are compiled on first use.
    assert work(320) < 5 * work(80)


def test_a_date_is_labelled_by_the_words_near_it_however_long_its_sentence():
    gap = " ".join(f"{a}{b}xo" for a in "bcdfg" for b in "aeiou")
    source = Document(f"Ajuizada {gap} em 3/5/2027, e julgada em 9/4/2028.")
    first, second = labelled(source.sentence(0))
    assert len(first.label) == 8
    assert second.label == {"julg"}


def test_a_chain_of_ranges_is_no_one_statement():
    figures = ledger(Document("Sales were up " + repeated("$#-", 100) + "$500."))[0].statements
    assert len(figures) == 101
    assert max(len(figure.group) for figure in figures.values()) <= 16


def test_facts_past_the_limit_are_left_in_doubt_and_those_before_it_are_checked():
    source, claim = "Codes: " + repeated("$#; ", 70), repeated("$5; ", 500)
    past = lastro.check(claim + "$9,999", context=source)
    assert past.verdict == "unverified"
    assert [f.span.text for f in past.findings if "first 500" in f.message] == ["$9,999"]
    assert lastro.check("$9,999; " + claim, context=source).verdict == "unsupported"


def test_two_texts_that_list_too_many_members_are_undecided():
    answer, gold = repeated("R$ #; ", 1001), repeated("R$ #,50; ", 1001)
    result = lastro.grade({"valor": answer}, {"valor": gold}, language="pt")["valor"]
    assert (result.outcome, result.reasons) == ("undecided", ("too_many_members",))


def test_a_document_whose_questions_keep_failing_is_left(tmp_path, monkeypatch):
    # Each figure is told again more exactly, so its rounder form is no sound gold.
    measures = ("Revenue", "Net income", "Gross profit", "Capex", "EBITDA", "Free cash flow")
    sentences = (
        f"{name} was ${n}.5 billion. With {name.lower()} near ${n}.52 billion, we are proud."
        for n, name in enumerate(measures, 1)
    )
    (tmp_path / "ACME_q3_2021.txt").write_text(f"Third quarter 2021 call. {' '.join(sentences)}")

    def dropped():
        tally = building.BuildCounts()
        assert not list(building.build(from_folder(tmp_path, None, 0), 0, 10, tally))
        return tally.dropped

    assert dropped() == {"coincides": len(measures)}
    monkeypatch.setattr(building, "_MOST_FAILED", 3)
    assert dropped() == {"coincides": 3}


def test_a_run_of_markers_names_each_passage_once():
    assert marker_groups("[1-999]" * 50) == [(0, tuple(range(1, 1000)))]


def rereads(pattern, unit, ending):
    """Whether a search would read a run again from each of its places, in quadratic time.

    That is so if an attempt from inside the run succeeds or fails by what comes after the run.
    """
    run = unit * 200
    return bool(pattern.match(run + ending, 10)) != bool(pattern.match(run + "x", 10))


def test_a_pattern_that_rereads_a_run_is_noticed():
    assert rereads(re.compile(r"\s*;"), " ", ";")
    assert not rereads(re.compile(r";\s*"), " ", ";")


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_run_of_spaces_in_a_list_is_read_once(space):
    for pattern, ending in product((wording._LIST_MARK, wording._joints()), (";", "- ", "e ")):
        assert not rereads(pattern, space, ending)
    text = f"PIS{space * 200}x; COFINS"
    assert wording.items_of(text)[-1] == wording.pieces_of(text)[-1] == "COFINS"


def test_a_cue_takes_in_no_long_gap_and_no_run_of_digits():
    assert cue("ALLEGATION").search(f"alegacao{' ' * 80}de que")
    assert not cue("ALLEGATION").search(f"alegacao{' ' * 200}de que")
    assert not rereads(cue("NARRATES"), "1", "ou")
    assert ENDS_A_PARAGRAPH.match("   (grifei)\n\n")
    assert not ENDS_A_PARAGRAPH.match(f"{' ' * 200}(grifei)\n\n")


def test_blank_lines_do_not_end_an_ementa():
    lines = "\n" * 200
    ementa = f"TRIBUTÁRIO. TAXA DE FAROL.{lines}1. A taxa incide."
    assert find_part(Folded(f"EMENTA\n{ementa}\n\nACÓRDÃO\nVistos."), "ementa") == ementa


@pytest.mark.parametrize("text", ["1,234.982.153", "1.234,982,153", "1,234.982,153.111"])
def test_digits_grouped_by_two_marks_are_no_number(text):
    assert lastro.extract_facts(text) == ()


def test_repeated_scales_do_not_multiply_without_end():
    facts = lastro.extract_facts("one million one thousand " * 200)
    assert facts and max(len(fact.value) for fact in facts) < 30


def test_half_a_surrogate_pair_leaves_a_result_that_can_be_saved():
    text = "Sales \ud83d were $5."
    checked = lastro.check(text, text, text)
    assert checked.verdict == "supported"
    assert checked.to_dict()["claim"] == "Sales \ufffd were $5."
    assert (
        lastro.grade("Paris \ud83d", "Paris", question="\ud83d?").to_dict()["answer"]
        == "Paris \ufffd"
    )


def test_a_reply_that_ends_in_half_a_surrogate_pair_is_read(chat_server):
    said = '{"verdict": "supported", "evidence": "Sales rose well."} \ud83d'
    choice = {
        "index": 0,
        "finish_reason": "stop",
        "message": {"role": "assistant", "content": said},
    }
    chat_server.reply = lambda prompt: Say(raw=json.dumps({"choices": [choice]}).encode())
    judge = {"judge": "openai:fictional", "base_url": chat_server.url}
    assert lastro.check("Sales grew.", context="Sales rose well.", **judge).meaning == "backed"


def test_mutated_cases_give_sound_results_and_few_are_refused(shared):
    """Each target asserts what must hold of its result."""
    mutator, cases = Mutator(random.Random(0)), real_cases()
    tried, refused = Counter(), Counter()
    for kind, targets in TARGETS.items():
        for target, case in product(targets, mutator.chance.sample(cases[kind], 4)):
            tried[target.__name__] += 1
            try:
                target(mutator.mutated(case))
            except lastro.InputError:
                refused[target.__name__] += 1
    assert refused.total() <= tried.total() / 10
    del refused["saved_replies"]  # Few replies are a file of saved ones.
    assert [name for name in refused if refused[name] > tried[name] / 2] == []


def test_a_stray_carriage_return_and_a_huge_number_crash_nothing():
    assert lastro.check("Sales were $3.", context="a\r.\n").verdict == "unsupported"
    assert lastro.grade({"valor": "1e31"}, {"valor": "9e"})["valor"].outcome == "wrong"


def test_a_phrase_with_no_figure_takes_linear_work():
    def work(count):
        claim = "Sales were up" + "  proof" * count + " 5%"
        return steps(lambda: lastro.check(claim, context="Sales were up 5%."))

    work(1)
    assert work(1600) < 5 * work(400)


def test_a_header_of_markup_alone_crashes_nothing():
    assert lastro.check("Sales were 7.", context="A **\n\nL 1 100").verdict == "unsupported"
