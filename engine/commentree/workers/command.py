"""Runs a shell command of the user's, for a limited time and with a limit on what it prints."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from tempfile import TemporaryFile
from typing import IO

from commentree.workers.limits import MIB

_MOST_OUTPUT, _QUOTED, _SECONDS_BETWEEN_LOOKS = 4 * MIB, 400, 0.05


class Failed(Exception):
    """`cause` goes on from "the command"."""

    def __init__(self, cause: str, timed_out: bool = False) -> None:
        super().__init__(cause)
        self.cause, self.timed_out = cause, timed_out


def output_of(command: str, given: bytes, seconds: float, environment: Mapping[str, str]) -> bytes:
    """What the command prints when it reads `given`. If it is stopped, so is all that it started.

    Its streams are files, since a pipe blocks on a command that does not read, and on a process
    that the command leaves behind.
    """
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(given)
        stdin.seek(0)
        process = subprocess.Popen(
            command, shell=True, stdin=stdin, stdout=stdout, stderr=stderr, env=environment,
            start_new_session=True,
        )  # fmt: skip
        try:
            with _ended_with_us(process):
                status = _wait(process, seconds, (stdout, stderr))
            if status:
                ended = f"exited with {status}" if status > 0 else f"died of signal {-status}"
                said = _last_words(stderr) or _last_words(stdout)
                raise Failed(f"{ended}: {said!r}" if said else ended)
        except BaseException:
            _kill(process)
            raise
        stdout.seek(0)
        return stdout.read(_MOST_OUTPUT)


@contextlib.contextmanager
def _ended_with_us(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """However this process dies, its pipe to a watcher closes, and that ends the command."""
    if sys.platform == "win32":
        yield
        return
    watch = f"read _ || kill -s KILL -- -{process.pid} 2>/dev/null"
    with subprocess.Popen(watch, shell=True, stdin=subprocess.PIPE, start_new_session=True) as one:
        try:
            yield
        finally:
            one.kill()


def _wait(process: subprocess.Popen[bytes], seconds: float, outputs: tuple[IO[bytes], ...]) -> int:
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_BETWEEN_LOOKS)
        if any(os.fstat(file.fileno()).st_size > _MOST_OUTPUT for file in outputs):
            raise Failed(f"printed over {_MOST_OUTPUT // MIB} MiB")
        if process.returncode is not None:
            return process.returncode
        if time.monotonic() > deadline:
            raise Failed(f"did not finish in {seconds:g} s", timed_out=True)


def _last_words(output: IO[bytes]) -> str:
    output.seek(0)
    return " ".join(output.read(_MOST_OUTPUT)[-_QUOTED:].decode(errors="replace").split())


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
