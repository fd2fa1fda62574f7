import json
import re

import pytest

from lastro.files.labels.history import LabelEntry
from lastro.files.labels.store import draw_sample
from lastro.files.runs import RunReader
from tests.review.runs import claim, claims, command, make_run


def label(store, reviewer, labels, **more):
    store.history.append(
        [
            LabelEntry(reviewer=reviewer, key=key, hash=store.items[key].hash, label=given, **more)
            for key, given in labels.items()
        ]
    )


def agree(run, *options):
    out = run.with_name("agreement")
    done = command("agree", run, "-o", out, "--overwrite", *options)
    assert done.exit_code == 0, done.output
    return json.loads((out / "summary.json").read_bytes()), done.output


@pytest.fixture
def reviewed(tmp_path):
    """90 supported and 10 unsupported claims, with ten of each in the sample."""
    run = make_run(tmp_path / "run", claims(90, 10))
    store = draw_sample(RunReader(run), 20)
    keys = {stratum.verdict: stratum.sampled for stratum in store.sample.strata}
    return run, store, keys["supported"], keys["unsupported"]


def as_lastro(passed, flagged):
    return dict.fromkeys(passed, "supported") | dict.fromkeys(flagged, "unsupported")


def test_the_figures_are_weighted_for_the_sampling(reviewed):
    run, store, passed, flagged = reviewed
    labels = as_lastro(passed, flagged) | {passed[0]: "unsupported", flagged[0]: "supported"}
    label(store, "Ana", labels)
    summary, shown = agree(run, "--gate", "corrected.unsupported<=0.2")
    # One missed fault in the sample stands for nine, which is as many as were caught.
    faults = summary["lastro"]["faults"]
    assert (faults["precision"]["value"], faults["recall"]["value"]) == (0.9, 0.5)
    assert faults["cohen_kappa"]["value"] == pytest.approx(1440 / 2440)
    assert summary["lastro"]["verdicts"]["supported"]["recall"]["value"] == pytest.approx(81 / 82)
    assert summary["lastro"]["confusion"]["supported"]["unsupported"] == 9
    assert summary["lastro"]["confusion_in_sample"]["supported"]["unsupported"] == 1
    assert summary["paper"]["confusion"]["numbers_match"]["unsupported"] == 9
    rate = summary["corrected"]["unsupported"]
    assert (rate["value"], rate["uncorrected"], rate["low"]) == (0.18, 0.1, pytest.approx(0.1))
    assert summary["krippendorff_alpha"]["reason"] == "one_reviewer"
    assert "18.0%" in shown


def test_no_error_in_the_sample_is_not_certainty(reviewed):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, flagged))
    summary, _ = agree(run)
    rate, faults = summary["corrected"]["unsupported"], summary["lastro"]["faults"]
    assert rate["low"] == rate["value"] == 0.1 < 0.3 < rate["high"]
    assert faults["recall"]["low"] < 0.4 < faults["recall"]["value"] == 1


def test_an_unlabelled_stratum_keeps_lastros_word_and_all_its_doubt(reviewed):
    run, store, _, flagged = reviewed
    label(store, "Ana", as_lastro([], flagged))
    summary, shown = agree(run)
    assert [summary["corrected"]["supported"][k] for k in ("low", "value", "high")] == [0, 0.9, 0.9]
    assert summary["lastro"]["faults"]["recall"]["reason"] == "no_labels"
    assert summary["lastro"]["confusion"]["supported"]["unlabelled"] == 90
    assert "No result has a label yet among: supported" in shown


def test_ties_and_cannot_tell_stay_open_until_settled(reviewed):
    run, store, passed, flagged = reviewed
    tied, unclear, half_sure = flagged[:3]
    labels = as_lastro(passed, flagged) | {unclear: "unsure"}
    label(store, "Ana", labels)
    label(store, "Bia", labels | {tied: "supported", half_sure: "unsure"})
    before, _ = agree(run)
    assert before["people"] == {"decided": 18, "settled": 0, "tied": 1, "unsure": 1}
    assert before["corrected"]["unsupported"]["low"] == pytest.approx(0.08)
    assert before["lastro"]["faults"]["precision"]["labelled"] == 8
    label(store, "Chefe", {tied: "supported", unclear: "unsupported"}, settles=True)
    after, _ = agree(run)
    assert after["corrected"]["unsupported"]["value"] == pytest.approx(0.09)
    assert after["krippendorff_alpha"] == before["krippendorff_alpha"]
    assert after["reviewers"] == {"Ana": 20, "Bia": 20}


