"""A pool of worker processes in which a crash or a hang costs only the task that caused it.

The standard pools give up on all their work when one process dies, and where they cannot fork
they import the caller's main script again.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import IO, Any, Self

from commentree.corpus.limits import Limits, default_jobs
from commentree.corpus.worker import Lost, Task, serve
from commentree.errors import CommentreeError

_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from {} import serve; serve(int(sys.argv[1]))"


def _can_fork() -> bool:
    """Forking saves an interpreter's start-up, but is safe only on Linux and with one thread."""
    if sys.platform != "linux" or os.environ.get("COMMENTREE_START_METHOD") == "spawn":
        return False
    return threading.active_count() == 1


class _Forked:
    """The part of Popen that a worker needs, for a child that does not exec."""

    def __init__(self, memory: int) -> None:
        (child_in, to_child), (from_child, child_out) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.dup2(child_in, 0)
                os.dup2(child_out, 1)
                for name in os.listdir("/proc/self/fd"):
                    if int(name) > 2:
                        with contextlib.suppress(OSError):
                            os.close(int(name))
                serve(memory)
            finally:
                os._exit(1)
        os.close(child_in)
        os.close(child_out)
        self.stdin, self.stdout = os.fdopen(to_child, "wb"), os.fdopen(from_child, "rb")
        self._status: int | None = None

    def kill(self) -> None:
        if self._status is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        with contextlib.suppress(ChildProcessError):
            self._status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self._status or 0


def _spawn(memory: int) -> "subprocess.Popen[bytes]":
    # -P keeps the scanned folder off the import path.
    paths = [path for path in sys.path if path]
    command = [sys.executable, "-P", "-c", _BOOT.format(serve.__module__), str(memory), *paths]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _cause_of_death(status: int, task: Task) -> str:
    name = signal.Signals(-status).name if -status in signal.valid_signals() else f"exit {status}"
    if name in ("SIGPROF", "SIGALRM"):
        return f"parsing took over {task.seconds:.3g} s; --timeout raises the limit"
    if name == "SIGKILL":
        return "its worker was killed, perhaps for lack of memory"
    return f"it crashed its parser ({name}), as deep nesting or reaching --max-memory can"


class Worker:
    """One child process, replaced whenever it dies. Use it from one thread at a time."""

    def __init__(self, limits: Limits) -> None:
        self._memory = int(limits.memory_mib * 2**20)
        self._process: _Forked | subprocess.Popen[bytes] | None = None
        self._ready = self._cancelled = False

    def start(self) -> None:
        if self._process is None:
            try:
                self._process = _Forked(self._memory) if _can_fork() else _spawn(self._memory)
            except OSError as error:
                raise CommentreeError(
                    f"cannot start a worker: {error.strerror}", "Try a lower --jobs."
                ) from error
            self._ready = False

    def run(self, tasks: list[Task]) -> list[Any]:
        """Each task's result, or `Lost`."""
        results: list[Any] = []
        while len(results) < len(tasks) and not self._cancelled:
            self.start()
            try:
                self._exchange(tasks[len(results) :], results)
            except (EOFError, OSError, pickle.UnpicklingError) as error:
                cause = _cause_of_death(self.stop(), tasks[len(results)])
                if not self._ready:
                    raise CommentreeError(
                        "a worker process died as it started",
                        "Raise --max-memory, or reinstall commentree.",
                    ) from error
                # A broken pipe means that it had died while idle, through no fault of this task.
                if not isinstance(error, BrokenPipeError):
                    results.append(Lost(cause))
            except BaseException:
                self.stop()
                raise
        return results

    def _exchange(self, tasks: list[Task], results: list[Any]) -> None:
        requests: IO[bytes] = self._process.stdin  # type: ignore[union-attr,assignment]
        answers: IO[bytes] = self._process.stdout  # type: ignore[union-attr,assignment]
        self._ready = self._ready or pickle.load(answers) == "ready"
        requests.write(pickle.dumps(tasks))
        requests.flush()
        for _ in tasks:
            results.append(pickle.load(answers))

    def cancel(self) -> None:
        """Make a `run` in another thread return."""
        self._cancelled = True
        if process := self._process:
            process.kill()

    def stop(self) -> int:
        process, self._process = self._process, None
        if process is None:
            return 0
        process.kill()
        for pipe in filter(None, (process.stdin, process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
        return process.wait()


class Pool:
    def __init__(self, jobs: int | None = None, limits: Limits | None = None) -> None:
        self.size = jobs or default_jobs()
        self._workers = [Worker(limits or Limits()) for _ in range(self.size)]
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in reversed(self._workers):
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.size)
        self._used = False

    def submit(self, tasks: list[Task], more_to_come: bool = True) -> "Future[list[Any]]":
        if not self._used:
            # Now, while there is only one thread and forking is still safe.
            self._used = True
            for worker in self._workers[: None if more_to_come else 1]:
                worker.start()
        return self._threads.submit(self._run, tasks)

    def map(self, tasks: list[Task]) -> list[Any]:
        """Each task's result or `Lost`, in order."""
        step = min(32, len(tasks) // (4 * self.size) + 1)
        batches = [tasks[start : start + step] for start in range(0, len(tasks), step)]
        futures = [self.submit(batch, len(batches) > 1) for batch in batches]
        return [result for future in futures for result in future.result()]

    def _run(self, tasks: list[Task]) -> list[Any]:
        worker = self._idle.get()
        try:
            return worker.run(tasks)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
