"""Work that one thread leaves for another."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Backlog:
    """Does jobs in order, on a thread of its own. A job's error is raised by a later call."""

    def __init__(self, room: int) -> None:
        self._room, self._taken = room, 0
        self._jobs: deque[tuple[Future[Any], int]] = deque()
        self._thread = ThreadPoolExecutor(1)

    def add(self, job: Callable[[], T], size: int) -> Future[T]:
        """Waits if the jobs that are not yet done are too large for the room."""
        before = self._jobs[-1][0] if self._jobs else None

        def in_turn() -> T:
            # Nothing is done after a failure.
            if before:
                before.result()
            return job()

        self._jobs.append((result := self._thread.submit(in_turn), size))
        self._taken += size
        # To wake for every job would cost more than it does to work in bursts.
        self._work_down_to(self._room if self._taken <= self._room else self._room // 2)
        return result

    def finish(self) -> None:
        self._work_down_to(-1)

    def close(self) -> None:
        """Drops the jobs that have not begun."""
        self._thread.shutdown(cancel_futures=True)

    def _work_down_to(self, left: int) -> None:
        over, last = self._taken - left, None
        while self._jobs and (over > 0 or self._jobs[0][0].done()):
            last, size = self._jobs.popleft()
            over, self._taken = over - size, self._taken - size
        if last:
            last.result()
