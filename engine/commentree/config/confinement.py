"""Whether the current request is a server's, for which no setting may lead out of its tree."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_CONFINED = ContextVar("confined", default=False)
is_confined = _CONFINED.get


@contextmanager
def confined() -> Iterator[None]:
    token = _CONFINED.set(True)
    try:
        yield
    finally:
        _CONFINED.reset(token)


def encloses(root: str, full: str) -> bool:
    """Whether a path, with its links followed, lies below the root and not in git's folder."""
    top = os.path.join(os.path.realpath(root), "")
    real = os.path.join(os.path.realpath(full), "")
    return real.startswith(top) and ".git" not in real[len(top) :].lower().split(os.sep)
