import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastro import InputError
from lastro.files.labels.counted import WHOLE
from lastro.files.labels.history import History, LabelEntry
from lastro.files.labels.sample import Sample
from lastro.files.labels.store import LabelStore, draw_sample
from lastro.files.runs import RunReader
from tests.review.runs import claim, claims, make_run


def label(store, key, reviewer="Ana", label="supported", **rest):
    entry = LabelEntry(reviewer=reviewer, key=key, hash=store.items[key].hash, label=label, **rest)
    store.history.append([entry])
    return entry


def sizes(sample):
    return {s.verdict: (len(s.sampled), s.population) for s in sample.strata}


def said(store):
    given = store.labels().given
    return {(key, name): entry.label for key in given for name, entry in given[key].items()}


def test_rare_verdicts_are_seen_and_the_seed_fixes_the_draw():
    verdicts = {f"m{n}": "matched" for n in range(500)} | {"u1": "unsupported", "a1": "abstained"}
    sample = Sample(seed=1).covering(verdicts, 20)
    assert sizes(sample) == {"matched": (18, 500), "unsupported": (1, 1), "abstained": (1, 1)}
    assert Sample(seed=1).covering(dict(reversed(verdicts.items())), 20) == sample
    assert set(Sample(seed=2).covering(verdicts, 20).keys) != set(sample.keys)


def test_the_order_does_not_betray_the_stratum():
    verdicts = {f"m{n}": "matched" for n in range(400)} | {f"u{n}": "rare" for n in range(10)}
    places = [
        place
        for seed in range(40)
        for place, key in enumerate(Sample(seed=seed).covering(verdicts, 20).keys)
        if verdicts[key] == "rare"
    ]
    assert sum(places) / len(places) == pytest.approx(9.5, abs=0.8)


@given(st.lists(st.sampled_from("abc"), min_size=1), st.integers(1, 30), st.integers(0, 30))
def test_a_grown_sample_is_the_one_drawn_at_that_size(verdicts, size, more):
    verdicts = {str(n): verdict for n, verdict in enumerate(verdicts)}
    grown = Sample(seed=0).covering(verdicts, size).covering(verdicts, size + more)
    assert grown == Sample(seed=0).covering(verdicts, size + more)
    assert len(grown.keys) == min(size + more, len(verdicts))


def test_a_sample_in_use_can_only_grow(tmp_path):
    run = RunReader(make_run(tmp_path / "run", claims(10, 10)))
    draw_sample(run, 10)
    store = draw_sample(run, 4, seed=3)
    label(store, next(iter(store.items)))
    assert list(draw_sample(run).items) == list(store.items)
    for size, seed in (2, None), (None, 4):
        with pytest.raises(InputError, match="can only grow"):
            draw_sample(run, size, seed)
    assert set(draw_sample(run, 8).items) > set(store.items)


def test_undo_brings_back_the_label_before_and_names_are_one_however_typed(tmp_path):
    store = draw_sample(RunReader(make_run(tmp_path / "run", claims(1, 0))))
    label(store, "r0#1", "José Lima")
    second = label(store, "r0#1", "jose  LIMA", "unsure")
    assert said(store) == {("r0#1", "José Lima"): "unsure"}
    store.history.append([LabelEntry(reviewer="x", key="r0#1", hash=second.hash, undoes=second.id)])
    store.history.append([second])  # sent again, as after a lost reply
    assert said(store) == {("r0#1", "José Lima"): "supported"}


def test_a_write_cut_at_any_byte_keeps_all_or_none_and_harms_no_other(tmp_path):
    (tmp_path / "labels").mkdir()
    history = History(tmp_path)
    first, *batch, last = (
        LabelEntry(reviewer="Zé", key=k, hash="h", label="unsure") for k in "abcd"
    )
    history.append([first])
    start = history.path.stat().st_size
    history.append(batch)
    whole = history.path.read_bytes()
    for cut in range(start + 1, len(whole) - 1, 7):
        history.path.write_bytes(whole[:cut])
        history.append([last])
        assert history.read() == ([first, last], [2])


def test_a_rerun_loses_no_label_and_a_changed_item_is_not_counted(tmp_path):
    rows = claims(3, 0)
    folder = make_run(tmp_path / "run", rows)
    store = draw_sample(RunReader(folder))
    for key in store.items:
        label(store, key)
    make_run(folder, rows)
    assert len(said(LabelStore(RunReader(folder)))) == 3

    make_run(folder, [rows[0], claim("r1", "Revenue was $13 million.")], "check", "--overwrite")
    store = LabelStore(RunReader(folder))
    assert said(store) == {("r0#1", "Ana"): "supported"}
    assert {entry.key for entry in store.labels().stale} == {"r1#1", "r2#1"}

    make_run(folder, rows, "check", "--overwrite")
    assert len(said(LabelStore(RunReader(folder)))) == 3


def test_new_verdicts_keep_the_weights_and_new_results_get_strata_of_their_own(tmp_path):
    rows = [row | {"citation": None} for row in claims(16, 4)]
    folder = make_run(tmp_path / "run", rows)
    before = draw_sample(RunReader(folder), 8)
    make_run(folder, rows, "check", "--overwrite", "--require-citation")
    after = draw_sample(RunReader(folder))
    assert after.verdicts != before.verdicts
    assert after.sample == before.sample
    assert [i.hash for i in after.items.values()] == [i.hash for i in before.items.values()]

    make_run(folder, rows + claims(26, 0)[16:], "check", "--overwrite")
    assert LabelStore(RunReader(folder)).uncovered == 10
    grown = draw_sample(RunReader(folder))
    assert grown.uncovered == 0
    assert grown.sample.strata[:2] == before.sample.strata
    assert [(len(s.sampled), s.population) for s in grown.sample.strata[2:]] == [(4, 10)]


def test_disputes_are_over_labels_or_relations_that_both_gave(tmp_path):
    store = draw_sample(RunReader(make_run(tmp_path / "run", claims(3, 0))))
    for key in store.items:
        label(store, key, relations={"claim_source": "holds"})
    label(store, "r0#1", "Bia")
    label(store, "r1#1", "Bia", "unsupported")
    label(store, "r2#1", "Bia", relations={"claim_source": "fails"})
    label(store, "r1#1", "Ana", "unsupported", settles=True)
    labels = store.labels()
    assert [labels.disputes(f"r{n}#1") for n in range(3)] == [[], [WHOLE], ["claim_source"]]
    assert labels.settled["r1#1"].label == "unsupported"
    assert labels.given["r1#1"]["Ana"].label == "supported"


def test_a_disputed_relation_is_settled_only_by_an_answer_to_it(tmp_path):
    store = draw_sample(RunReader(make_run(tmp_path / "run", claims(1, 0))))
    label(store, "r0#1", relations={"claim_source": "holds"})
    label(store, "r0#1", "Bia", relations={"claim_source": "fails"})
    label(store, "r0#1", "Caio", settles=True, relations={"claim_citation": "holds"})
    assert store.labels().unsettled("r0#1") == ["claim_source"]
    label(store, "r0#1", "Caio", None, settles=True, relations={"claim_source": "unsure"})
    assert store.labels().unsettled("r0#1") == []


def test_a_store_of_a_later_format_is_refused(tmp_path):
    folder = make_run(tmp_path / "run", [{"gold": "Lima", "answer": "Quito"}], "grade")
    assert [item.kind for item in draw_sample(RunReader(folder)).items.values()] == ["answer"]
    (folder / "labels/sample.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(InputError, match="format"):
        LabelStore(RunReader(folder))
