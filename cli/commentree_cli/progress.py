"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import os
import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE, _REDRAW = 0.5, 0.1


class Bar:
    def __init__(self, wanted: bool = True) -> None:
        self._enabled = wanted and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._due = time.monotonic() + _PATIENCE
        self._display: Progress | None = None

    def update(self, done: int, total: int) -> None:
        if done == total:
            self.__exit__()
        elif self._enabled and time.monotonic() >= self._due:
            display = self._display = self._display or self._start(done, total)
            display.update(display.task_ids[0], completed=done, total=total, refresh=True)
            self._due = time.monotonic() + _REDRAW

    def _start(self, done: int, total: int) -> "Progress":
        from rich import progress
        from rich.console import Console

        display = progress.Progress(
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TextColumn("files"),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.add_task("", total=total, completed=done)
        display.start()
        return display

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display:
            self._display.stop()
            self._display = None