@pytest.mark.parametrize(("right", "wrong"), [(3, 115), (115, 3), (59, 59)])
def test_the_undecided_are_their_own_share(tmp_path, right, wrong):
    run = make_run(tmp_path / "run", claims(right, wrong))
    store = draw_sample(RunReader(run), 118)
    decided = as_lastro(["r0#1", "r1#1", "r2#1"], ["w0#1"])
    label(store, "Ana", dict.fromkeys(store.items, "unsure") | decided)
    summary, shown = agree(run, "--lang", "pt")
    counts = {name: rate["count"] for name, rate in summary["corrected"].items()}
    assert counts == {"supported": 3, "unsupported": 1, "abstained": 0, "undecided": 114}
    assert shown.startswith("As pessoas deixaram 96,6% das afirmações sem decisão, e acharam 0,8%")
    recall, agreement = summary["lastro"]["faults"]["recall"], summary["lastro"]["agreement"]
    assert (recall["count"], agreement["n"], agreement["undecided"]) == (1, 4, 114 / 118)
    gated = command("agree", run, "--gate", "corrected.unsupported.high<=5%")
    assert gated.exit_code == 1


def test_a_stratum_that_nobody_could_decide_does_not_take_lastros_verdict(reviewed):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, []) | dict.fromkeys(flagged, "unsure"))
    summary, shown = agree(run)
    assert [rate["value"] for rate in summary["corrected"].values()] == [0.9, 0, 0, 0.1]
    assert summary["lastro"]["faults"]["precision"]["reason"] == "none_decided"
    assert "another 10.0% are undecided" in " ".join(shown.split())
    label(store, "Ana", dict.fromkeys(passed, "unsure"))
    summary, shown = agree(run)
    assert summary["corrected"]["unsupported"]["value"] is None
    assert "left 100.0% of the claims undecided" in shown


def test_decided_items_stand_only_for_their_part_of_a_stratum(reviewed):
    run, store, passed, flagged = reviewed
    unsure = dict.fromkeys(passed[1:], "unsure")
    label(store, "Ana", as_lastro([], [*flagged, passed[0]]) | unsure)
    summary, _ = agree(run)
    assert [rate["count"] for rate in summary["corrected"].values()] == [0, 19, 0, 81]
    lastro = summary["lastro"]
    assert lastro["agreement"]["value"] == lastro["faults"]["recall"]["value"] == 10 / 19


def test_matched_is_not_counted_as_supported(tmp_path):
    rows = [*claims(1, 1), *(claim(f"m{n}", "Sales came to $12 million.") for n in range(2))]
    run = make_run(tmp_path / "run", rows)
    store = draw_sample(RunReader(run))
    assert store.verdicts["m0#1"] == "matched"
    label(store, "Ana", as_lastro(["r0#1"], ["w0#1"]))
    summary, shown = agree(run)
    supported = summary["corrected"]["supported"]
    assert supported["uncorrected"] == supported["value"] == 0.25
    assert re.search(r"figures match[^\n]* 50\.0%", shown)
    assert "here it agrees with the label “supported”" in " ".join(shown.split())


def test_only_disagreements_are_listed_as_such(tmp_path, browser):
    calm = "Tidewell had a calm quarter."
    rows = [claim("words", calm, calm), claim("vague", "Morale is splendid."), *claims(2, 1)]
    run = make_run(tmp_path / "run", [*rows, claim("round", "Revenue was over $10 million.")])
    store = draw_sample(RunReader(run))
    labels = as_lastro(["words#1", "round#1", "r0#1"], ["r1#1"]) | {"vague#1": "unsure"}
    for name in "Ana", "Bia":
        label(store, name, labels, relations={"claim_source": "unsure"})
    label(store, "Ana", {"w0#1": None}, note="Ask Bia.")
    summary, _ = agree(run)
    assert summary["items"] == 5
    page = browser.new_page()
    page.goto((run.with_name("agreement") / "report.html").as_uri())
    (listed,) = page.locator("article:visible").all_inner_texts()
    assert "r1#1" in listed
    for table, key in ("undecided", "vague#1"), ("paper", "round#1"), ("notes", "Ask Bia."):
        assert key in page.locator(f"#block-{table}-items").inner_text()
    page.close()


