"""An agent's edit of one file. Many events hold none, so this module loads nothing."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Earlier = bytes | Literal["committed"] | None
"""What a file held before. None stands for no file. Where it cannot be told, HEAD's has to do."""


class Edit(NamedTuple):
    """Paths are absolute."""

    path: str
    undo: Callable[[bytes], Earlier]
    """Works the earlier content out of the present one."""
    moved_to: str | None = None
