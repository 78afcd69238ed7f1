"""The lanes, one module each, loaded only when asked for. `history` is a short one to start at."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from commentree.checking.detector import Lane
from commentree.errors import CommentreeError

NEEDS_CHANGE = {"drift", "lost-comment"}
"""The lanes that `default` and `all` include only with `--since`."""
_OFF_BY_DEFAULT = {"duplicate", "history", "lost-comment", "noise", "stale-value", "todo"}
_ONLY_BY_NAME = {"undocumented"}
"""Not even `all` includes these lanes, whose findings are about no comment."""


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in iter_modules(__path__))


def _module(name: str) -> ModuleType:
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    return import_module(f"{module.__name__}.detector") if hasattr(module, "__path__") else module


def load(name: str) -> Lane:
    lane: Lane = _module(name).LANE
    return lane


def choose(wanted: Sequence[str], since: bool) -> list[Lane]:
    """The named lanes. `all` and `default` stand for several, and no name means `default`."""
    every = set(names()) - _ONLY_BY_NAME - (set() if since else NEEDS_CHANGE)
    groups, chosen = {"all": every, "default": every - _OFF_BY_DEFAULT}, set[str]()
    for word in wanted or ["default"]:
        chosen |= groups.get(word) or {require(word)}
    return [load(name) for name in sorted(chosen)]


def require(word: str) -> str:
    if word not in (*names(), "all", "default"):
        raise CommentreeError(f"unknown lane {word!r}", f"Choose from {', '.join(names())}.")
    return word


def explanation(name: str) -> str:
    """A lane's description for users, whose first line says what the lane finds."""
    return (_module(name).__doc__ or name).strip()
