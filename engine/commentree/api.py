"""The public functions: they check what a program passes, call the service, and warn."""

import os
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, Unpack

from commentree.corpus.options import Options
from commentree.corpus.single_text import units_of
from commentree.errors import CommentreeError, DegradedWarning
from commentree.report.audit import save
from commentree.report.counts import shortfall
from commentree.report.rows import Row, flat, table
from commentree.schema import SCHEMA
from commentree.service import audit as auditing
from commentree.service import check as checking
from commentree.service import comments, diffing
from commentree.service.check import CheckReport, Finding, Report
from commentree.service.comments import By, Count, Every, Sort, Tally, Unit
from commentree.service.diffing import Diff
from commentree.service.scanning import Problem, ScanOptions, ScanRequest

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

Path = str | os.PathLike[str]


def _path(path: Path) -> str:
    try:
        return os.fsdecode(path)
    except TypeError as error:
        raise CommentreeError(f"{path!r} is no path", "Pass a str or a pathlib.Path.") from error


def _listed(paths: Path | Iterable[Path]) -> list[str]:
    is_several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    listed: Any = paths if is_several else [paths]
    return [_path(path) for path in listed]


def _request(paths: Path | Iterable[Path], options: ScanOptions) -> ScanRequest:
    Options.require_known(options)  # A keyword such as `folder` must not reach the request.
    return ScanRequest(_listed(paths), **options)


class Scan(Iterator[Unit]):
    """An iterator over a tree's units. `problems` is whole once it is exhausted."""

    schema = SCHEMA

    def __init__(self, request: ScanRequest, changed: bool = False, strict: bool = False) -> None:
        found = comments.scan(request, changed)
        origin = found.origin
        self.rule: str = found.rule
        self.commit, self.commits, self.date = origin["commit"], origin["commits"], origin["date"]
        self.problems: list[Problem] = found.problems
        self._units = _stream(request, found, strict)

    def __next__(self) -> Unit:
        return next(self._units)

    def close(self) -> None:
        """Stop the workers of a scan that will not be read to its end."""
        self._units.close()


def _stream(
    request: ScanRequest, found: comments.UnitStream, strict: bool
) -> Generator[Unit, None, None]:
    with closing(found.units):
        for of_file in found.units:
            yield from of_file
    _warn(request.log().warnings, found.problems, strict)


def _warn(messages: Iterable[str], problems: list[Problem], strict: bool = False) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=4)
    if problems:
        message = f"{len(problems)} in `problems`, first {problems[0].path}: {problems[0].reason}"
        if strict:
            raise CommentreeError(message, "Exclude such files, or leave out `strict`.")
        warnings.warn(message, DegradedWarning, stacklevel=4)


def scan(
    paths: Path | Iterable[Path] = ".",
    *,
    changed: bool = False,
    strict: bool = False,
    **options: Unpack[ScanOptions],
) -> Scan:
    """Yield the units of files and folders, in order of path and position."""
    return Scan(_request(paths, options), changed, strict)


def count(
    paths: Path | Iterable[Path] = ".",
    *,
    by: By | Sequence[By] = "language",
    depth: int | None = None,
    sort: Sort | None = None,
    top: int | None = None,
    documented: bool = False,
    fail_under: float | None = None,
    against: str | None = None,
    history: int | None = None,
    every: Every | None = None,
    strict: bool = False,
    **options: Unpack[ScanOptions],
) -> Count:
    """Count the units and lines of files and folders. Where the command fails, this raises."""
    request = _request(paths, options)
    documented = documented or fail_under is not None or sort == "undocumented"
    counted = comments.count(
        request, by, depth, documented, against=against, history=history, every=every
    )
    _warn(request.log().warnings, counted.problems, strict)
    if fail_under is not None and comments.falls_under(counted, fail_under):
        raise CommentreeError(
            shortfall(counted.total, fail_under), "The lane `undocumented` lists the others."
        )
    return comments.ranked(counted, sort, top) if sort or top else counted


def _folder_and_paths(paths: Path | Iterable[Path]) -> tuple[str, list[str]]:
    """A folder of the repository that the paths lie in, and the paths in full."""
    full = [os.path.abspath(path) for path in _listed(paths)]
    folder = full[0] if full else os.curdir
    while not os.path.isdir(folder):
        folder = os.path.dirname(folder)
    return folder, full


def _names(lanes: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in (lanes.split(",") if isinstance(lanes, str) else lanes)]


