"""What a gate finds, and what that adds up to."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any, Literal, ParamSpec, Self

from msgspec import Struct
from msgspec.structs import replace

Level = Literal["ok", "fail", "advisory", "note"]
P = ParamSpec("P")


class GateFinding(Struct, frozen=True):
    level: Level
    message: str
    remedy: str = ""
    path: str | None = None
    line: int | None = None
    """The line at the baseline, unless the finding is about something added."""
    missing_control: bool = False
    """An advisory that only names a control which this checkout or this pass lacks."""
    gate: str = "gate"

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line) if part)

    @property
    def placed_message(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    @property
    def sentence(self) -> str:
        return f"{self.gate}: {self.placed_message}" + (f". {self.remedy}" if self.remedy else "")


class Usage(Struct, frozen=True):
    """How much of a cap is used."""

    key: str
    used: int
    cap: int
    configured: bool


def fails(findings: Iterable[GateFinding]) -> bool:
    return any(finding.level == "fail" for finding in findings)


class GateResult(Struct, kw_only=True):
    verdict: Level
    commit: str | None
    """The commit that the verdict describes. Any later one makes it stale."""
    baseline: str | None
    findings: list[GateFinding]
    warnings: list[str]

    @classmethod
    def of(
        cls,
        findings: list[GateFinding],
        commit: str | None = None,
        baseline: str | None = None,
        warnings: Iterable[str] = (),
        **more: Any,
    ) -> Self:
        """The result whose verdict is the worst finding. `more` has a subclass's fields."""
        is_advised = any(finding.level == "advisory" for finding in findings)
        return cls(
            verdict="fail" if fails(findings) else "advisory" if is_advised else "ok",
            commit=commit,
            baseline=baseline,
            findings=findings,
            warnings=list(dict.fromkeys(warnings)),
            **more,
        )


def ok(message: str) -> GateFinding:
    return GateFinding("ok", message)


def note(message: str, path: str | None = None, line: int | None = None) -> GateFinding:
    return GateFinding("note", message, "", path, line)


fail, advise = partial(GateFinding, "fail"), partial(GateFinding, "advisory")
"""Each takes a message and a remedy, and then perhaps a path and a line."""
missing = partial(advise, missing_control=True)
OWN_CHOICE = missing(
    "the author chose the files of this pass, so a gate cannot tell whether any was left out",
    "Check that when you review, or start a pass with --since REV to have git choose them.",
)
"""Two gates find this, and it is shown once."""


def gate(
    name: str,
) -> Callable[[Callable[P, Iterable[GateFinding]]], Callable[P, list[GateFinding]]]:
    """Name a check's findings. Its `ok` stands only if it has no failure and no advisory."""

    def decorate(check: Callable[P, Iterable[GateFinding]]) -> Callable[P, list[GateFinding]]:
        @wraps(check)
        def run(*arguments: P.args, **keywords: P.kwargs) -> list[GateFinding]:
            found = [replace(f, gate=name) for f in dict.fromkeys(check(*arguments, **keywords))]
            clean = all(finding.level in ("ok", "note") for finding in found)
            return [finding for finding in found if clean or finding.level != "ok"]

        return run

    return decorate


def strictly(findings: Iterable[GateFinding]) -> list[GateFinding]:
    return [
        replace(f, level="fail") if f.level == "advisory" and not f.missing_control else f
        for f in findings
    ]
