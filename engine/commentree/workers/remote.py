"""A Dask worker's side of a cluster run: tasks go to a child process, as on one machine."""

import pickle
import threading
from functools import cache

from commentree.syntax.languages.versions import installed_versions
from commentree.workers.digests import source_digest
from commentree.workers.limits import Limits
from commentree.workers.pool import Worker
from commentree.workers.worker import Lost, Task

_DIGEST_SECONDS = 60


class MismatchedWorker(Exception):
    """This worker could give other results than the client would."""


@cache
def _children() -> dict[int, tuple[Limits, Worker]]:
    """A child process for each of Dask's threads. Each ends when its pipe closes."""
    return {}


def _child(limits: Limits) -> Worker:
    children, thread = _children(), threading.get_ident()
    if thread in children and children[thread][0] != limits:
        children.pop(thread)[1].stop()
    return children.setdefault(thread, (limits, Worker(limits)))[1]


def _refusal() -> MismatchedWorker:
    from distributed import get_worker

    from commentree import __version__

    releases = ", ".join(name.removesuffix(".dist-info") for name in installed_versions())
    return MismatchedWorker(f"{get_worker().address} has commentree {__version__} with {releases}")


def work(digest: bytes, payload: bytes) -> bytes:
    """Run pickled tasks under pickled limits, and return their results pickled.

    The signature must never change: it is how two releases find out that they differ.
    """
    if source_digest() != digest:
        raise _refusal()
    limits, tasks = pickle.loads(payload)
    child = _child(limits)
    # An upgrade on disk reaches a new child, but not this process.
    (loaded,) = child.run([Task(source_digest, (), _DIGEST_SECONDS)])
    if loaded != digest and not isinstance(loaded, Lost):
        raise _refusal()
    return pickle.dumps(child.run(tasks))
