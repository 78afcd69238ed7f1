"""A pool whose workers are those of a Dask cluster. They share no disk with this process."""

import asyncio
import logging
import pickle
import time
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from commentree.errors import CommentreeError, install_extra
from commentree.workers import remote
from commentree.workers.digests import source_digest
from commentree.workers.limits import Limits
from commentree.workers.pool import Pool
from commentree.workers.worker import Task

if TYPE_CHECKING:
    import distributed

_IN_FLIGHT = 64
_POLL_SECONDS = 1
_RESUBMISSIONS = 10
_FAILURES = (Exception, asyncio.CancelledError)
"""What Dask raises. When it loses its scheduler it cancels its own calls, which is no Exception."""
_SETTINGS = {
    # Our messages hold whole files: Dask would keep the last 1,000, and warn of a large one.
    "distributed.admin.low-level-log-length": 0,
    "distributed.admin.large-graph-warning-threshold": "1TB",
}
_GIVE_ADDRESS = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
_SAME_INSTALLATION = (
    "Install the same commentree, grammars and Dask on every worker as here, and restart them."
)


class _Call:
    """A call that runs when it is unpickled, so that a scheduler needs no commentree."""

    def __init__(self, limits: Limits, tasks: list[Task]) -> None:
        self._arguments = source_digest(), pickle.dumps((limits, tasks))

    def __reduce__(self) -> tuple[Any, ...]:
        return remote.work, self._arguments


def _connect(address: str, undo: ExitStack) -> "distributed.Client":
    try:
        from dask import config
        from distributed import Client
    except ImportError as error:
        raise CommentreeError("--scheduler needs Dask", install_extra("dask")) from error
    if not address.strip():
        raise CommentreeError("the scheduler's address is empty", _GIVE_ADDRESS)
    undo.enter_context(config.set(_SETTINGS))
    # Dask would log a traceback for each failure that is raised here as an error.
    for log in map(logging.getLogger, ("distributed", "distributed.client")):
        undo.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address, set_as_default=False, name="commentree")
    except Exception as error:
        cause = f"cannot reach a Dask scheduler at {address} ({str(error).rstrip('.')})"
        raise CommentreeError(cause, _GIVE_ADDRESS) from error
    undo.callback(_hang_up, client)
    return client


def _hang_up(client: "distributed.Client") -> None:
    """Close the client. A failure, as of a dead scheduler, must not hide the run's own error."""
    with suppress(*_FAILURES):
        client.close()


def _patience() -> float:
    """How long to wait for a worker: as long as Dask is set to wait for a connection."""
    from dask import config, utils

    return float(utils.parse_timedelta(config.get("distributed.comm.timeouts.connect")))


class Cluster(Pool):
    """A pool on Dask. Each thread waits for one batch, so `size` bounds the work in flight."""

    def __init__(self, address: str, jobs: int | None = None, limits: Limits | None = None) -> None:
        super().__init__(jobs or _IN_FLIGHT, limits)
        self._address, self._limits = address, limits or Limits()
        self._closed, self._undo = False, ExitStack()
        try:
            self._client = _connect(address, self._undo)
            for worker in self._await_workers():
                self._run([], only_on=worker)
        except BaseException:
            self.close()
            raise

    def submit(self, tasks: list[Task], more_to_come: bool = True) -> "Future[list[Any]]":
        return self._threads.submit(self._run, tasks)

    def _run(self, tasks: list[Task], only_on: str | None = None) -> list[Any]:
        from distributed import KilledWorker

        call = pickle.dumps(_Call(self._limits, tasks))
        for _ in range(_RESUBMISSIONS):
            try:
                results: list[Any] = pickle.loads(self._answer(call, only_on))
                return results
            except KilledWorker:
                # Dask blames a task that saw several workers die, but parsers run apart from them.
                continue
            except CommentreeError:
                raise
            except _FAILURES as error:
                raise self._explain(error, only_on) from error
        raise CommentreeError("the cluster's workers keep dying", "Read their logs.")

    def _answer(self, call: bytes, only_on: str | None) -> bytes:
        where = {"workers": [only_on], "allow_other_workers": True} if only_on else {}
        future = self._client.submit(pickle.loads, call, pure=False, **where)
        try:
            while not self._closed:
                try:
                    answer: bytes = future.result(_POLL_SECONDS)
                    return answer
                except TimeoutError:
                    self._await_workers()
            raise CancelledError
        finally:
            future.release()

    def _await_workers(self) -> list[str]:
        deadline = time.monotonic() + _patience()
        while not (workers := self._workers_now()) and not self._closed:
            if time.monotonic() > deadline:
                raise CommentreeError(
                    f"the Dask scheduler at {self._address} has no worker",
                    f"Start some with `dask worker {self._address}`.",
                )
            time.sleep(_POLL_SECONDS / 5)
        return workers

    def _workers_now(self) -> list[str]:
        try:
            return list(self._client.nthreads())
        except _FAILURES as error:
            raise self._lost_scheduler() from error

    def _lost_scheduler(self) -> CommentreeError:
        return CommentreeError(
            f"lost the Dask scheduler at {self._address}",
            "Start it and run again; the cache keeps what was done.",
        )

    def _explain(self, error: BaseException, worker: str | None) -> CommentreeError:
        if isinstance(error, remote.MismatchedWorker):
            cause = f"refused a worker whose engine or grammars differ: {error}"
            return CommentreeError(cause, _SAME_INSTALLATION)
        cancelled = isinstance(error, CancelledError | asyncio.CancelledError)
        if cancelled or self._client.status != "running":
            return self._lost_scheduler()
        self._workers_now()  # This raises if the client has yet to notice that it is cut off.
        cause = f"refused {worker or 'a worker'}, which cannot run commentree: {error!r}"
        return CommentreeError(cause, _SAME_INSTALLATION)

    def close(self) -> None:
        self._closed = True
        self._undo.close()
        super().close()
