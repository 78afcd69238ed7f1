"""The child's side of a worker process: run each task it is sent, within its limits."""

import contextlib
import faulthandler
import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from commentree.workers.limits import Limits, how_to_raise

_WALL_CLOCK_GRACE = 10
_TASKS_BETWEEN_COLLECTIONS = 500


class Task(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float

    @classmethod
    def on_file(
        cls, function: Callable[..., Any], data: bytes, *more: Any, parses: int = 1
    ) -> "Task":
        """A call on a file's content, with the time that so many parses of it may take."""
        return cls(function, (data, *more), parses * Limits().seconds_for(len(data)))


class Lost(NamedTuple):
    """What a task gives when it crashed, hung or raised."""

    reason: str


def _limit_memory(budget: int) -> None:
    """Cap this process's memory, beyond what a fork inherited. Only Linux enforces it."""
    with contextlib.suppress(ImportError, OSError, ValueError, OverflowError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with open("/proc/self/statm") as status:
            limit = int(status.read().split()[0]) * resource.getpagesize() + budget
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _limit_time(seconds: float) -> None:
    """End this process even inside a parser's C code. Zero lifts the limit.

    Processor time decides, so that a busy machine gives the same results as an idle one.
    """
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * _WALL_CLOCK_GRACE)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    else:
        faulthandler.cancel_dump_traceback_later()


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...], seconds: float) -> Any:
    _limit_time(seconds)
    try:
        return function(*arguments)
    except MemoryError:
        return Lost(f"it ran out of memory; {how_to_raise('max_memory')}")
    except Exception as error:
        return Lost(f"it hit a fault in commentree, please report it: {error!r}")


def serve(memory: int) -> None:
    """Read lists of tasks from descriptor 0, and write the list of their results to 1."""
    silence = os.open(os.devnull, os.O_RDWR)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(silence, descriptor)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        for number in (signal.SIGALRM, signal.SIGPROF, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
    faulthandler.disable()
    _limit_memory(memory)
    gc.freeze()
    gc.disable()
    pickle.dump("ready", answers)
    answers.flush()
    uncollected = 0
    while requests.peek(1):
        tasks = pickle.load(requests)
        results = [_answer(*task) for task in tasks]
        _limit_time(0)
        answers.write(pickle.dumps(results))
        answers.flush()
        uncollected += len(tasks)
        if uncollected >= _TASKS_BETWEEN_COLLECTIONS:
            uncollected = 0
            gc.collect()
