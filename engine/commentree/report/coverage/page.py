"""Gathers what the coverage page shows, and draws it."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence

from commentree.report import counts
from commentree.report.coverage import places
from commentree.report.coverage.chart import Chart, chart
from commentree.report.page import render
from commentree.service.choices import language_title
from commentree.service.comments import UNOWNED, By, Count, FileCount, Tally
from commentree.service.scanning import ScanRequest

_MOST_ROWS = 50


def _filters(request: ScanRequest) -> str:
    """The flags that left files or units out of the count."""
    options = request.options
    given: Mapping[str, Sequence[str]] = {
        "--since": [options.since] if options.since else [],
        "--tests": [options.tests] if options.tests != "include" else [],
        "--language": options.languages,
        "--kind": options.kinds,
        "--placement": options.placements,
        "--exclude": options.exclude,
    }
    return shlex.join(word for flag, each in given.items() for one in each for word in (flag, one))


def _short_names(folders: Sequence[str]) -> list[str]:
    """Each folder's own name, or its whole path if another has that name too."""
    names = [os.path.basename(folder) or folder for folder in folders]
    return names if len(set(names)) == len(names) else list(folders)


def html(counted: Count, files: Sequence[FileCount], request: ScanRequest, by: Sequence[By]) -> str:
    """The page of a count, which has definitions. `files` are its files, and `by` its rows."""
    trees, points = request.trees(), counted.history or []
    names = _short_names([tree.folder for tree in trees])
    has_definitions = bool(counted.total.definitions)
    by_key = [{None: point.total} | {row.key: row for row in point.rows} for point in points]

    def trend(measure: Callable[[Tally], int | None], key: str | None, step: int = 1) -> Chart:
        return chart([measure(rows[key]) if key in rows else None for rows in by_key], step)

    def label(row: Tally) -> str:
        keys = zip(by, row.keys.values() if row.keys else [row.key or ""], strict=True)
        return " / ".join(language_title(key) if of == "language" else key for of, key in keys)

    data = {
        "name": names[0] if len(trees) == 1 else f"{len(trees):,} repositories",
        "trees": [{"name": n, "paths": tree.paths} for n, tree in zip(names, trees, strict=True)],
        "unowned": UNOWNED,
        "ownersFirst": "owner" in by,
        "hasDefinitions": has_definitions,
        "isCompared": counted.total.change is not None,
        **places.packed(files, [tree.root for tree in trees]),
    }
    limits = [
        path if len(trees) == 1 else f"{name}/{path}".rstrip("/")
        for name, tree in zip(names, trees, strict=True)
        for path in tree.paths or [""]
    ]
    return render(
        "coverage",
        kit="map",
        data=data,
        count=counted,
        rows=counted.rows[:_MOST_ROWS],
        by=by,
        limits=limits if any(tree.paths for tree in trees) else [],
        filters=_filters(request),
        left_out=request.log().left_out,
        not_compared=list(map(language_title, counted.not_compared or ())),
        say=counts,
        label=label,
        trend=trend,
        undocumented=lambda tally: tally.undocumented,
        units=lambda tally: tally.units,
    )
