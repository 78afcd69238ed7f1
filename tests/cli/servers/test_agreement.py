"""`check`, `audit`, the hook, MCP and the language server say the same about a new file."""

import random
import re

import pytest
from lsprotocol import types

from commentree.service.check import check
from tests.cli.servers.test_hook import hear, send, stop  # noqa: F401
from tests.cli.servers.test_lsp import client, until  # noqa: F401
from tests.cli.servers.test_mcp import call, in_process
from tests.support import audited

PIECES = [
    "def f_N(user_N):\n    # Save the user_N\n    user_N.save()\n",
    "def f_N(job):\n    # Updated to use the new API\n    job.send(N)\n",
    "def f_N(items):\n    # items = sorted(items)[:N]\n    return sum(items)\n",
    'def f_N(body):\n    """Send it.\n\n    :param text: The text.\n    """\n    post(body)\n',
    'def f_N(size=N):\n    """Read.\n\n    :param size: Defaults to 7.\n    """\n    read(size)\n',
    "def f_N():\n    # The peer drops idle links, so keep talking.\n    ping(N)\n",
    "# TODO: retry N times\nLIMIT_N = 3\n",
]
BARE = "try:\n    send()\nexcept OSError:\n    pass\n\n# This is faster.\nwarm_up()\n"
DECLARED = {
    "no-speed": {"level": "error", "match": "faster", "fix": "remove"},
    "why-caught": {"needs_comment": {"python": "(except_clause) @node"}},
}
LANES = [
    "noise",
    "restates-code",
    "commented-out-code",
    "signature-mismatch",
    "stale-value",
    "todo",
]
HEADING = r"(?m)^\S+\.py:(\d+)\S*  (\w+)  ([\w-]+)( \[fixable\])?  ([0-9a-f]{16})$"


def headings(text):
    found = re.findall(HEADING, text)
    return {(int(line), lane, level, id_, bool(fix)) for line, level, lane, fix, id_ in found}


@pytest.mark.asyncio
async def test_every_front_end_gives_a_new_file_the_same_findings(repo, client, hear, stop):  # noqa: F811
    chance, seen = random.Random(1), set()
    for number in range(10, 16):
        levels = {
            lane: chance.choice(["error", "warning", "off"]) for lane in chance.sample(LANES, 3)
        }
        repo.commit({".consolidation.json": {"lanes": levels | DECLARED}})
        pieces = enumerate(chance.sample(PIECES, 4), number * 10)
        name, text = f"new{number}.py", "\n\n".join(p.replace("N", str(n)) for n, p in pieces)
        text += f"\n\n{BARE}"
        path = repo.write({name: text}).path / name

        report = check(folder=str(repo.path), jobs=1)
        found = {
            (f.sites[0].start_line, f.check, f.level, f.id, f.fixable) for f in report.findings
        }
        seen |= {(f.check, f.level) for f in report.findings}
        on = [lane for lane in report.lanes if lane != "noise" or "restates-code" in report.lanes]
        assert audited(repo, *on, presented=True).findings == [
            finding for finding in report.findings if finding.check in on
        ]
        assert all(f in report.findings for f in audited(repo, presented=True).findings)

        async with in_process(repo) as agent:
            assert headings(await call(agent, "check")) == found

        written = {"type": "create", "originalFile": None}
        told = hear("claude", "Write", {"file_path": str(path), "content": text}, written)
        at_once = {(int(line), lane) for line, lane in re.findall(r"py:(\d+)\S* ([\w-]+)", told)}
        at_the_end = headings(stop())
        assert at_the_end <= found
        assert at_once | {each[:2] for each in at_the_end} == {each[:2] for each in found}

        item = types.TextDocumentItem(path.as_uri(), "python", 1, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await until(lambda uri=item.uri: uri in client.diagnostics)
        shown = client.diagnostics[item.uri]
        assert {(d.range.start.line + 1, d.code, d.severity.name.lower()) for d in shown} == {
            each[:3] for each in found
        }
        client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(item.uri))
        )
        path.unlink()
    assert len(seen) >= 9 and {("no-speed", "error"), ("why-caught", "warning")} <= seen