def check(
    paths: Path | Iterable[Path] = ".",
    *,
    staged: bool = False,
    lanes: str | Iterable[str] = (),
    fix: bool = False,
    dry_run: bool = False,
    ask: str | None = None,
    ask_timeout: float | None = None,
    strict: bool = False,
    **options: Unpack[ScanOptions],
) -> CheckReport:
    """What a change did to comments, in or because of the paths, in the repository around them.

    `ask` is a shell command, such as a model's, that judges the comments which may now be false.
    """
    Options.require_known(options)
    folder, named = _folder_and_paths(paths)
    asked: dict[str, Any] = {"lanes": _names(lanes), **options}
    if ask:
        from commentree.report.prompt import prompt
        from commentree.service import asking

        asked |= asking.keywords(asked["lanes"])
    if fix or dry_run:
        from commentree.service.editing.fixing import fix_check

        report: CheckReport = fix_check(named, folder, staged, dry_run=dry_run, **asked)
    else:
        report = checking.check(named, folder, staged, **asked)
    if ask:
        asking.ask(report, ask, prompt, ask_timeout, options.get("cache", True))
    _warn(report.warnings, report.problems, strict)
    return report


def audit(
    paths: Path | Iterable[Path] = ".",
    *,
    lanes: str | Iterable[str] = (),
    full_history: bool = False,
    fix: bool = False,
    dry_run: bool = False,
    report_to: Path | None = None,
    strict: bool = False,
    **options: Unpack[ScanOptions],
) -> Report:
    """The findings on all the comments of files and folders."""
    request = _request(paths, options)
    if fix or dry_run:
        from commentree.service.editing.fixing import fix_audit

        report: Report = fix_audit(request, _names(lanes), full_history, dry_run)
    else:
        report = auditing.audit(request, _names(lanes), full_history)
    if report_to is not None:
        save(report, _path(report_to))
    _warn(request.log().warnings, report.problems, strict)
    return report


def diff(
    paths: Path | Iterable[Path] = ".",
    old: str | None = None,
    new: str | None = None,
    *,
    strict: bool = False,
    **options: Unpack[ScanOptions],
) -> Diff:
    """The units under the paths that were added, removed, reworded or moved.

    `old` is HEAD unless it or `since` is given, and `new` is the working tree.
    """
    Options.require_known(options)
    folder, named = _folder_and_paths(paths)
    if old is None and options.get("since") is None:
        old = "HEAD"
    found = diffing.diff(old, new, folder, named, **options)
    _warn(found.warnings, found.problems, strict)
    return found


def rows(result: Count | Report | Diff | Iterable[Unit]) -> list[Row]:
    """A result as a list of flat dicts, all with the same keys, for pandas or DuckDB.

    There is one for each unit, row of a count or of its points, change, or site of a finding.
    """
    if isinstance(result, Report):
        return table([*flat(f), *flat(site)] for f in result.findings for site in f.sites)
    if isinstance(result, Diff):
        return table(map(flat, result.changes))
    if isinstance(result, Count) and result.history is not None:
        return table(
            [("commit", at.commit_of(row)), ("date", at.date), ("tag", at.tag), *flat(row)]
            for at in result.history
            for row in at.rows
        )
    if isinstance(result, Count):
        return table(map(flat, result.rows))
    if not isinstance(result, Iterable) or isinstance(result, str | bytes | Mapping):
        raise CommentreeError(f"{result!r} is no result", "Pass what a function here returned.")
    return table(map(flat, result))


def _encoded(source: str | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str):
        remedy = "Pass the text itself, as str or bytes. `scan` takes paths."
        raise CommentreeError(f"the source is of type {type(source).__name__}", remedy)
    try:
        return source.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise CommentreeError(f"the text is no Unicode: {error}", "Pass its bytes.") from error


def units(
    source: str | bytes, language: str, rule: str = "exact", *, path: Path = ""
) -> list[Unit]:
    """The units of one text. Give its `path` to get the ids that a scan gives.

    Offsets into a `str` count its bytes as UTF-8. It is parsed in a child process, so a parser's
    crash is a `CommentreeError`. A doubtful result comes with a `DegradedWarning`.
    """
    data, name = _encoded(source), _path(path).replace(os.sep, "/")
    found, doubt = units_of(data, str(language), str(rule or ""), name, isinstance(source, str))
    if doubt:
        warnings.warn(doubt, DegradedWarning, stacklevel=2)
    return found
