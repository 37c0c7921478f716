import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.datasets.memo import Memo, remembered


def test_the_least_recently_used_result_goes_first():
    memo, computed = Memo(2), []
    for key in "abacab":
        assert memo.get(key, lambda key=key: computed.append(key) or key.upper()) == key.upper()
    assert computed == list("abcb")


def test_a_failure_is_not_kept():
    memo = Memo(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("key", lambda: 1 / 0)
    assert memo.get("key", lambda: 5) == 5


def test_a_crowd_waits_for_one_computation():
    memo, arrived = Memo(2), threading.Semaphore(0)

    def compute():
        assert all(arrived.acquire(timeout=60) for _ in range(8))
        return object()

    def ask(_):
        arrived.release()
        return memo.get("key", compute)

    with ThreadPoolExecutor(8) as crowd:
        assert len(set(crowd.map(ask, range(8)))) == 1


def test_one_slow_key_does_not_hold_up_another():
    memo = Memo(2)
    with ThreadPoolExecutor(1) as other:
        assert memo.get("slow", lambda: other.submit(memo.get, "quick", lambda: 5).result(60)) == 5


def test_results_belong_to_one_data_set_and_go_with_it():
    head = remembered(lambda data, n: data.rows.head(n))
    mine, theirs = replace(bundled("people")), replace(bundled("people"))
    assert head(mine, 2) is head(mine, 2)
    assert head(mine, 2) is not head(theirs, 2)
    assert len(head(mine, n=3)) == 3

    result = weakref.ref(head(mine, 2))
    del mine
    gc.collect()
    assert result() is None
