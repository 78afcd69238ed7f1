"""The options of a scan, and their checks."""

import os
from collections.abc import Iterable
from typing import Annotated, Any, Self, get_args

import msgspec
from msgspec import Meta, Struct, field

from commentree.corpus.discovery import supporting
from commentree.errors import CommentreeError
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Kind, Placement
from commentree.workers.limits import DEFAULTS, MOST_JOBS, Limits

_LISTS = ("languages", "kinds", "placements", "exclude")
_INTERNAL = ("limits", "folder")


def _listed(value: object) -> list[object]:
    """An option's value as a list. A single item stands for a list of one."""
    if value is None:
        return []
    items = value if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    return [os.fspath(item) if isinstance(item, os.PathLike) else item for item in items]


def _require_choice(values: tuple[str, ...], noun: str, allowed: tuple[str, ...]) -> None:
    for value in values:
        if value not in allowed:
            raise CommentreeError(f"unknown {noun} {value!r}", f"Choose from {', '.join(allowed)}.")


class Options(Struct, frozen=True, kw_only=True):
    rule: str | None = None
    rev: str | None = None
    since: str | None = None
    languages: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    placements: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    all_files: bool = False
    tests: str = "include"
    documented: bool = False
    cross_check: bool = False
    symbols: bool = True
    jobs: Annotated[int, Meta(ge=1, le=MOST_JOBS)] | None = None
    scheduler: str | None = None
    cache: bool = True
    limits: Limits = field(default_factory=Limits)
    folder: str = "."
    """Where the user stands, which `exclude` patterns may count from."""

    @classmethod
    def require_known(cls, keywords: Iterable[str]) -> None:
        known = [name for name in (*cls.__struct_fields__, *DEFAULTS) if name not in _INTERNAL]
        _require_choice(tuple(keywords), "option", tuple(known))

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Checked options from the API's keywords, which are also the flags of the commands."""
        cls.require_known(given)
        given |= {name: _listed(given.get(name)) for name in _LISTS}
        try:
            options = msgspec.convert(given | {"limits": Limits.of(given)}, cls)
        except msgspec.ValidationError as error:
            raise CommentreeError(f"bad option: {error}", "Correct it, or leave it out.") from error
        _require_choice((options.tests,), "choice of tests", supporting.CHOICES)
        _require_choice(options.kinds, "kind", get_args(Kind))
        _require_choice(options.placements, "placement", get_args(Placement))
        languages = tuple(map(catalog.require, options.languages))
        return msgspec.structs.replace(options, languages=languages)

    @property
    def filters_units(self) -> bool:
        return bool(self.languages or self.kinds or self.placements)

    def wants(self, language: str, kind: str, placement: str) -> bool:
        return (
            (not self.languages or language in self.languages)
            and (not self.kinds or kind in self.kinds)
            and (not self.placements or placement in self.placements)
        )
