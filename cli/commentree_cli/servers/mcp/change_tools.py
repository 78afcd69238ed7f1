"""The tools for everyday work: check a change, edit comments and count them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from commentree.report import check as wording
from commentree.report import excerpt
from commentree.report.text import plain, plural, preview
from commentree.service import check as checking
from commentree.service import comments
from commentree.service.editing import fixing, named
from commentree.service.editing.results import EditResult
from commentree.service.integrations.confinement import Confinement
from commentree.service.scanning import ScanRequest
from commentree_cli.servers.mcp.paging import Offset, abridged, page

Paths = Annotated[tuple[str, ...], Field(description="Files or folders, from the root.")]
Since = Annotated[
    str, Field(description="A revision. The change starts at the merge base with it.")
]
Target = Annotated[str, Field(description="PATH:LINE, or the id of a comment or of a finding.")]
Unguard = Annotated[
    str, Field(description="Only for a guarded comment: how you checked that no program reads it.")
]
DryRun = Annotated[bool, Field(description="Write nothing, and give the patch.")]


def _report(report: checking.CheckReport, offset: int) -> Iterator[str]:
    yield plain(f"{wording.scope(report)}: {wording.conclusion(report)}.")
    ranked = sorted(report.findings, key=lambda finding: finding.level != "error")
    items = ["\n".join(excerpt.text(f, lambda p, _: p, lambda text, _: text)) for f in ranked]
    items += [plain(f"{p.status}: {p.path}: {p.reason}") for p in report.problems]
    yield from page([*items, *(plain(f"warning: {text}") for text in report.warnings)], offset)


def _edits(result: EditResult) -> list[str]:
    done = f"Wrote {plural(len(result.files), 'file')}; the code is proven the same."
    heading = done if result.written and result.files else "Nothing was written."
    items = [plain(f"spared {c.path}:{c.line}: {c.reason}") for c in result.spared]
    items += [plain(f"warning: {text}") for text in result.warnings]
    if result.written:
        items += [
            f"removed {plain(c.path)}:{c.start_line} {preview(c.text)}" for c in result.removed
        ]
        items += [f"reworded {plain(c.path)}:{c.start_line}" for c in result.reworded]
    return [heading, *abridged([*items, *(result.diff or "").splitlines()])]


class ChangeTools:
    def __init__(self, inside: Confinement) -> None:
        self._inside, self._folder = inside, inside.folder

    def check(
        self, paths: Paths = (), since: Since = "", staged: bool = False, offset: Offset = 0
    ) -> list[str]:
        """Report the comments that your change added badly, made false or dropped, each in its
        code. With no argument, the change is all that the working tree has beyond the default
        branch. Call it before you finish a task.
        """
        inside = list(map(self._inside.path, paths))
        report = checking.check(inside, self._folder, staged, since=since or None)
        return list(_report(report, offset))

    def fix(self, paths: Paths = (), since: Since = "", dry_run: DryRun = False) -> list[str]:
        """Remove every comment that `check` marks [fixable]."""
        inside = list(map(self._inside.path, paths))
        fixed = fixing.fix_check(inside, self._folder, dry_run=dry_run, since=since or None)
        return [*_edits(fixed.fix), f"`check` now has {wording.conclusion(fixed)}."]

    def remove(
        self,
        targets: Annotated[list[Target], Field(min_length=1)],
        unguard: Unguard = "",
        dry_run: DryRun = False,
    ) -> list[str]:
        """Delete these comments, all or none, with proof that the code stays the same."""
        inside = list(map(self._inside.target, targets))
        return _edits(named.remove(inside, unguard or None, dry_run, folder=self._folder))

    def reword(
        self,
        target: Target,
        text: Annotated[str, Field(description="The new words, without comment markers.")],
        unguard: Unguard = "",
        dry_run: DryRun = False,
    ) -> list[str]:
        """Replace a comment's words, keeping its style, indentation and width."""
        inside = [named.Rewording(self._inside.target(target), text)]
        return _edits(named.reword(inside, unguard or None, dry_run, folder=self._folder))

    def count(
        self,
        paths: Paths = (),
        by: Literal["language", "directory", "file", "kind"] = "language",
        offset: Offset = 0,
    ) -> list[str]:
        """Count comments and lines. Rows with the most comments come first."""
        request = ScanRequest(list(map(self._inside.path, paths or ["."])), self._folder)
        counted = comments.ranked(comments.count(request, by), "units")
        rows = [
            plain(f"{t.key or 'total'}, {t.files}, {t.units}, {t.comment_lines}, {t.code_lines}")
            for t in (counted.total, *counted.rows)
        ]
        rows += [plain(f"{p.status}: {p.path}: {p.reason}") for p in counted.problems]
        heading = f"{by}, files, comments, comment lines, code lines"
        return [heading, rows[0], *page(rows[1:], offset)]
