"""The tools of a pass. Ruling, rejecting and directing are for people, and are not here."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from commentree.errors import CommentreeError
from commentree.report import brief, review_html, review_wording
from commentree.report.text import plain, plural
from commentree.service.integrations.confinement import Confinement
from commentree.service.passes import apply, gate, intake, judging, review, show
from commentree.service.passes.judging import dispositions
from commentree_cli.servers.mcp.change_tools import DryRun, Paths, Since, Unguard
from commentree_cli.servers.mcp.paging import PAGE, Offset, abridged, continued, page

_MOST_UNITS = 60
_MEANINGS = " ".join(f"{each.short}: {each.meaning}." for each in dispositions.ALL)
_UNSHARED = "The team cannot see that file until the user runs `commentree init`."
_STEPS = {
    "judge": "`show`, then `judge`",
    "resume": "`start` with resume",
    "split": "`split`, since the removals exceed a cap",
    "mend": "mend what `gate` reports, then `review`",
    "approve": "give the page to a person",
}


class UnitJudgement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(description="The unit's id in the margin of `show`, or else PATH:LINE.")
    disposition: Literal[
        "ruled", "defect", "unverifiable", "adr", "obsolete", "regenerable", "keep"
    ] = Field(description=f"The first that fits. {_MEANINGS}")
    basis: str = Field(
        "",
        description="Your reason, for this unit alone. For keep, defect and obsolete, cite "
        "`line N` or `path:N` of the code; obsolete may cite `absent: NAME`.",
    )
    title: str = Field("", description="For adr: the title of the decision.")
    unguard: Unguard = ""


def _next(step: str) -> str:
    return f"next: {_STEPS.get(step, f'`{step}`')}"


def _status(progress: judging.Progress, notes: list[str]) -> list[str]:
    said = abridged([*map(plain, notes), *(plain(f"warning: {w}") for w in progress.warnings)])
    return [*said, progress.tally, _next(progress.next)]


def _findings(result: gate.GateResult) -> list[str]:
    ranked = sorted(result.findings, key=lambda finding: finding.level != "fail")
    said = [f"{f.level} {f.sentence}" for f in ranked if f.level != "ok"]
    return [*map(plain, said), *(plain(f"warning: {text}") for text in result.warnings)]


class PassTools:
    def __init__(self, inside: Confinement) -> None:
        self._inside, self._folder = inside, inside.folder

    def start(
        self,
        scope: Paths = (),
        since: Since = "",
        only: Annotated[
            Literal["all", "changed", "audit"],
            Field(description="All comments, those the change touched, or the doubtful ones."),
        ] = "all",
        resume: Annotated[
            bool, Field(description="Take a pass up again after `split` or a rebase.")
        ] = False,
    ) -> list[str]:
        """Begin a pass: a recorded clean-up in which you judge each comment (unit) of `scope`, or
        of the files changed `since`. Commit other work first. The steps are start, show, judge,
        apply, gate and review.
        """
        paths = list(map(self._inside.path, scope))
        # With none of these, the service would run a command that the config names.
        if resume == bool(paths or since or only == "audit"):
            raise CommentreeError(
                "the files are not clear", "Give `scope` or `since`, or else `resume` alone."
            )
        if resume:
            started = judging.resume(folder=self._folder)
        else:
            started = judging.start(
                paths,
                since or None,
                folder=self._folder,
                changed=only == "changed",
                from_audit=only == "audit",
            )
        left_out = [f"left out {path}: {why}" for path, why in started.left_out.items()]
        return _status(started, [*started.notes, *left_out])

    def show(
        self,
        units: Annotated[tuple[str, ...], Field(description="Ids, files or folders.")] = (),
        pending: Annotated[bool, Field(description="Leave out the judged units.")] = True,
        offset: Offset = 0,
    ) -> list[str]:
        """A page of the pass's units in their code, with ids and evidence in the margin. Judge
        them and call it again, with no offset, for the next pending ones.
        """
        shown = show.show(
            list(map(self._inside.target, units)),
            pending,
            with_sources=True,
            folder=self._folder,
            limit=offset + _MOST_UNITS,
        )
        taken = shown.units[offset:]
        while len(text := brief.render(taken, shown.sources or {})) > PAGE and taken[1:]:
            taken = taken[: len(taken) * 3 // 4]
        more = continued(offset, len(taken), len(shown.units) + shown.more)
        return [*([brief.LEGEND, text] if taken else []), *more, *_status(shown, [])]

    def judge(self, judgements: Annotated[list[UnitJudgement], Field(min_length=1)]) -> list[str]:
        """Record judgements, all or none. Remove only what a newcomer with this one file could
        write again. When in doubt choose unverifiable; if comment and code disagree, defect.
        """
        given = [judging.Judgement(**each.model_dump()) for each in judgements]
        judged = judging.judge(given, folder=self._folder)
        return _status(judged, [f"{place}: {why}" for place, why in judged.cautions])

    def split(self) -> list[str]:
        """Narrow the pass to what one person can review. The rest waits for `start` with resume."""
        narrowed = judging.split(folder=self._folder)
        return _status(narrowed, [f"{narrowed.waiting:,} waiting"])

    def apply(
        self,
        commit: Annotated[bool, Field(description="False lets you run a formatter first.")] = True,
        skip_unsafe: Annotated[bool, Field(description="Keep what cannot go safely.")] = False,
        dry_run: DryRun = False,
    ) -> list[str]:
        """Remove the comments that were judged removable, with proof, and commit the pass."""
        options = apply.ApplyOptions(
            dry_run=dry_run,
            commit=commit and not dry_run,
            skip_unsafe=skip_unsafe,
        )
        result = apply.apply(options, folder=self._folder)
        said = abridged([*_findings(result), *(result.diff or "").splitlines()])
        done = f" Committed {result.committed[:12]}." if result.committed else ""
        if result.next is None:
            raise CommentreeError(f"the pass fails.{done}".rstrip("."), "\n".join(said))
        extent = f"{plural(result.removed, 'unit')} from {plural(len(result.files), 'file')}"
        verb = "Would remove" if dry_run else "Removed"
        if result.intake and result.intake.added:
            count = plural(len(result.intake.added), "escalation")
            unseen = "" if result.intake_is_shared else f" {_UNSHARED}"
            said.append(plain(f"{count} for a person, in {result.intake_path}.{unseen}"))
        return [f"{verb} {extent}.{done}", *said, _next(result.next)]

    def gate(self, strict: bool = False, offset: Offset = 0) -> list[str]:
        """The verdict on the committed pass. With `strict`, an advisory fails too."""
        result = gate.gate(strict=strict, folder=self._folder)
        step = "mend" if result.verdict == "fail" else "review"
        return [f"verdict: {result.verdict}", *page(_findings(result), offset), _next(step)]

    def review(self) -> list[str]:
        """Write the page on which a person reads the pass, and give its path."""
        found = review.review(folder=self._folder)
        file = Path(self._inside.private, review.page_name(folder=self._folder))
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(review_html.render(found).encode())
        return [review_wording.headline(found), f"Wrote {file}", _next(found.next_step)]

    def escalate(
        self,
        path: str,
        line: Annotated[int, Field(ge=1)],
        kind: Literal["suspected-defect", "unverifiable-statement", "obsolete-citation"],
        divergence: Annotated[str, Field(min_length=1, description="What seems wrong.")],
    ) -> list[str]:
        """Report a stale or wrong comment that is not your change's doing, for a person to rule on.
        Leave the comment as it is. It needs no pass.
        """
        inside = self._inside.path(path)
        done = intake.escalate(inside, kind, divergence, line, folder=self._folder)
        return [plain(f"{done.result}: {done.line}"), *map(plain, done.warnings)]
