import threading

import pytest
from streamlit.testing.v1 import AppTest

from nbviz.app.upload import turns


class Clock:
    """Stands in for the time module, and moves only when it is told to."""

    def __init__(self):
        self.worked = self.slept = 0.0
        self.on_sleep = lambda: None

    def thread_time(self):
        return self.worked

    def monotonic(self):
        return self.worked + self.slept

    def sleep(self, seconds):
        self.slept += seconds
        self.on_sleep()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(turns, "time", Clock())
    monkeypatch.setattr(turns, "RUN_THREAD", "a run of this test")
    return turns.time


@pytest.fixture
def end_other_run(clock):
    done = threading.Event()
    thread = threading.Thread(target=done.wait, name=turns.RUN_THREAD)
    thread.start()

    def end():
        done.set()
        thread.join()

    yield end
    end()


def work_and_give_way(clock, *pieces):
    mine = turns.Turns()
    for seconds in pieces:
        clock.worked += seconds
        mine.give_way()
    return clock.slept


def test_alone_it_never_waits(clock, monkeypatch):
    monkeypatch.setattr(turns, "RUN_THREAD", threading.current_thread().name)
    assert work_and_give_way(clock, 1, 1) == 0


def test_it_waits_only_until_the_other_run_ends(clock, end_other_run):
    clock.on_sleep = end_other_run
    assert work_and_give_way(clock, 1, 1) == 0.005


def test_a_server_that_is_never_idle_costs_it_twice_its_own_time(clock, end_other_run):
    assert work_and_give_way(clock, 1, 0, 0.5) == pytest.approx(3, abs=0.02)


def test_streamlit_still_gives_a_runs_thread_that_name():
    script = "import threading, streamlit; streamlit.text(threading.current_thread().name)"
    assert AppTest.from_string(script).run(timeout=60).text[0].value == turns.RUN_THREAD
