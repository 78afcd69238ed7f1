"""What a review consists of."""

from msgspec import Struct

from commentree.checking.findings import Finding
from commentree.git.history import Commit
from commentree.passes.challenge import Opinion
from commentree.passes.gates.verdict import GateFinding, GateResult, Usage, fails
from commentree.passes.intake.escalation import Escalation
from commentree.passes.judge.next_step import NextStep
from commentree.passes.record import REJECTED, Entry, Record
from commentree.passes.review.listing import Line, Listing
from commentree.unit.model import Unit


class Addition(Struct, frozen=True):
    path: str
    text: str
    """The lines that this prose file gained."""


class CitedLines(Struct, frozen=True):
    """What a basis cites in another file, at the baseline."""

    path: str
    first: int
    lines: list[str]


class Item(Struct, frozen=True, kw_only=True):
    unit: Unit
    entry: Entry | None
    """None for a unit that went without one, which fails the gate."""
    gone: bool
    sampled: bool
    guarded: str | None
    """Why a program may read it."""
    shown: list[int]
    """The lines to read: its own, its code's, and those that its basis cites."""
    cited: set[int]
    cited_elsewhere: list[CitedLines]
    relocations: list[Addition]
    findings: list[GateFinding]
    """What the gate holds against it."""
    escalations: list[Escalation]
    ruling: Escalation | None
    opinion: Opinion | None
    evidence: list[Finding]

    @property
    def disposition(self) -> str | None:
        return self.entry.disposition.name if self.entry and self.entry.disposition else None

    @property
    def rejection(self) -> str | None:
        """A reviewer's reason why it must stay."""
        return self.entry.extra.get(REJECTED) if self.entry else None

    @property
    def unguard(self) -> str | None:
        """Why its author holds the removal of a guarded unit to be safe."""
        return (self.entry.unguard or None) if self.entry and self.guarded else None

    @property
    def retained(self) -> str | None:
        """Why it stands, although its disposition removes it."""
        if self.gone or not (self.entry and self.entry.removes):
            return None
        return self.entry.retained or "the record removes it, but no commit has"


class Review(Struct, frozen=True, kw_only=True):
    """Only `verdict` and `commit` are filled in if the record could not be matched to history."""

    verdict: GateResult
    commit: Commit
    record: Record | None = None
    record_name: str = ""
    """What `--record` takes for this pass."""
    commits: list[Commit] = []
    dirty: bool = False
    items: list[Item] = []
    listings: dict[str, Listing] = {}
    """The listing of each file with a removed, sampled or frozen unit."""
    crowded: dict[tuple[str, int, str], Line] = {}
    """See `listing.crowded_excerpts`."""
    additions: list[Addition] = []
    """The prose that no relocation accounts for, which the gate allows unread."""
    caps: list[Usage] = []
    warnings: tuple[str, ...] = ()

    def line(self, unit: Unit, number: int) -> Line:
        """A line of the unit's file, as far as it is shown beside that unit."""
        parts = (self.crowded.get((unit.path, number, key)) for key in (unit.id, ""))
        return next(filter(None, parts), self.listings[unit.path][number - 1])

    @property
    def first_baseline(self) -> str:
        """The commit at which the pass began, which names it also after a rebase."""
        return [*self.record.former_baselines, self.record.baseline_sha][0] if self.record else ""

    @property
    def blocked(self) -> bool:
        return fails(self.verdict.findings)

    @property
    def next_step(self) -> NextStep:
        if self.record and self.record.pending:
            return "judge"
        if (self.record and not self.commits) or self.sent_back:
            return "apply"
        return "mend" if self.blocked else "approve"

    @property
    def problems(self) -> list[GateFinding]:
        """The failures, then the advisories that say more than that a control is missing."""
        found = [f for f in self.verdict.findings if not f.missing_control]
        return [f for level in ("fail", "advisory") for f in found if f.level == level]

    @property
    def removed(self) -> list[Item]:
        """The guarded units come first, and of them those that went with no reason."""
        gone = [item for item in self.items if item.gone]
        return sorted(gone, key=lambda item: (not item.guarded, bool(item.unguard)))

    @property
    def rejected(self) -> list[Item]:
        return [item for item in self.items if item.rejection]

    @property
    def sent_back(self) -> list[Item]:
        """The rejected units that wait to be judged again, or to be put back."""
        return [item for item in self.rejected if item.gone or not item.disposition]

    @property
    def sample(self) -> list[Item]:
        return [item for item in self.items if item.sampled]

    @property
    def frozen(self) -> list[Item]:
        return [item for item in self.items if item.entry and item.entry.freezes]

    @property
    def retained(self) -> list[Item]:
        return [item for item in self.items if item.retained]

    @property
    def escalations(self) -> list[Escalation]:
        return list({e.number: e for item in self.items for e in item.escalations}.values())

    @property
    def rulings(self) -> list[Escalation]:
        return [item.ruling for item in self.items if item.ruling]

    @property
    def missing_controls(self) -> list[str]:
        lacking = (f.placed_message for f in self.verdict.findings if f.missing_control)
        said = list(dict.fromkeys(lacking))
        said += [
            f"{cap.key} is not set, and going over its default does not fail"
            for cap in self.caps
            if not cap.configured
        ]
        unvalidated = sum(not (item.opinion and item.opinion.answers) for item in self.removed)
        if unvalidated:
            said.append(f"no second opinion on {unvalidated:,} of {len(self.removed):,} removals")
        return said
