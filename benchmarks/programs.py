"""Run other programs, and turn their failures into one readable error."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Container, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

Command = Sequence[str | Path]

COMMENTREE = (sys.executable, "-m", "commentree_cli")


class BenchmarkError(Exception):
    """A benchmark could not run, or would not have measured what it claims to."""


def find(program: str | Path) -> str:
    """Look beside the interpreter first, since its environment may not be activated."""
    folders = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    found = shutil.which(program, path=folders)
    if found is None:
        raise BenchmarkError(f"{program} is not installed; benchmarks/README.md lists the packages")
    return found


def run(
    command: Command,
    *,
    stdin: bytes = b"",
    stdout: int = subprocess.PIPE,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    accept: Container[int] = (0,),
) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run(
        [find(command[0]), *command[1:]],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env={**os.environ, **(env or {})},
    )
    # A crash exits 1 too, and would pass for a quick run with findings.
    crashed = done.returncode and b"Traceback (most recent call last)" in done.stderr
    if crashed or done.returncode not in accept:
        said = done.stderr.decode(errors="replace").strip()[-2000:]
        raise BenchmarkError(f"{' '.join(map(str, command))} exited with {done.returncode}\n{said}")
    return done


def version_of(program: str) -> str:
    return str(re.findall(r"\d+(?:\.\d+)+", run([program, "--version"]).stdout.decode())[0])


def exit_with(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