def test_a_disputed_relation_stays_open_when_only_the_label_is_settled(reviewed):
    run, store, passed, _ = reviewed
    one = as_lastro(passed[:1], [])
    label(store, "Ana", one, relations={"claim_source": "holds"})
    label(store, "Bia", one, relations={"claim_source": "fails"})
    label(store, "Caio", one, settles=True)
    summary, shown = agree(run)
    assert (summary["unsettled"], summary["relations"]["claim_source"]["people"]["tied"]) == (1, 1)
    assert "still in dispute: 1" in shown
    assert "not yet settled" in (run.with_name("agreement") / "report.html").read_text("utf-8")


def test_a_run_gets_its_page_with_no_option_and_the_users_folder_is_left_alone(reviewed):
    run, store, passed, flagged = reviewed
    (run / "agreement").mkdir()
    (run / "agreement/report.html").write_text("mine")
    for items, keys in (10, passed), (20, flagged):
        label(store, "Ana", as_lastro(keys, []))
        assert "agreement-2" in command("agree", run).output
        assert RunReader(run / "agreement-2").summary["items"] == items
    assert (run / "agreement/report.html").read_text() == "mine"


def test_a_second_output_replaces_only_the_measure_of_the_same_run(reviewed, tmp_path):
    run, store, passed, flagged = reviewed
    out = tmp_path / "out"
    label(store, "Ana", as_lastro(passed, []))
    command("agree", run, "-o", out)
    (out / "thesis.txt").write_text("mine")
    label(store, "Ana", as_lastro([], flagged))
    assert command("agree", run, "-o", out, "--lang", "pt").exit_code == 0
    (tmp_path / "other.csv").write_text("id,Ana,Bia\n1,a,a\n2,b,a\n")
    assert command("agree", tmp_path / "other.csv", "-o", out).exit_code == 2
    assert command("agree", run, "-o", make_run(tmp_path / "check", claims(1, 0))).exit_code == 2
    assert (RunReader(out).summary["items"], (out / "thesis.txt").read_text()) == (20, "mine")


def test_relations_are_measured_where_they_are_labelled(reviewed):
    run, store, passed, flagged = reviewed
    for name in ("Ana", "Bia"):
        label(store, name, as_lastro(passed, []), relations={"claim_source": "holds"})
        label(store, name, as_lastro([], flagged), relations={"claim_source": "fails"})
    summary, shown = agree(run)
    labelled, other = (summary["relations"][name] for name in ("claim_source", "claim_citation"))
    assert labelled["cohen_kappa"]["value"] == labelled["lastro"]["faults"]["recall"]["value"] == 1
    assert other["krippendorff_alpha"]["reason"] == "no_labels"
    assert "claim in source" in shown
    assert "claim in citation" not in shown


def test_unverified_takes_no_side_and_misses_its_faults(tmp_path):
    rows = [*claims(0, 2), *(claim(f"u{n}", "Morale is splendid.") for n in range(2))]
    run = make_run(tmp_path / "run", rows)
    store = draw_sample(RunReader(run))
    label(store, "Ana", dict.fromkeys(store.items, "unsupported"))
    summary, _ = agree(run)
    assert summary["lastro"]["verdicts"]["unverified"]["precision"]["reason"] == "no_commitment"
    assert summary["lastro"]["faults"]["recall"]["value"] == 0.5
    assert summary["paper"]["confusion"]["no_numbers"]["unsupported"] == 2
    assert [summary["corrected"]["unsupported"][key] for key in ("low", "high")] == [1, 1]


