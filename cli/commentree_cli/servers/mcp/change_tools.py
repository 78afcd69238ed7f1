"""The tools for everyday work: check a change, edit comments and count them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from commentree.errors import CommentreeError
from commentree.report import agents
from commentree.report import check as wording
from commentree.report.text import plain, plural
from commentree.service import check as checking
from commentree.service import comments
from commentree.service.editing import fixing, named
from commentree.service.editing.results import EditResult
from commentree.service.integrations.confinement import Confinement
from commentree.service.integrations.turns import check_for_agent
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
Text = Annotated[str, Field(description="The new words, without comment markers.")]


class Rewording(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Target
    text: Text


def _report(report: checking.CheckReport, offset: int) -> Iterator[str]:
    to_read = [finding for finding in report.findings if finding.rank is not None]
    report.findings = [finding for finding in report.findings if finding.rank is None]
    reading = f", and {plural(len(to_read), 'comment')} to read again" if to_read else ""
    yield plain(
        f"{wording.scope(report)}: {wording.conclusion(report)}{reading}.{wording.unread(report)}"
    )
    ranked = sorted(report.findings, key=lambda finding: finding.level != "error")
    items = list(map(agents.in_its_code, ranked))
    if to_read:
        items += [agents.reading_request(len(to_read)), *map(agents.in_its_code, to_read)]
    items += [plain(f"{p.status}: {p.path}: {p.reason}") for p in report.problems]
    yield from page([*items, *(plain(f"warning: {text}") for text in report.warnings)], offset)


class ChangeTools:
    def __init__(self, inside: Confinement, session: named.Session) -> None:
        self._inside, self._folder, self._session = inside, inside.folder, session

    def _which_tree(self) -> list[str]:
        """An agent that has entered a worktree may think that the server went with it."""
        if not self._inside.other_roots():
            return []
        return [plain(f"This is about {self._inside.root}. For another worktree, give `folder`.")]

    def _outcome(self, result: EditResult) -> list[str]:
        done = f"Wrote {plural(len(result.files), 'file')}; the code is proven the same."
        heading = done if result.written and result.files else "Nothing was written."
        items = [plain(f"spared {c.path}:{c.line}: {c.reason}") for c in result.spared]
        items += [plain(f"warning: {text}") for text in result.warnings]
        if result.written:
            items += [plain(f"removed {c.path}:{c.start_line} {c.text}") for c in result.removed]
            items += [plain(f"reworded {c.path}:{c.start_line}") for c in result.reworded]
        shown = abridged([*items, *(result.diff or "").splitlines()])
        if result.written and shown != items:
            # What was removed may never have been committed, so it must be somewhere to read.
            file = Path(self._inside.private, "last-edit.txt")
            file.parent.mkdir(exist_ok=True)
            file.write_text("".join(f"{item}\n" for item in items), "utf-8")
            shown.append(plain(f"The whole list is in {file}."))
        return [heading, *shown, *self._which_tree()]

    def check(
        self, paths: Paths = (), since: Since = "", staged: bool = False, offset: Offset = 0
    ) -> list[str]:
        """Report the comments that your change added badly, made false or dropped, each in its
        code, and list up to five more that it may have made false, for you to read. With no
        argument, the change is all that the working tree has beyond the default branch. Call it
        before you finish a task.
        """
        inside = list(map(self._inside.path, paths))
        report = check_for_agent(inside, self._folder, staged, since=since or None)
        self._session.forget(inside or [self._inside.root])
        return [*_report(report, offset), *self._which_tree()]

    def fix(self, paths: Paths = (), since: Since = "", dry_run: DryRun = False) -> list[str]:
        """Remove every comment that `check` marks [fixable]."""
        inside = list(map(self._inside.path, paths))
        fixed = fixing.fix_check(
            inside, self._folder, dry_run=dry_run, since=since or None, session=self._session
        )
        return [*self._outcome(fixed.fix), f"`check` now has {wording.conclusion(fixed)}."]

    def remove(
        self,
        targets: Annotated[list[Target], Field(min_length=1)],
        unguard: Unguard = "",
        dry_run: DryRun = False,
    ) -> list[str]:
        """Delete these comments, all or none, with proof that the code stays the same."""
        inside = list(map(self._inside.target, targets))
        done = named.remove(
            inside, unguard or None, dry_run, folder=self._folder, session=self._session
        )
        return self._outcome(done)

    def reword(
        self,
        target: Target = "",
        text: Text = "",
        edits: Annotated[
            tuple[Rewording, ...],
            Field(description="Several at once, all or none, with targets as they stand now."),
        ] = (),
        width: Annotated[int | None, Field(ge=1, description="Wrap at this column.")] = None,
        unguard: Unguard = "",
        dry_run: DryRun = False,
    ) -> list[str]:
        """Replace a comment's words, keeping its style, indentation and width. Give `target` and
        `text`, or `edits`.
        """
        if bool(edits) == bool(target or text):
            raise CommentreeError(
                "the comments are not clear", "Give `target` and `text`, or `edits`."
            )
        given = edits or [Rewording(id=target, text=text)]
        inside = [named.Rewording(self._inside.target(each.id), each.text) for each in given]
        done = named.reword(
            inside,
            unguard or None,
            dry_run,
            folder=self._folder,
            session=self._session,
            width=width,
        )
        return self._outcome(done)

    def count(
        self,
        paths: Paths = (),
        by: Literal["language", "directory", "file", "kind", "owner"] = "language",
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
