"""Find every comment and docstring in source code, exactly.

Only the names in `__all__` are public. They load on first use, which keeps the command quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commentree.api import (
        CommentreeError,
        Count,
        DegradedWarning,
        Problem,
        Scan,
        Tally,
        Unit,
        count,
        scan,
        units,
    )

__version__ = "0.2.0"
__all__ = [
    "CommentreeError",
    "Count",
    "DegradedWarning",
    "Problem",
    "Scan",
    "Tally",
    "Unit",
    "count",
    "scan",
    "units",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("commentree.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
