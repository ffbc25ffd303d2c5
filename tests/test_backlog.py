"""Jobs that are left for another thread."""

import time
from contextlib import closing
from functools import partial

import pytest

from costbowl.scenes.engine.backlog import Backlog


def test_jobs_are_done_in_order_and_never_wait_beyond_the_room():
    done = []

    def slowly(number):
        time.sleep(0.001)
        done.append(number)

    with closing(Backlog(10)) as backlog:
        for number in range(30):
            backlog.add(partial(slowly, number), 3)
            assert (number + 1 - len(done)) * 3 <= 10
        backlog.finish()
    assert done == list(range(30))


def test_a_job_larger_than_the_room_is_still_done():
    with closing(Backlog(1)) as backlog:
        assert backlog.add(lambda: "done", 5).result(0) == "done"


@pytest.mark.parametrize("room", [0, 2, 100])
def test_a_failure_is_raised_and_nothing_follows_it(room):
    done = []
    with closing(Backlog(room)) as backlog, pytest.raises(ZeroDivisionError):
        backlog.add(lambda: 1 / 0, 1)
        for number in range(5):
            backlog.add(partial(done.append, number), 1)
        backlog.finish()
    assert done == []


def test_a_failure_that_was_caught_still_spoils_the_rest():
    with closing(Backlog(100)) as backlog:
        for job in (lambda: 1 / 0, lambda: "fine"):
            with pytest.raises(ZeroDivisionError):
                backlog.add(job, 1)
                backlog.finish()
