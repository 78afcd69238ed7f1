"""Find every comment and docstring in source code, exactly.

Only the names in `__all__` are public. They load on first use, which keeps the command quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commentree.api import (
        CheckReport,
        CommentreeError,
        Count,
        DegradedWarning,
        Diff,
        Finding,
        Problem,
        Report,
        Scan,
        Tally,
        Unit,
        audit,
        check,
        count,
        diff,
        rows,
        scan,
        units,
    )

__version__ = "0.2.0"
__all__ = [
    "CheckReport",
    "CommentreeError",
    "Count",
    "DegradedWarning",
    "Diff",
    "Finding",
    "Problem",
    "Report",
    "Scan",
    "Tally",
    "Unit",
    "audit",
    "check",
    "count",
    "diff",
    "rows",
    "scan",
    "units",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("commentree.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
