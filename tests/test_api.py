from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest

import lastro


def fee_rows():
    for n in count():
        yield {"claim": f"The fee is ${n}.", "source": "fees"}


@pytest.fixture
def sources(tmp_path):
    (tmp_path / "fees.txt").write_text("The fee is $7.")
    return tmp_path


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_streams_the_same_results_from_endless_input(pool, sources):
    alone = list(islice(lastro.check_many(fee_rows(), sources=sources), 70))
    with pool(2) as executor:
        pooled = lastro.check_many(fee_rows(), sources=sources, executor=executor)
        assert list(islice(pooled, 70)) == alone
        pooled.close()
    assert [result.id for result in alone if result.verdict == "matched"] == [8]


def test_a_bad_row_raises_across_processes_or_becomes_a_result():
    rows = [{"claim": "x", "context": "y"}, {"claim": "x"}]
    with (
        ProcessPoolExecutor(1) as executor,
        pytest.raises(lastro.InputError, match="row 2: there is no source"),
    ):
        list(lastro.check_many(rows, executor=executor))
    assert [r.verdict for r in lastro.check_many(rows, keep_going=True)] == ["unverified", None]


def test_facts_stream_in_order():
    with ThreadPoolExecutor(2) as executor:
        found = lastro.extract_facts_many((f"{n}%" for n in range(100)), executor=executor)
        assert [fact.value for (fact,) in found] == [str(n) for n in range(100)]


def test_results_are_frozen_and_print_as_text():
    result = lastro.check("The fee is $8.", context="The fee is $7.")
    assert (
        repr(result)
        == "unsupported: The fee is $8.\n  wrong_value: The claim says $8; the source says $7."
    )
    with pytest.raises(AttributeError):
        result.verdict = "supported"


def test_every_exported_name_loads():
    assert all(getattr(lastro, name) for name in lastro.__all__)
