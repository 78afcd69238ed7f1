"""The config that governs a pass: the baseline's, and any other value that is stricter."""

import os
import posixpath
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct, structs

from commentree.config import config_file as configs
from commentree.config.config_file import Values
from commentree.config.governing import Config
from commentree.corpus.files import judgeable
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.passes.pairing import pair
from commentree.passes.record import Record

DEFAULT_LINE_CAP, DEFAULT_JUDGEMENT_CAP = 200, 30
WORKING_TREE = None
"""Stands in a list of commits for the files on disk."""
_SPOT_CHECK_RATE, _STALENESS_DAYS, _ADR_DIR = 0.25, 7, "docs/adr"


class Cap(Struct, frozen=True):
    key: str
    configured: int | None
    """Going over it fails."""
    default: int | None
    """Going over it is an advisory. None where the governing config sets the cap."""

    @property
    def limit(self) -> int:
        return min(value for value in (self.configured, self.default) if value is not None)


class Settings(Struct, frozen=True):
    config: Config
    """Decides the rules, the languages and the units."""
    line_cap: Cap
    judgement_cap: Cap
    spot_check_rate: float
    staleness_days: float
    strictest: Config
    """As `config`, with every pattern that forbids a removal."""
    require_challenge: bool
    warnings: tuple[str, ...]

    @property
    def adr_dir(self) -> str:
        """The folder of decision records, from the root."""
        given = self.config.values.adr_dir or _ADR_DIR
        path = posixpath.normpath(posixpath.join(self.config.folder_of("adr_dir"), given))
        if os.path.isabs(path) or not {"..", ".git"}.isdisjoint(path.lower().split("/")):
            raise CommentreeError(
                f"adr_dir {given!r} is outside the repository",
                f"Name a folder inside it in {configs.FILENAME}.",
            )
        return path


def config_at(workspace: Workspace, commit: str | None, scope: Sequence[str] = ()) -> Config:
    """The config above the current folder, or else above the scope, at a commit or on disk."""
    return _configs_at(workspace, commit, scope)[0]


def _configs_at(workspace: Workspace, commit: str | None, scope: Sequence[str]) -> list[Config]:
    root = workspace.at(commit).config
    shared = posixpath.commonpath([posixpath.dirname(path) for path in scope] or [""])
    found = [root.at(start) for start in dict.fromkeys((workspace.folder, shared))]
    return [config for config in found if config.layers] or [root]


def effective(
    workspace: Workspace,
    baseline: str,
    scope: Sequence[str] = (),
    later: Sequence[str | None] = (WORKING_TREE,),
    governing: str | None = None,
    nearest_only: bool = False,
) -> Settings:
    """The baseline's settings, tightened by the `later` commits'. `governing` overrules it."""

    def at(commit: str | None) -> list[Config]:
        found = _configs_at(workspace, commit, scope)
        return [config.nearest_only() for config in found] if nearest_only else found

    at_baseline = at(baseline)
    found = at_baseline + [c for each in later for c in at(each)]
    if governing:
        found = at(governing) + found
    first, values = found[0].values, [config.values for config in found]
    lines, judgements = (
        _least(v.removed_line_cap for v in values),
        _least(v.removal_judgement_cap for v in values),
    )
    rate = _SPOT_CHECK_RATE if first.spot_check_rate is None else first.spot_check_rate
    days = _STALENESS_DAYS if _days(first) is None else None
    return Settings(
        found[0].with_protection_of(at_baseline[0]) if governing else found[0],
        Cap("REMOVED_LINE_CAP", lines, _unless(first.removed_line_cap, DEFAULT_LINE_CAP)),
        Cap(
            "REMOVAL_JUDGEMENT_CAP",
            judgements,
            _unless(first.removal_judgement_cap, DEFAULT_JUDGEMENT_CAP),
        ),
        max(rate, *(v.spot_check_rate or 0 for v in values)),
        min(d for d in (days, *map(_days, values)) if d is not None),
        found[0].with_protection_of(*found),
        any(v.require_challenge for v in values),
        tuple(dict.fromkeys(warning for config in found for warning in config.warnings)),
    )


def of_record(
    workspace: Workspace,
    baseline: str,
    record: Record,
    later: Sequence[str | None],
    governing: str | None,
) -> Settings:
    """As `effective`. The early releases read one config, which decides their records' units.

    Anyone can make a record look old, so in a pull request every config sets its limits.
    """
    read = partial(effective, workspace, baseline, record.paths, later, governing)
    if record.version:
        return read()
    then = read(nearest_only=True)
    if record.is_of_early_release and not governing:
        return then
    today = read()
    if record.is_of_early_release or _fits_only(workspace, baseline, record, then, today):
        return structs.replace(today, config=then.config)
    return today


def _fits_only(
    workspace: Workspace, baseline: str, record: Record, then: Settings, today: Settings
) -> bool:
    """Whether a typed record has a file or an entry that only the one config allows."""
    one, every = then.config, today.config
    paths = [path for path in record.paths if len(every.of(path).layers) > len(one.layers)]
    if any(every.of(path).excludes(path) and not one.excludes(path) for path in paths):
        return True

    def strays(config: Config) -> int:
        rule, entries = every.rule(record.unit_rule), record.by_file()
        files = workspace.reader.whole(workspace.at(baseline, config), paths, rule)
        return sum(len(pair(entries[p], judgeable(files[p], rule)).strays) for p in paths)

    return bool(paths) and strays(one) < strays(every)


def _least(values: Iterable[int | None]) -> int | None:
    return min((value for value in values if value is not None), default=None)


def _unless(configured: int | None, default: int) -> int | None:
    return default if configured is None else None


def _days(values: Values) -> float | None:
    given = (values.floor_staleness, values.floor_staleness_days)
    return min((days for days in given if days is not None), default=None)