def test_answers_are_set_against_string_match_too(tmp_path):
    answers = {"Moscow": "correct", "Москва": "correct", "Paris": "wrong", "Lima": "wrong"}
    rows = [{"id": answer, "gold": "Moscow", "answer": answer} for answer in answers]
    run = make_run(tmp_path / "run", rows, "grade")
    store = draw_sample(RunReader(run))
    labels = {key: answers[item.result.id] for key, item in store.items.items()}
    label(store, "Ana", labels)
    label(store, "Bia", {key: given.replace("wrong", "partial") for key, given in labels.items()})
    summary, _ = agree(run, "--lang", "pt")
    # Wrong or partial, it is a fault either way.
    assert summary["corrected"]["hallucination"]["high"] == 0.5
    assert summary["lastro"]["faults"]["precision"]["value"] == 1
    assert summary["paper"]["faults"]["precision"]["value"] == pytest.approx(2 / 3)


def test_it_speaks_the_language_of_the_run(reviewed):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, flagged))
    path = run / "summary.json"
    summary = json.loads(path.read_text())
    summary["signature"]["settings"]["lang"] = "pt"
    path.write_text(json.dumps(summary))
    assert agree(run)[0]["signature"]["settings"]["lang"] == "pt"
    assert agree(run, "--lang", "en")[0]["signature"]["settings"]["lang"] == "en"


def test_a_rerun_that_changes_and_adds_results_is_told_and_allowed_for(reviewed):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, flagged))
    rows = claims(110, 10)
    rows[-1] = claim("w9", "Revenue was $99 million.")
    make_run(run, rows, "check", "--overwrite")
    summary, shown = agree(run)
    assert (summary["uncovered"], summary["stale_labels"]) == (20, 1)
    assert summary["corrected"]["unsupported"]["n"] == 120
    assert summary["lastro"]["confusion"]["supported"]["unlabelled"] == 20
    assert "Results added since" in shown


def test_the_seed_is_signed_and_repeats_the_figures(reviewed):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, flagged))
    one, again, other = (agree(run, "--seed", seed)[0] for seed in (1, 1, 2))
    assert one == again
    assert other["signature"]["seed"] == 2
    assert one["lastro"]["faults"]["cohen_kappa"] != other["lastro"]["faults"]["cohen_kappa"]


def test_a_run_without_labels_or_as_its_own_output_is_refused(reviewed):
    run, store, passed, _ = reviewed
    assert "lastro review" in command("agree", run).output
    label(store, "Ana", as_lastro(passed, []))
    done = command("agree", run / "summary.json", "-o", run, "--overwrite")
    assert done.exit_code == 2
    assert RunReader(run).command == "check"


def test_a_count_of_the_confusion_matrix_opens_its_examples(reviewed, browser):
    run, store, passed, flagged = reviewed
    label(store, "Ana", as_lastro(passed, flagged) | {flagged[0]: "supported"})
    label(store, "Ana", {passed[0]: "unsupported"}, note="Said of another year.")
    agree(run)
    report = run.with_name("agreement") / "report.html"
    written = report.read_text("utf-8")
    assert command("report", report.parent).exit_code == 0
    assert report.read_text("utf-8") == written
    page = browser.new_page()
    page.goto(report.as_uri())
    assert page.locator("article:visible").count() == 2
    page.locator("#block-lastro-confusion").get_by_role("button", name="9").click()
    (shown,) = page.locator("article:visible").all_inner_texts()
    assert all(text in shown for text in (passed[0], "missed a fault", "Said of another year."))
    page.close()


def test_an_experiment_is_corrected_condition_by_condition(tmp_path, chat_server, write_rows):
    questions = [{"question": f"Which city has museum {n}?", "gold": "Paris"} for n in range(3)]
    chat_server.reply = lambda prompt: "Lutetia" if "अनदेखा" in prompt else "Paris"
    run, model = tmp_path / "run", ("--model", "openai:small", "--base-url", chat_server.url)
    command("run", "distract", tmp_path / write_rows(*questions), *model, "-o", run)
    store = draw_sample(RunReader(run))
    label(store, "Ana", dict.fromkeys(store.items, "correct"))
    summary, shown = agree(run)
    (conditions,) = summary["conditions"].values()
    rates = {name: own["hallucination"] for name, own in conditions.items()}
    assert (rates["clean"]["uncorrected"], rates["clean"]["value"]) == (0, 0)
    assert (rates["hi"]["uncorrected"], rates["hi"]["value"]) == (1, 0)
    assert "in each condition" in shown
