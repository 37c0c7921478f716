import pytest

from nbviz.classroom import codes
from nbviz.classroom.codes import Later, Tries
from nbviz.model import DataError


@pytest.mark.parametrize("typed", ["K7QF3MXR", "k7qf-3mxr", " K7QF 3MXR\n", "K7QF–3MXR."])
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.read(typed) == "K7QF3MXR"


@pytest.mark.parametrize("typed", ["K7QF3MX", "K7QF3MXO", "K7QF3MXR2"])
def test_what_cannot_be_a_code_is_told_what_one_looks_like(typed):
    with pytest.raises(DataError, match="which has 8 characters"):
        codes.read(typed)


def test_one_visit_gets_ten_wrong_tries_a_minute():
    now = [0]
    tries = Tries(lambda: now[0])
    tries.right("hall", "GOOD")
    for now[0] in range(10):
        tries.check("a", "hall", "BAD")
        tries.wrong("a", "hall")
    with pytest.raises(Later, match="too many wrong tries"):
        tries.check("a", "hall", "GOOD")
    tries.check("b", "hall", "OTHER")
    now[0] = 60
    tries.check("a", "hall", "BAD")


def test_fresh_visits_cannot_walk_the_codes_and_do_not_lock_their_hall_out():
    tries = Tries(lambda: 0)
    tries.right("hall", "OURS")
    tries.right("elsewhere", "THEIRS")
    for visit in range(100):
        tries.check(str(visit), "hall", "BAD")
        tries.wrong(str(visit), "hall")
    for code in ("BAD", "THEIRS"):
        with pytest.raises(Later):
            tries.check("fresh", "hall", code)
    tries.check("a classmate", "hall", "OURS")
    tries.check("a stranger", "elsewhere", "ANY")
