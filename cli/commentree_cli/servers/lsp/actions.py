"""The diagnostics of one buffer, and the code actions on them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from lsprotocol import types

from commentree.service.check import Finding
from commentree.service.editing import buffers
from commentree_cli.servers.lsp.buffer import Buffer

SUPPRESS = "commentree.suppress"
QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.commentree"

_REASONS = ("The finding is wrong", "The comment is wanted as it is")
"""The protocol cannot ask for a text, so each reason is an action."""


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(f"{kind}.".startswith(f"{each}.") for each in only)


class CheckedBuffer:
    """A buffer with its findings. `root` is the top of its working tree."""

    def __init__(self, buffer: Buffer, findings: list[Finding], root: str) -> None:
        self.buffer, self.findings, self.root = buffer, findings, root
        self.diagnostics = list(map(self._diagnostic, findings))
        self._removals: dict[str, list[types.TextEdit]] = {}

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        severity, quote = types.DiagnosticSeverity, finding.quote
        dropped = f"\n{quote.text}" if quote and quote.dropped else ""
        return types.Diagnostic(
            self.buffer.range_of(finding),
            finding.said + dropped,
            severity.Error if finding.level == "error" else severity.Warning,
            code=finding.check,
            source="commentree",
            data={"id": finding.id},
        )

    def _prepare_removals(self, findings: list[Finding]) -> None:
        """Work out and keep each finding's removal: editors ask at each move of the cursor."""
        if new := [finding for finding in findings if finding.id not in self._removals]:
            made = buffers.remove_each(self.buffer.path, self.buffer.data, new, self.root)
            self._removals |= {f.id: self.buffer.text_edits(made.get(f.id, [])) for f in new}

    @cached_property
    def _all_fixes(self) -> list[types.TextEdit]:
        if not any(finding.fixable for finding in self.findings):
            return []
        buffer = self.buffer
        return buffer.text_edits(buffers.fix(buffer.path, buffer.data, self.findings, self.root))

    def actions(
        self, asked: types.Range, only: Sequence[str] | None, is_versioned: bool
    ) -> Iterator[types.CodeAction]:
        """With `is_versioned`, the editor refuses an edit to a buffer that has changed since."""

        def change(edits: list[types.TextEdit]) -> types.WorkspaceEdit:
            uri, version = self.buffer.uri, self.buffer.version
            if not is_versioned:
                return types.WorkspaceEdit(changes={uri: edits})
            document = types.OptionalVersionedTextDocumentIdentifier(uri, version)
            return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])

        here = [
            (finding, diagnostic)
            for finding, diagnostic in zip(self.findings, self.diagnostics, strict=True)
            if diagnostic.range.start.line <= asked.end.line
            and asked.start.line <= diagnostic.range.end.line
        ]
        offered = here if _is_wanted(QUICK_FIX, only) else []
        self._prepare_removals([finding for finding, _ in offered])
        for finding, diagnostic in offered:
            if edits := self._removals[finding.id]:
                title = f"Remove this comment ({finding.check})"
                yield types.CodeAction(
                    title, QUICK_FIX, [diagnostic], bool(finding.fixable), edit=change(edits)
                )
            for reason in _REASONS:
                title = f"Suppress {finding.check}: {reason.lower()}"
                command = types.Command(
                    title, SUPPRESS, arguments=[self.buffer.uri, finding.id, reason]
                )
                yield types.CodeAction(title, QUICK_FIX, [diagnostic], command=command)
        if (here or only) and _is_wanted(FIX_ALL, only) and (edits := self._all_fixes):
            yield types.CodeAction("Fix all comments in this file", FIX_ALL, edit=change(edits))
