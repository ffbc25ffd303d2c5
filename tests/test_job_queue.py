"""Jobs that are left for another thread."""

import time
from contextlib import closing
from functools import partial

import pytest

from costbowl.scenes.engine.job_queue import JobQueue


def test_jobs_are_done_in_order_and_never_wait_beyond_the_capacity():
    done = []

    def slowly(number):
        time.sleep(0.001)
        done.append(number)

    with closing(JobQueue(10)) as jobs:
        for number in range(30):
            jobs.add(partial(slowly, number), 3)
            assert (number + 1 - len(done)) * 3 <= 10
        jobs.finish()
    assert done == list(range(30))


def test_a_job_larger_than_the_capacity_is_still_done():
    with closing(JobQueue(1)) as jobs:
        assert jobs.add(lambda: "done", 5).result(0) == "done"


@pytest.mark.parametrize("capacity", [0, 2, 100])
def test_a_failure_is_raised_and_nothing_follows_it(capacity):
    done = []
    with closing(JobQueue(capacity)) as jobs, pytest.raises(ZeroDivisionError):
        jobs.add(lambda: 1 / 0, 1)
        for number in range(5):
            jobs.add(partial(done.append, number), 1)
        jobs.finish()
    assert done == []


def test_a_failure_that_was_caught_still_fails_the_rest():
    with closing(JobQueue(100)) as jobs:
        for job in (lambda: 1 / 0, lambda: "fine"):
            with pytest.raises(ZeroDivisionError):
                jobs.add(job, 1)
                jobs.finish()
