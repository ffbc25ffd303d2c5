"""A bounded queue of jobs, which run in order on a background thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class _Job(NamedTuple):
    """A queued job's future, and its place in the queue."""

    outcome: Future[Any]
    # The sum of the sizes of all jobs before it.
    start: int


class JobQueue:
    """Runs jobs in order on a thread of its own, with at most `capacity` in size waiting.

    Once a job has failed, each later one fails with its error, which `add` or `finish` raises.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity, self._end = capacity, 0
        self._waiting: deque[_Job] = deque()
        self._latest: Future[Any] | None = None
        self._thread = ThreadPoolExecutor(1)

    def add(self, job: Callable[[], T], size: int) -> Future[T]:
        """Queues a job, and blocks while the unfinished jobs exceed the capacity."""
        before, waiting = self._latest, self._waiting

        def in_turn() -> T:
            if before:
                before.result()
            return job()

        self._latest = outcome = self._thread.submit(in_turn)
        waiting.append(_Job(outcome, self._end))
        self._end += size
        while waiting and waiting[0].outcome.done():
            waiting.popleft().outcome.result()
        if waiting and self._end - waiting[0].start > self._capacity:
            # Until half is free, as to wake for every job costs more than to work in bursts.
            *_, last = (each for each in waiting if self._end - each.start > self._capacity // 2)
            last.outcome.result()
        return outcome

    def finish(self) -> None:
        """Waits for every job, and raises the error of any that failed."""
        if self._latest:
            self._latest.result()

    def close(self) -> None:
        """Stops the thread, and drops the jobs that have not begun."""
        self._thread.shutdown(cancel_futures=True)
