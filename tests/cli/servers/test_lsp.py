import ast
import asyncio
import re

import pytest
import pytest_lsp
from lsprotocol import types

from commentree.service.check import check
from tests.support import COMMAND

CALLER = "# Runs only after `load_all` has filled the cache.\r\ndef refresh():\r\n    pass\r\n"
SAVED = "# coding: latin-1\r\n\r\n\r\ndef load_all():\r\n    pass\r\n"
TYPED = SAVED + (
    '\x0c\r\n\r\ndef add(user):\r\n    user.save("😀é")  # Save the user\r\n'
    "\r\n\r\ndef drop(order):\r\n    # Delete the order\r\n    order.delete()\r\n"
)


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig([*COMMAND, "serve", "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient, repo):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(
        types.InitializeParams(capabilities, root_uri=repo.path.as_uri())
    )
    yield
    await lsp_client.shutdown_session()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


def applied(text, action):
    """The text after an action's edits, with positions read as UTF-16."""
    lines = [line.encode("utf-16-le") for line in re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", text)]
    data = b"".join(lines)
    for edit in reversed(action.edit.document_changes[0].edits):
        start, end = (
            sum(map(len, lines[: at.line])) + 2 * at.character
            for at in (edit.range.start, edit.range.end)
        )
        data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


@pytest.mark.asyncio
async def test_an_unsaved_buffer_is_checked_fixed_and_suppressed(client, repo):
    repo.commit({"a b.py": SAVED, "caller.py": CALLER})
    uri, caller = ((repo.path / name).as_uri() for name in ("a b.py", "caller.py"))

    def codes(of=uri):
        return [diagnostic.code for diagnostic in client.diagnostics.get(of, ())]

    def type_in(version, text):
        change = types.TextDocumentContentChangeWholeDocument(text)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def actions(line, only=None):
        at, document = types.Position(line, 0), types.TextDocumentIdentifier(uri)
        asked = types.CodeActionParams(
            document, types.Range(at, at), types.CodeActionContext([], only)
        )
        return list(await client.text_document_code_action_async(asked))

    for each in (uri, (repo.path.parent / "outside.py").as_uri(), "untitled:one"):
        item = types.TextDocumentItem(each, "python", 1, SAVED)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await until(lambda: uri in client.diagnostics)
    assert codes() == []
    type_in(2, TYPED)
    await until(lambda: codes() == ["restates-code", "restates-code"])
    assert str(client.diagnostics[uri][0].range) == "8:22-8:37"

    remove, suppress, _, fix_all = await actions(8)
    one_removed = TYPED.replace("  # Save the user", "")
    assert applied(TYPED, remove) == one_removed
    assert applied(TYPED, fix_all) == one_removed.replace("    # Delete the order\r\n", "")
    assert await actions(0) == []
    assert await actions(0, ["source.fixAll"]) == [fix_all]

    # lsprotocol reads any action that has a command as a bare command, and makes that a string.
    sent = ast.literal_eval(suppress.command)
    command = types.ExecuteCommandParams(sent["command"], sent["arguments"])
    await client.workspace_execute_command_async(command)
    await until(lambda: codes() == ["restates-code"])

    type_in(3, SAVED.replace("load_all", "fetch"))
    await until(lambda: (codes(), codes(caller)) == ([], ["dead-reference"]))
    assert str(client.diagnostics[caller][0].range) == "0:0-0:50"
    client.text_document_did_close(
        types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
    )
    await until(lambda: codes(caller) == [])

    assert (repo.read("a b.py"), client.messages) == (SAVED, [])
    repo.write({"a b.py": TYPED})
    report = check(folder=str(repo.path))
    assert (len(report.findings), len(report.suppressed)) == (1, 1)


@pytest.mark.asyncio
async def test_each_folder_of_the_workspace_has_its_own_config(client, repo):
    levels = {"noise": "error", "restates-code": "error"}
    repo.commit({"strict/.consolidation.json": {"lanes": levels}, "lax/a.py": ""})
    folders = [types.WorkspaceFolder((repo.path / n).as_uri(), n) for n in ("lax", "strict")]
    uris = [f"{folder.uri}/b.py" for folder in folders]
    for uri in uris:
        item = types.TextDocumentItem(uri, "python", 1, TYPED)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    event = types.WorkspaceFoldersChangeEvent(folders, [])
    client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def severities():
        return [{each.severity for each in client.diagnostics.get(uri, ())} for uri in uris]

    severity = types.DiagnosticSeverity
    await until(lambda: severities() == [{severity.Warning}, {severity.Error}])
