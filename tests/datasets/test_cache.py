import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.datasets.cache import cached_per_dataset


def people():
    return replace(bundled("people"))


def test_the_least_recently_used_result_goes_first():
    data, computed = people(), []
    upper = cached_per_dataset(lambda data, key: computed.append(key) or key.upper(), size=2)
    assert [upper(data, key) for key in "abacab"] == list("ABACAB")
    assert computed == list("abcb")


def test_a_failure_is_not_kept():
    data, divisors = people(), iter([0, 2])
    share = cached_per_dataset(lambda data: 10 / next(divisors))
    with pytest.raises(ZeroDivisionError):
        share(data)
    assert share(data) == 5


def test_a_crowd_waits_for_one_computation():
    data, arrived = people(), threading.Semaphore(0)

    @cached_per_dataset
    def compute(data):
        assert all(arrived.acquire(timeout=60) for _ in range(8))
        return object()

    def ask(_):
        arrived.release()
        return compute(data)

    with ThreadPoolExecutor(8) as crowd:
        assert len(set(crowd.map(ask, range(8)))) == 1


def test_one_slow_key_does_not_hold_up_another():
    @cached_per_dataset
    def compute(data, key):
        return 5 if key == "quick" else other.submit(compute, data, "quick").result(60)

    with ThreadPoolExecutor(1) as other:
        assert compute(people(), "slow") == 5


def test_results_belong_to_one_data_set_and_go_with_it():
    head = cached_per_dataset(lambda data, n: data.rows.head(n))
    mine, theirs = people(), people()
    assert head(mine, 2) is head(mine, 2)
    assert head(mine, 2) is not head(theirs, 2)
    assert len(head(mine, n=3)) == 3

    result = weakref.ref(head(mine, 2))
    del mine
    assert result() is None
