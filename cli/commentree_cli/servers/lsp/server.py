"""Checks the editor's buffers when typing pauses, and answers for their code actions."""

import asyncio
import functools
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path

from commentree import __version__
from commentree.errors import CommentreeError
from commentree.service.check import Finding, check
from commentree.service.integrations import editors
from commentree_cli.servers.lsp.actions import FIX_ALL, QUICK_FIX, SUPPRESS, CheckedBuffer
from commentree_cli.servers.lsp.buffer import Buffer

_PAUSE_SECONDS = 0.3
T = TypeVar("T")
_Event = (
    types.DidOpenTextDocumentParams
    | types.DidSaveTextDocumentParams
    | types.DidCloseTextDocumentParams
)


def _checked(root: str, opened: list[Buffer]) -> list[CheckedBuffer]:
    """A repository's open buffers, and each other file with a comment that they made false.

    Each file has the configs above it, so it does not matter which folders the editor has open.
    """
    by_path = {buffer.path: buffer for buffer in opened}
    report = check(list(by_path), root, buffers={b.path: b.data for b in opened})
    found: dict[str, list[Finding]] = {path: [] for path in by_path}
    for finding in report.findings:
        path = os.path.normpath(os.path.join(root, finding.sites[0].path))
        found.setdefault(path, []).append(finding)
    others = [
        Buffer(from_fs_path(path) or path, path, _quoted(found[path]), None, opened[0].width)
        for path in found.keys() - by_path.keys()
    ]
    return [CheckedBuffer(b, found[b.path], root) for b in (*opened, *others)]


def _quoted(findings: list[Finding]) -> str:
    """As much of a file that is not open as its findings quote, which is enough to place them."""
    quotes = [finding.quote for finding in findings if finding.quote]
    lines = {n: line for q in quotes for n, line in enumerate(q.lines, q.first_line)}
    return "".join(f"{lines.get(n, '')}\n" for n in range(1, max(lines, default=0) + 1))


class EditorServer(LanguageServer):
    def __init__(self) -> None:
        # pygls applies a partial change to the wrong line after a form feed or U+2028.
        super().__init__("commentree", __version__, types.TextDocumentSyncKind.Full)
        self._worker = ThreadPoolExecutor(1)
        self._turn = asyncio.Lock()
        self._changes, self._changes_checked = 0, 0
        self._checked: dict[str, CheckedBuffer] = {}
        self._complaints: set[str] = set()

    async def _in_worker(self, work: Callable[[], T]) -> T | None:
        """A fault is shown once, since a broken config would raise it at each key."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, work)
        except Exception as error:
            said = f"commentree: {error if isinstance(error, CommentreeError) else repr(error)}"
            if said not in self._complaints:
                self._complaints.add(said)
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, said))
            return None

    def _buffers_by_root(self) -> dict[str, list[Buffer]]:
        width, by_root = self.workspace.position_codec.client_num_units, dict[str, list[Buffer]]()
        for document in self.workspace.text_documents.values():
            path = os.path.realpath(document.path)
            is_file = document.uri.startswith("file:") and not os.path.isdir(path)
            if is_file and (root := editors.root_around(path)):
                buffer = Buffer(document.uri, path, document.source, document.version, width)
                by_root.setdefault(root, []).append(buffer)
        return by_root

    def _publish(self, uri: str, checked: CheckedBuffer | None) -> None:
        version, found = (checked.buffer.version, checked.diagnostics) if checked else (None, [])
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    async def _catch_up(self) -> None:
        """Check the buffers as they are now. A result that typing has outdated is not published."""
        async with self._turn:
            while (changes := self._changes) != self._changes_checked:
                checked: dict[str, CheckedBuffer] = {}
                for root, opened in self._buffers_by_root().items():
                    work = functools.partial(_checked, root, opened)
                    checked |= {each.buffer.uri: each for each in await self._in_worker(work) or ()}
                if changes == self._changes:
                    for uri in {**self._checked, **checked}:
                        self._publish(uri, checked.get(uri))
                    self._checked, self._changes_checked = checked, changes

    async def changed(self, pause: float = 0) -> None:
        self._changes = changes = self._changes + 1
        await asyncio.sleep(pause)
        if changes == self._changes:
            await self._catch_up()

    async def actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        await self._catch_up()
        if (checked := self._checked.get(params.text_document.uri)) is None:
            return []
        workspace = self.client_capabilities.workspace
        edits = workspace.workspace_edit if workspace else None
        is_versioned = bool(edits and edits.document_changes)
        offered = checked.actions(params.range, params.context.only, is_versioned)
        return await self._in_worker(lambda: list(offered)) or []

    async def suppress(self, uri: str, finding_id: str, reason: str) -> None:
        def accept() -> None:
            checked = self._checked.get(uri)
            found = [f for f in checked.findings if f.id == finding_id] if checked else []
            if not (checked and found):
                raise CommentreeError("that finding is gone", "Ask for the actions again.")
            editors.accept(found[0], reason, checked.root)

        await self._catch_up()
        self._complaints.clear()
        await self._in_worker(accept)
        await self.changed()


def run() -> None:
    server = EditorServer()

    async def on_typing(_: types.DidChangeTextDocumentParams) -> None:
        await server.changed(_PAUSE_SECONDS)

    async def on_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await server.actions(params)

    async def on_suppress(uri: str, finding_id: str, reason: str) -> None:
        await server.suppress(uri, finding_id, reason)

    for event in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_SAVE,
        types.TEXT_DOCUMENT_DID_CLOSE,
    ):

        @server.feature(event)
        async def on_event(_: _Event) -> None:
            await server.changed()

    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(on_typing)
    kinds = types.CodeActionOptions([QUICK_FIX, FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(on_actions)
    server.command(SUPPRESS)(on_suppress)
    # pygls closes the stream that it is given, and the command flushes its own at the end.
    server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
