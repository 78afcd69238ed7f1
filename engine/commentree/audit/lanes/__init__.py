"""The lanes, one module each. A lane is loaded only when it is asked for."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from commentree.audit.lane import Lane


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in iter_modules(__path__))


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def load(name: str) -> Lane:
    lane: Lane = _module(name).LANE
    return lane


def explanation(name: str) -> str:
    """Its first line says what the lane finds."""
    return (_module(name).__doc__ or name).strip()
