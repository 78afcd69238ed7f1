"""The built-in lanes. Each is a module, or a package whose `__init__` is the declaration.

`restates_code` is a short one to start at.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from commentree.checking.lane import Lane
from commentree.errors import CommentreeError


@cache
def built_in() -> dict[str, Lane]:
    """The lanes by name, in order."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return dict(sorted((module.LANE.name, module.LANE) for module in modules))


def named(name: str) -> Lane:
    if name not in built_in():
        raise unknown(f"unknown lane {name!r}", built_in())
    return built_in()[name]


def unknown(cause: str, known: Iterable[str]) -> CommentreeError:
    remedy = "or declare it, with a key such as `match` or `max_words`"
    return CommentreeError(cause, f"Choose from {', '.join(known)}, {remedy}.")
