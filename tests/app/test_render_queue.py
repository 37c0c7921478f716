import threading
from concurrent.futures import ThreadPoolExecutor, wait

from nbviz.app import render_queue


def test_a_page_waits_for_the_one_before(monkeypatch):
    monkeypatch.setattr(render_queue, "LONGEST", 60)
    first = render_queue.wait_for_turn()
    with ThreadPoolExecutor(1) as thread:
        second = thread.submit(lambda: render_queue.wait_for_turn().set())
        waiting = wait([second], timeout=0.2).not_done
        first.set()
        second.result(30)
    assert waiting


def test_a_run_that_starts_again_does_not_wait_for_itself(monkeypatch):
    monkeypatch.setattr(render_queue, "LONGEST", 60)
    first = render_queue.wait_for_turn()
    render_queue.wait_for_turn().set()
    assert first.is_set()


def test_a_page_that_never_ends_does_not_hold_the_rest_up():
    render_queue.wait_for_turn()
    second = threading.Thread(target=lambda: render_queue.wait_for_turn().set(), daemon=True)
    second.start()
    second.join(30)
    assert not second.is_alive()
