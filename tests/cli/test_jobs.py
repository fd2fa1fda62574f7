import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from lastro import InputError
from lastro._parallel import Workers

CHECK = ("check", "rows.jsonl", "--sources", "calls", "--keep-going")


@pytest.fixture
def claims(tmp_path, write_rows):
    (tmp_path / "calls").mkdir()
    sentences = [f"Shop {n} sold ${n}.5 million of clocks." for n in range(1, 200)]
    (tmp_path / "calls/orrery.txt").write_text("\n".join(sentences))

    def write(count):
        rows = [
            {
                "claim": f"Shop {n % 199 + 1} took ${n % 199 + 1 + n % 3 // 2}.5 million.",
                "citation": sentences[n % 199],
                "source": "gone.txt" if n == 7 else "orrery.txt",
                "team": f"team {n % 2}",
            }
            for n in range(count)
        ]
        write_rows(*rows)

    return write


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def start(tmp_path, *arguments, **options):
    command = [sys.executable, "-m", "lastro", *map(str, arguments)]
    return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **options)


def wait_for_results(process, tmp_path):
    while not any(path.stat().st_size for path in tmp_path.glob("**/.lastro-*/results.jsonl")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def children_of(process):
    listed = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    if not listed.exists():
        process.kill()
        pytest.skip("needs Linux to list a process's children")
    return [int(pid) for pid in listed.read_text().split()]


def test_every_command_writes_the_same_run_on_many_cores(
    lastro_command, claims, write_rows, tmp_path
):
    claims(60)
    write_rows(
        *({"answer": f"{n} cats", "gold": n % 7, "text": f"R$ {n},50"} for n in range(40)),
        name="short.jsonl",
    )
    for command in ((*CHECK, "--by", "team"), ("grade", "short.jsonl"), ("facts", "short.jsonl")):
        for jobs in (1, 3):
            done = lastro_command(*command, "--jobs", jobs, "-o", f"run{jobs}", "--overwrite")
            assert done.returncode == 0, done.stderr
        assert files_of(tmp_path / "run1") == files_of(tmp_path / "run3")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, "worker"])
def test_an_interrupted_run_harms_no_earlier_one(lastro_command, claims, tmp_path, ending):
    claims(3)
    lastro_command(*CHECK, "-o", "run")
    earlier = files_of(tmp_path / "run")
    claims(8000)
    options = ("-o", "run", "--overwrite", "--jobs", 2)
    with start(tmp_path, *CHECK, *options, start_new_session=True) as process:
        wait_for_results(process, tmp_path)
        if ending == "worker":
            os.kill(children_of(process)[0], signal.SIGKILL)
        else:  # Ctrl-C reaches the workers too.
            (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
        told = process.stderr.read()  # It ends only once every worker has.
    assert process.returncode != 0 and "Traceback" not in told
    assert ("--jobs" in told) == (ending == "worker")
    if ending == signal.SIGKILL:
        assert {name: (tmp_path / "run" / name).read_bytes() for name in earlier} == earlier
    else:
        assert files_of(tmp_path / "run") == earlier


@pytest.mark.parametrize("count", [200, 2])
def test_a_full_disk_harms_no_earlier_run(lastro_command, claims, tmp_path, count):
    """With few rows, it is the report that does not fit."""
    claims(3)
    lastro_command(*CHECK, "-o", "run")
    earlier = files_of(tmp_path / "run")
    claims(count)

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    with start(tmp_path, *CHECK, "-o", "run", "--overwrite", preexec_fn=fill) as process:
        told = process.stderr.read()
    assert process.returncode == 2 and "Traceback" not in told
    assert files_of(tmp_path / "run") == earlier


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        yield cluster


def test_a_killed_dask_worker_loses_and_doubles_nothing(cluster, lastro_command, claims, tmp_path):
    claims(4000)
    lastro_command(*CHECK, "-o", "here")
    with cluster.get_client() as client:
        victim = next(iter(client.run(os.getpid).values()))
    with start(
        tmp_path, *CHECK, "-o", "there", "--scheduler", cluster.scheduler_address
    ) as process:
        wait_for_results(process, tmp_path)
        os.kill(victim, signal.SIGKILL)
        assert not (tmp_path / "there").exists()
        told = process.stderr.read()
    assert process.returncode == 0, told
    assert files_of(tmp_path / "there") == files_of(tmp_path / "here")
    assert json.loads((tmp_path / "there/summary.json").read_bytes())["rows"] == 4000


def test_a_dask_cluster_checks_answers_and_briefs_as_one_process_does(
    cluster, lastro_command, write_rows, tmp_path
):
    record = {"processo": "REsp 9123456 / PR", "ementa": "A taxa de farol prescreve em cinco anos."}
    lastro_command("index", write_rows(record, name="records.jsonl"), "-o", "index.db")
    table = "| In millions | 2031 | 2030 |\n|---|---|---|\n| Revenue | 734.6 | 673.9 |"
    answers = [
        {"answer": f"Revenue was ${n} million in 2031. It rose.", "context": table}
        for n in (734.6, 673.9)
    ]
    briefs = [
        {"answer": f"A taxa de farol prescreve em {n} anos (REsp 9.123.456/PR)."}
        for n in ("cinco", "dez")
    ]
    check = ("check", write_rows(*(answers + briefs) * 200), "--index", "index.db")
    lastro_command(*check, "-o", "here", "--jobs", 1)
    with cluster.get_client() as client:
        victim = next(iter(client.run(os.getpid).values()))
    with start(
        tmp_path, *check, "-o", "there", "--scheduler", cluster.scheduler_address
    ) as process:
        wait_for_results(process, tmp_path)
        os.kill(victim, signal.SIGKILL)
        told = process.stderr.read()
    assert process.returncode == 0, told
    assert files_of(tmp_path / "there") == files_of(tmp_path / "here")
    summary = json.loads((tmp_path / "there/summary.json").read_bytes())
    assert (summary["rows"], summary["answers"]["unsupported"]["count"]) == (800, 400)


def slowly_in_a_process(rows):
    time.sleep(len(rows) / 500)
    return [(row, os.getpid()) for row in rows]


def test_a_sources_rows_go_to_one_worker_and_come_back_in_order():
    done = list(Workers(2).map_batches(slowly_in_a_process, range(640), 640, tuple, (4).__rmod__))
    assert [row for row, _ in done] == list(range(640))
    assert len({pid for _, pid in done}) == 2
    # A worker that falls behind gives some up.
    each = [Counter(pid for row, pid in done if row % 4 == source) for source in range(4)]
    assert sum(max(own.values()) for own in each) > 0.75 * 640


def test_one_sources_rows_are_shared_when_it_is_the_only_one():
    done = Workers(2).map_batches(slowly_in_a_process, range(320), 320, tuple, lambda _: "one")
    assert len({pid for _, pid in done}) == 2


def test_a_worker_that_sees_other_files_is_refused(cluster, tmp_path):
    with pytest.raises(InputError, match="same files"):
        list(Workers(scheduler=cluster.scheduler_address).map(str, [1, 2], 2, inputs=os.getpid))


def test_an_address_that_is_none_is_told(lastro_command, claims):
    pytest.importorskip("distributed", reason="needs the dask extra")
    claims(2)
    done = lastro_command(*CHECK, "--scheduler", "nothing://127.0.0.1:1")
    assert done.returncode == 2 and "no Dask scheduler" in done.stderr
