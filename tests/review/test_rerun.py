"""Labels follow an unchanged claim through a rerun. All examples are fictional."""

import json
import random

import pytest

from lastro.files.labels.history import LabelEntry
from lastro.files.labels.store import draw_sample
from lastro.files.runs import RunReader
from tests.review.runs import SOURCE, make_run
from tests.review.test_sheets import export, fill, store_of, take_in

REVENUE, STORES, CALM = "Revenue was $12 million.", "It opened 45 stores.", "The quarter was calm."
LABELS = {REVENUE: "supported", STORES: "unsupported"}


@pytest.fixture
def source(tmp_path):
    (tmp_path / "sources").mkdir()
    path = tmp_path / "sources/call.txt"
    path.write_text(SOURCE)
    return path


@pytest.fixture
def check(tmp_path, source):
    def run(*sentences, id="a"):
        rows = [{"id": id, "answer": " ".join(sentences), "source": source.name}]
        return make_run(tmp_path / "run", rows, "check", "--sources", source.parent, "--overwrite")

    return run


def label(folder):
    store = draw_sample(RunReader(folder))
    store.history.append(
        [
            LabelEntry(reviewer="Ana", key=key, hash=item.hash, label=LABELS[item.result.claim])
            for key, item in store.items.items()
        ]
    )


def counted(folder):
    """Each claim's label, and how many labels no longer count."""
    store = store_of(folder)
    labels = store.labels()
    given = {store.items[key].result.claim: own["Ana"].label for key, own in labels.given.items()}
    return given, len(labels.stale)


def read_otherwise(folder):
    """Makes the run one of a version that drew other text from the same files."""
    path = folder / "results.jsonl"
    results = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    assert all(result["source_hash"] for result in results)
    path.write_text("".join(json.dumps(r | {"source_hash": "0" * 16}) + "\n" for r in results))
    return folder


@pytest.mark.parametrize(
    ("after", "kept"),
    [
        ((REVENUE, STORES), [REVENUE, STORES]),
        ((CALM, REVENUE, STORES), [REVENUE, STORES]),
        ((STORES, REVENUE), [REVENUE, STORES]),
        ((STORES,), [STORES]),
        (("Revenue was $13 million.", STORES), [STORES]),
        ((STORES, "Revenue was $13 million."), [STORES]),
    ],
)
@pytest.mark.parametrize("by_sheet", [False, True])
def test_a_label_follows_its_claim_within_its_row(check, after, kept, by_sheet):
    folder = check(REVENUE, STORES)
    if by_sheet:
        back = fill(export(folder), {"a#1": {"Label": "yes"}, "a#2": {"Label": "no"}})
        check(*after)
        assert take_in(folder, back).exit_code == 0
    else:
        label(folder)
        check(*after)
    assert counted(folder)[0] == {claim: LABELS[claim] for claim in kept}


def test_labels_survive_several_moves_and_a_wider_sample(check):
    label(folder := check(REVENUE, STORES))
    for sentences in (CALM, STORES, REVENUE), (REVENUE, CALM, STORES), (REVENUE, STORES):
        store = draw_sample(RunReader(check(*sentences)), size=10)
        assert sorted(item.result.claim for item in store.items.values()) == sorted(sentences)
        assert counted(folder) == (LABELS, 0)


def test_a_label_follows_its_claim_when_its_row_is_renamed(check):
    label(check(REVENUE, STORES))
    assert counted(check(REVENUE, STORES, id="b")) == (LABELS, 0)


def test_a_label_does_not_move_to_the_same_words_about_another_source(tmp_path):
    row, other = {"claim": REVENUE, "context": SOURCE}, {"claim": REVENUE, "context": CALM}
    label(folder := make_run(tmp_path / "run", [row]))
    make_run(folder, [other, row], "check", "--overwrite")
    assert list(draw_sample(RunReader(folder)).labels().given) == ["2#1"]


def test_after_any_edits_a_label_is_on_its_own_content_and_on_no_other(check):
    rng = random.Random(0)
    pool = [f"It opened {n} stores." for n in range(30, 38)]
    store = draw_sample(RunReader(folder := check(*pool[:5])))
    store.history.append(
        [
            LabelEntry(reviewer="Ana", key=i.name, hash=i.hash, label="unsure", note=i.result.claim)
            for i in store.items.values()
        ]
    )
    for _ in range(25):
        sentences = rng.choices(pool, k=rng.randint(1, 8))
        store = draw_sample(RunReader(check(*sentences)), size=100)
        notes = {key: own["Ana"].note for key, own in store.labels().given.items()}
        assert all(store.items[key].result.claim == note for key, note in notes.items())
        assert set(notes.values()) == set(sentences) & set(pool[:5])
        assert len(store.items) == len(store_of(folder).verdicts)


def test_labels_count_when_the_same_file_is_read_otherwise(check):
    label(read_otherwise(check(REVENUE, STORES)))
    for _ in range(2):
        assert counted(check(REVENUE, STORES)) == (LABELS, 0)


def test_a_sheet_sent_out_before_the_file_was_read_otherwise_counts(check):
    folder = read_otherwise(check(REVENUE, STORES))
    back = fill(export(folder), {"a#1": {"Label": "yes"}, "a#2": {"Label": "no"}})
    check(REVENUE, STORES)
    assert take_in(folder, back).exit_code == 0
    assert counted(folder) == (LABELS, 0)


@pytest.mark.parametrize("was_read_otherwise", [False, True])
def test_labels_do_not_count_while_the_source_file_differs(check, source, was_read_otherwise):
    folder = check(REVENUE, STORES)
    label(read_otherwise(folder) if was_read_otherwise else folder)
    check(REVENUE, STORES)
    source.write_text(SOURCE.replace("$12", "$15"))
    for _ in range(2):
        assert counted(check(REVENUE, STORES)) == ({}, 2)
    source.write_text(SOURCE)
    assert counted(check(REVENUE, STORES)) == (LABELS, 0)


def test_labels_do_not_count_once_a_rows_own_context_differs(tmp_path):
    row = {"answer": f"{REVENUE} {STORES}", "context": SOURCE}
    label(folder := make_run(tmp_path / "run", [row]))
    make_run(folder, [row | {"context": SOURCE.replace("40", "45")}], "check", "--overwrite")
    assert counted(folder) == ({}, 2)
