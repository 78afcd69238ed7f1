"""A count, and the trend of a history, as tables for a terminal or a pull request."""

import sys
from collections.abc import Sequence

from commentree.report import counts
from commentree.service import choices
from commentree.service.comments import By, Count, Point, Tally
from commentree.service.scanning import ScanRequest
from commentree_cli.tables import Row, write_markdown, write_table

_COLUMNS = {
    "Files": "files",
    "Units": "units",
    "Protected": "protected",
    "Lines": "lines",
    "Code": "code_lines",
    "Comment": "comment_lines",
    "Mixed": "mixed_lines",
    "Blank": "blank_lines",
}
_CHANGE_COLUMNS = {name: _COLUMNS[name] for name in ("Files", "Units", "Code", "Comment")}
_DOCUMENTED_COLUMNS = {
    "Files": "files",
    "Units": "units",
    "Definitions": "definitions",
    "Documented": "documented",
}
_LONGEST_TREND = 24


class Tables:
    def __init__(self, counted: Count, request: ScanRequest, by: Sequence[By], form: str) -> None:
        self._counted, self._request, self._by, self._form = counted, request, by, form
        self._documented = counted.total.definitions is not None
        is_compared = bool(counted.total.change or counted.history)
        usual = _CHANGE_COLUMNS if is_compared else _COLUMNS
        self._columns = _DOCUMENTED_COLUMNS if self._documented else usual
        self._headings = [*self._columns, *["Share"] * self._documented]

    def _write(
        self, header: Row, rows: list[Row], total: Row | None, texts: int, height: int | None = None
    ) -> int:
        if self._form == "text":
            return write_table(header, rows, total, texts, height)
        write_markdown(header, rows, total, texts)
        return len(rows)

    def _label(self, by: By, key: str) -> str:
        if by == "language":
            return choices.language_title(key)
        is_path = by in ("directory", "file") and not self._request.has_several_trees
        return self._request.openable(key) if is_path and self._form == "text" else key

    def _numbers(self, tally: Tally) -> list[str | int]:
        def number(key: str) -> str | int:
            value: int = getattr(tally, key)
            change = tally.change and getattr(tally.change, key)
            return f"({change:+,}) {value:,}" if change else value

        cells = list(map(number, self._columns.values()))
        if self._documented:
            share, change = counts.documented_share(tally), counts.share_change(tally)
            cells.append(f"({change}) {share}" if change else share)
        return cells

    def _measure(self, tally: Tally | None) -> int | None:
        """What a trend shows: the share that is documented, or else the units."""
        if tally is None:
            return None
        return counts.documented_permille(tally) if self._documented else tally.units

    def write_points(self, points: list[Point]) -> None:
        has_commits, has_tags = any(p.commit for p in points), any(p.tag for p in points)

        def names(point: Point) -> list[str]:
            commit, tag = (point.commit or "")[:7], point.tag or ""
            return [point.date[:10], *[commit] * has_commits, *[tag] * has_tags]

        header = ["Date", *["Commit"] * has_commits, *["Tag"] * has_tags]
        rows: list[Row] = [[*names(point), *self._numbers(point.total)] for point in points]
        self._write([*header, *self._headings], rows, None, len(header))
        sys.stdout.write("\n")

    def write_rows(self, height: int | None) -> int:
        """The rows and the total, each with its trend in a history. Returns how many fit."""
        counted, by = self._counted, self._by
        points = counted.history or []
        # A long history is thinned from its end, so that the newest point stays.
        points = points[:: -(1 + (len(points) - 1) // _LONGEST_TREND)][::-1] if points else []
        earlier = [{None: point.total} | {row.key: row for row in point.rows} for point in points]

        def cells(names: list[str], tally: Tally) -> Row:
            trend = counts.sparkline([self._measure(rows.get(tally.key)) for rows in earlier])
            return [*names, *self._numbers(tally), *[trend] * bool(points)]

        def labels(row: Tally) -> list[str]:
            keys = row.keys.values() if row.keys else [row.key or ""]
            return list(map(self._label, by, keys))

        trend = "Share's trend" if self._documented else "Units' trend"
        header = [*map(str.title, by), *self._headings, *[trend] * bool(points)]
        rows = [cells(labels(row), row) for row in counted.rows]
        total = cells(["Total", *[""] * len(by[1:])], counted.total)
        return self._write(header, rows, total, len(by), height)
