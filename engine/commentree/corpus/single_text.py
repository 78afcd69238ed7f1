"""Finds the units of one text that is in memory, in a worker that the whole process shares."""

import atexit
import os
import threading
from functools import cache

from commentree.config.governing import Config
from commentree.corpus.discovery.exclusions import BINARY
from commentree.corpus.examine import examining
from commentree.corpus.files import unpack
from commentree.corpus.summary import Question
from commentree.errors import CommentreeError
from commentree.syntax.languages import catalog
from commentree.unit.model import Unit
from commentree.workers.limits import Limits
from commentree.workers.pool import Worker
from commentree.workers.worker import Lost


@cache
def _shared_worker(process: int) -> tuple[Worker, threading.Lock]:
    """One worker for each process id, so that a forked child does not talk to its parent's."""
    worker = Worker(Limits())
    atexit.register(lambda: os.getpid() == process and worker.stop())
    return worker, threading.Lock()


def units_of(
    data: bytes, language: str, rule: str, path: str, decoded: bool
) -> tuple[list[Unit], str | None]:
    """The units under a built-in rule, and any reason to doubt them."""
    question = Question(Config().rule(rule), lines=False, decoded=decoded)
    task = examining(data, catalog.require(language), "", True, question, Limits())
    worker, lock = _shared_worker(os.getpid())
    with lock:
        (result,) = worker.run([task])
    if isinstance(result, Lost):
        raise CommentreeError(
            f"cannot analyse the text: {result.reason}", "Try a smaller part of it."
        )
    summary, units = unpack(result, path)
    if summary.left_out == BINARY:
        raise CommentreeError("the text holds NUL bytes, so it is binary", "Pass source code.")
    return units, summary.doubt
