import threading

from nbviz.core.caching import cached_property


def test_one_slow_instance_does_not_hold_up_another():
    both = threading.Barrier(2, timeout=30)

    class Visitor:
        @cached_property
        def place(self):
            return both.wait()

    first, second = Visitor(), Visitor()
    (other := threading.Thread(target=lambda: first.place)).start()
    mine = second.place
    other.join()
    assert {mine, first.place} == {0, 1}
