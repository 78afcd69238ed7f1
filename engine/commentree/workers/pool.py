"""A pool of worker processes in which a crash or a hang costs only the task that caused it.

The standard pools give up on all their work when one process dies, and where they cannot fork
they import the caller's main script again.
"""

import contextlib
import pickle
import signal
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import Any, Self

from commentree.errors import CommentreeError
from commentree.workers.launching import Process, launch
from commentree.workers.limits import MIB, Limits, default_jobs, how_to_raise, variable
from commentree.workers.worker import Lost, Task


class _Died(Exception):
    def __init__(self, status: int) -> None:
        self.status = status

    def reason(self, task: Task) -> str:
        by_signal = -self.status in set(signal.Signals)
        name = signal.Signals(-self.status).name if by_signal else f"exit {self.status}"
        if name in ("SIGPROF", "SIGALRM"):
            return f"parsing took over {task.seconds:.3g} s; {how_to_raise('timeout')}"
        if name == "SIGKILL":
            return "its worker was killed, perhaps for lack of memory"
        remedy = how_to_raise("max_memory")
        return f"it crashed its parser ({name}), as deep nesting can; if memory ran out, {remedy}"


class Worker:
    """One child process, replaced whenever it dies. Use it from one thread at a time."""

    def __init__(self, limits: Limits) -> None:
        self._memory = int(limits.memory_mib * MIB)
        self._process: Process | None = None
        self._ready = self._cancelled = False

    def start(self) -> Process:
        if self._process is None:
            self._process, self._ready = launch(self._memory), False
        return self._process

    def run(self, tasks: list[Task]) -> list[Any]:
        """Each task's result, or `Lost`.

        After a death each task runs again, alone. That finds the one to blame, and blames none
        for a kill from outside or for the harm that an earlier task did.
        """
        try:
            return [] if self._cancelled else self._exchange(tasks)
        except _Died:
            return [self._run_alone(task) for task in tasks if not self._cancelled]

    def _run_alone(self, task: Task) -> Any:
        try:
            return self._exchange([task])[0]
        except _Died as death:
            if self._ready:
                return Lost(death.reason(task))
            remedy = f"Raise {variable('max_memory')} or --max-memory, or reinstall commentree."
            raise CommentreeError("a worker process died as it started", remedy) from death

    def _exchange(self, tasks: list[Task]) -> list[Any]:
        process = self.start()
        try:
            self._ready = self._ready or pickle.load(process.stdout) == "ready"
            # Plain tuples pickle in half the time.
            process.stdin.write(pickle.dumps(list(map(tuple, tasks))))
            process.stdin.flush()
            results: list[Any] = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise _Died(self.stop()) from error
        except BaseException:
            self.stop()
            raise
        return results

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
        for pipe in (process.stdin, process.stdout):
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
        self._started = 0
        self._unfinished: set[Future[list[Any]]] = set()

    def submit(self, tasks: list[Task], more_to_come: bool = True) -> "Future[list[Any]]":
        wanted = len(self._workers) if more_to_come else 1
        if self._started < wanted:
            self._unfinished = {future for future in self._unfinished if not future.done()}
            if not self._unfinished:
                self._start(wanted)
        future = self._threads.submit(self._run, tasks)
        if self._started < len(self._workers):
            self._unfinished.add(future)
        return future

    def _start(self, count: int) -> None:
        """Start workers while no thread runs, since only then is forking safe."""
        self._threads.shutdown()
        self._threads, self._started = ThreadPoolExecutor(self.size), count
        for worker in self._workers[:count]:
            worker.start()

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
