"""Runs each job in a process of its own, so that a crash takes only its own clip with it."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import ModuleType
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from costbowl.core.errors import CostbowlError, MissingLibrary, OutputError, WordsError
from costbowl.core.files import writing_to
from costbowl.publish.build.plan import Job
from costbowl.publish.manifest import Dependencies

# Named rather than imported, to keep Manim out of the parent process.
_RENDER = "costbowl.publish.build.render"
# The folder to give a task that writes nothing.
NO_OUTPUT = Path(os.devnull)
_MOST_WORKERS = 8
_HIDING_MAIN = threading.Lock()


def run_all(
    task: str, jobs: list[Job], folder: Path, at_once: int | None, **given: object
) -> Generator[tuple[Job, Any], None, None]:
    """Runs a task on each job, in worker processes. Closing the generator ends them.

    It yields each job as it ends, with its dependencies, and its result or its `CostbowlError`.
    `task` is a function under `publish`, such as "build.render:render_clip". It is named rather
    than imported, to keep Manim out of this process. An error that is not the job's own, such as a
    full disk, is raised.
    """
    context = _context()
    at_once = at_once or min(os.cpu_count() or 1, _MOST_WORKERS)
    waiting = jobs[::-1]
    running: dict[Any, tuple[Job, BaseProcess, TaskID]] = {}
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    with (
        Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bars,
        tempfile.TemporaryDirectory(prefix="costbowl-", ignore_cleanup_errors=True) as scratch,
    ):
        overall = bars.add_task("All clips", total=len(jobs))
        try:
            while waiting or running:
                while waiting and len(running) < at_once:
                    job = waiting.pop()
                    inbox, outbox = context.Pipe(duplex=False)
                    arguments = task, job, folder.absolute(), scratch, given, outbox
                    process = context.Process(target=_work, args=arguments)
                    with _ctrl_c_held(), _main_hidden():
                        process.start()
                        outbox.close()
                        running[inbox] = job, process, bars.add_task(job.entry.name, total=1)
                for ready in wait(list(running)):
                    job, process, bar = running[ready]
                    message = _receive(ready, process)
                    if isinstance(message, float):
                        bars.update(bar, completed=message)
                        continue
                    if isinstance(message, Dependencies):
                        running[ready] = job.using(message), process, bar
                        continue
                    if isinstance(message, OutputError | MissingLibrary):
                        raise message
                    process.join()
                    del running[ready]
                    bars.remove_task(bar)
                    bars.advance(overall)
                    yield job, message
        finally:
            for _, process, _ in running.values():
                process.kill()
                process.join()


def results_of(
    task: str, jobs: list[Job], folder: Path, at_once: int | None, **given: object
) -> dict[str, Any]:
    """Runs a task on each job, and gives the results by clip name. It raises the first error."""
    results = {}
    with closing(run_all(task, jobs, folder, at_once, **given)) as ended:
        for job, result in ended:
            if isinstance(result, CostbowlError):
                raise type(result)(f"{job.entry.name}: {result}") if jobs[1:] else result
            results[job.entry.name] = result
    return results


def check_words(jobs: list[Job], at_once: int | None) -> None:
    """Rehearses the clips with a teacher's words or edits, and raises the first mistake."""
    if not (jobs := [job for job in jobs if job.reworded or job.style.edits.ids]):
        return
    with closing(run_all("build.render:proofread_clip", jobs, NO_OUTPUT, at_once)) as results:
        faults = {job.entry.name: fault for job, fault in results}
    for job in jobs:
        # Any other fault is its clip's alone, and is told when that clip's turn comes.
        if isinstance(fault := faults[job.entry.name], WordsError):
            raise fault


def warm_up() -> None:
    """Starts importing Manim on another core, while this process reads the data."""
    if _context().get_start_method() == "forkserver":
        from multiprocessing import forkserver

        with _ctrl_c_held(), _main_hidden():
            forkserver.ensure_running()


def _context() -> Any:
    """The multiprocessing context. On Linux, workers fork from one process that has Manim."""
    # macOS could fork too, but its system libraries may crash in the child.
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([_RENDER])
    return context


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Defers Ctrl-C to the end of the block, and masks it in any process started there."""
    with ExitStack() as release:
        if threading.current_thread() is threading.main_thread():
            held: list[int] = []
            release.callback(lambda: signal.raise_signal(signal.SIGINT) if held else None)
            handler = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
            release.callback(signal.signal, signal.SIGINT, handler)
        if sys.platform != "win32":
            # Left to start with the first worker, it would lift the mask.
            resource_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            release.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def _main_hidden() -> Iterator[None]:
    """Hides `__main__`, which a new process would otherwise run again."""
    with _HIDING_MAIN:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _receive(inbox: Any, process: BaseProcess) -> object:
    """The worker's next message, or an error if its process has died."""
    try:
        return inbox.recv()
    except EOFError:
        process.join()
        return CostbowlError(
            f"its process ended with status {process.exitcode}. If memory ran out, try --jobs 1."
        )


def _work(
    task: str, job: Job, folder: Path, scratch: str, given: dict[str, object], outbox: Connection
) -> None:
    """A worker's main function: runs the task, and sends back its result or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # Manim's objects live as long as the worker, so the collector need not look through them.
    gc.freeze()
    try:
        # The parent deletes this, even if the worker is killed.
        with writing_to(Path(scratch)):
            tempfile.tempdir = tempfile.mkdtemp(dir=scratch)
        outbox.send(import_module(_RENDER).run_task(task, job, folder, given, outbox.send))
    except CostbowlError as error:
        outbox.send(error)
    except ImportError as error:
        outbox.send(MissingLibrary.of(error))
    except Exception:
        outbox.send(CostbowlError(f"a fault in costbowl itself:\n{traceback.format_exc()}"))


def _die_with_parent() -> None:
    """Waits for the parent process to end, and then ends this one."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
