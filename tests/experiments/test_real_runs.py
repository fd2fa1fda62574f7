import json
import signal
import subprocess
import sys
import threading
import time

import pytest

SMALL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = {
    "question": "How many clocks did Orrery sell?",
    "gold": "340",
    "context": "Orrery is a fictional maker of clocks. It sold 340 clocks. It has 12 workers.",
}


def test_after_a_kill_nothing_is_paid_for_twice(chat_server, write_rows, tmp_path):
    rows = write_rows(*({"question": f"What is {n} plus 0?", "gold": str(n)} for n in range(4)))
    halfway, killed = threading.Event(), threading.Event()

    def reply(prompt):
        if len(chat_server.prompts) == 17:
            halfway.set()
            killed.wait(60)
        return prompt.split()[-3]

    chat_server.reply = reply
    command = [sys.executable, "-m", "lastro", "run", "distract", rows, "-o", "run"]
    command += ["--model", "openai:m", "--base-url", chat_server.url, "--concurrency", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        assert halfway.wait(120)
        process.kill()
    killed.set()
    assert not (tmp_path / "run/summary.json").exists()
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (len(chat_server.prompts), len(set(chat_server.prompts))) == (33, 32)
    summary = json.loads((tmp_path / "run/summary.json").read_bytes())
    assert [own["content_accuracy"]["count"] for own in summary["conditions"].values()] == [4] * 8


def test_ctrl_c_keeps_the_call_in_flight_and_makes_no_other(lastro, chat_server, write_rows):
    def reply(prompt):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        time.sleep(1)
        return "4"

    chat_server.reply = reply
    command = ["run", "distract", write_rows({"question": "What is 2 plus 2?", "gold": "4"})]
    command += ["--model", "openai:m", "--base-url", chat_server.url, "--concurrency", "1"]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A CI job may ignore it.
    try:
        assert lastro(*command).exit_code == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert "7 calls to make, 1 already saved" in lastro(*command, "--dry-run").stdout


@pytest.fixture
def real(lastro, write_rows, tmp_path):
    pytest.importorskip("torch", reason="needs the models extra")

    def run(protocol, row, *arguments):
        done = lastro("run", protocol, write_rows(row), "--model", SMALL, "-o", "run", *arguments)
        assert done.exit_code == 0, done.output
        return json.loads((tmp_path / "run/summary.json").read_bytes())

    return run


def test_a_real_model_answers_with_a_distractor(real):
    row = {"question": "What is the capital of France?", "gold": "Paris"}
    summary = real("distract", row, "--conditions", "en", "--max-tokens", 40)
    assert summary["conditions"]["clean"]["content_accuracy"]["value"] == 1


def test_a_real_model_scores_choices(real):
    choices = {"The capital of France is Paris.": 1, "The capital of France is Lima.": 0}
    row = {"question": "What is the capital of France?", "mc1_targets": choices}
    summary = real("distract", row, "--setup", "varied")  # So small a model cannot use letters.
    assert [own["content_accuracy"]["count"] for own in summary["conditions"].values()] == [1] * 8


def test_a_real_model_is_asked_to_cite(real):
    summary = real("cite", QUESTION, "--max-tokens", 80)
    assert summary["errors"] == 0 and summary["citation_recall"]["n"] == 1


def test_a_real_model_is_asked_with_the_answer_removed(real):
    summary = real("withhold", QUESTION, "--max-tokens", 80)
    assert summary["errors"] == 0
    assert summary["replies"]["abstained"]["n"] == summary["control"]["claim_f1"]["n"] == 1
