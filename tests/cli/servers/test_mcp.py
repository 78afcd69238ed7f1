import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from commentree.errors import CommentreeError
from commentree.service.integrations import setup
from commentree.service.integrations.confinement import Confinement
from commentree.service.passes import gate, intake, judging
from commentree_cli.servers.mcp import paging
from commentree_cli.servers.mcp.server import CommentServer
from tests.cli.servers.test_hook import SORTED
from tests.cli.servers.test_lsp import until
from tests.support import COMMAND

NOISY = "def add(user):\n    # Save the user\n    user.save()\n"
VAGUE = "# The vendor's gateway drops a call at random.\nRETRIES = 3\n"


async def call(client, tool, fails=False, **arguments):
    result = await asyncio.wait_for(client.call_tool(tool, arguments), 60)
    (content,) = result.content
    assert bool(result.is_error) == fails, content.text
    assert len(content.text) <= paging.MOST + 100
    return content.text


def in_process(repo):
    return Client(CommentServer(Confinement(str(repo.path))))


@pytest.mark.asyncio
async def test_a_whole_pass_over_standard_input_writes_nothing_at_home(repo, monkeypatch):
    setup.init(folder=str(repo.path))
    repo.commit({"a.py": NOISY, "b.py": VAGUE})
    monkeypatch.delenv("COMMENTREE_CACHE_DIR")
    arguments = [*COMMAND[1:], "serve", "mcp"]
    server = StdioServerParameters(
        command=COMMAND[0], args=arguments, env=dict(os.environ), cwd=repo.path
    )
    async with Client(server) as client:
        assert "1 pending" in await call(client, "start", only="audit")
        assert "2 pending" in await call(client, "start", scope=["a.py", "b.py"])
        noisy, vague = re.findall(r"(?m)^\d+ ([0-9a-f]{4,})", await call(client, "show"))
        refused = await call(
            client, "judge", True, judgements=[{"id": noisy, "disposition": "keep"}]
        )
        assert "needs a basis" in refused
        assert "pending" in await call(client, "apply", True)
        judgements = [
            {"id": noisy, "disposition": "regenerable", "basis": "The call on line 3 says it."},
            {"id": vague, "disposition": "unverifiable"},
        ]
        assert "next: `apply`" in await call(client, "judge", judgements=judgements)
        assert "Removed 1 unit from 1 file. Committed" in await call(client, "apply")
        assert "next: `review`" in await call(client, "gate")
        page = re.search("Wrote (.*)", await call(client, "review"))[1]
    assert "Save the user" in Path(page).read_text()
    assert "Save the user" not in repo.read("a.py")
    assert "b.py:1" in repo.git("show", "HEAD:docs/escalations.md")
    assert repo.git("status", "--porcelain") == ""
    assert list(Path.home().iterdir()) == []


async def pass_over(client, path, disposition):
    started = await call(client, "start", scope=[path])
    (unit,) = re.findall(r"(?m)^\d+ ([0-9a-f]{4,})", await call(client, "show"))
    judgement = {"id": unit, "disposition": disposition, "basis": "The name says it."}
    await call(client, "judge", judgements=[judgement])
    return started, await call(client, "apply"), await call(client, "gate")


@pytest.mark.asyncio
async def test_a_pass_needs_no_set_up_and_its_escalations_reach_a_person(repo):
    repo.commit({"b.py": VAGUE})
    here = str(repo.path)
    async with in_process(repo) as client:
        _, applied, gated = await pass_over(client, "b.py", "unverifiable")
        assert "1 escalation for a person" in applied
        assert "next: `review`" in gated
        intake.rule_on("b.py:1", "keep", folder=here)
        with pytest.raises(AssertionError, match="keep"):
            await pass_over(client, "b.py", "regenerable")
    assert not (Path.home() / ".claude").exists()
    setup.init(folder=here)
    assert "action=keep" in repo.read("docs/escalations.md")


@pytest.mark.asyncio
async def test_a_ruling_at_home_is_not_missed_in_silence(repo):
    repo.commit({"a.py": NOISY, "b.py": VAGUE})
    here = str(repo.path)
    intake.escalate("a.py", "suspected-defect", "Doubtful.", 2, folder=here)
    intake.rule_on("a.py:2", "keep", folder=here)
    async with in_process(repo) as client:
        started, _, gated = await pass_over(client, "a.py", "regenerable")
        for said in (started, gated):
            assert "no ruling there is heeded" in said
        assert gate.gate(folder=here).verdict == "fail"
        report = {"line": 1, "kind": "obsolete-citation", "divergence": "Stale."}
        await call(client, "escalate", path="b.py", **report)
    with pytest.raises(CommentreeError, match="both"):
        intake.entries("open", folder=here)
    assert "hold escalations" in str(gate.gate(folder=here).findings)
    setup.init(folder=here)
    assert re.findall(r"`(\w.py):", repo.read("docs/escalations.md")) == ["a.py", "b.py"]


@pytest.mark.asyncio
async def test_a_change_is_checked_in_pages_and_mended(repo, monkeypatch):
    repo.commit({"b.py": VAGUE})
    repo.write({"a.py": "\n\n".join(NOISY.replace("add", f"f{n}") for n in range(90))})
    async with in_process(repo) as client:
        first = await call(client, "check")
        assert "# Save the user" in first
        offset = int(re.search(r"offset=(\d+)", first)[1])
        ids = re.findall(r"\b[0-9a-f]{16}\b", first + await call(client, "check", offset=offset))
        assert len(ids) == len(set(ids)) == 90
        assert "python, 2, 91," in await call(client, "count")
        assert "(unowned), 2, 91," in await call(client, "count", by="owner")
        assert "dry_run" in await call(client, "remove", True, targets=[ids[0]], dryRun=True)
        assert "removed a.py:2" in await call(client, "remove", targets=[ids[0]])
        edits = [{"id": "b.py:1", "text": "Flaky."}, {"id": "b.py:2", "text": "No comment."}]
        await call(client, "reword", True, edits=edits)
        assert "+# Flaky." in await call(client, "reword", edits=edits[:1], dry_run=True)
        reworded = await call(client, "reword", target="b.py:1", text="The gateway is flaky.")
        assert reworded.endswith("reworded b.py:1")
        monkeypatch.setattr(paging, "PAGE", 200)
        fixed = await call(client, "fix")
    assert "no findings" in fixed
    whole_list = Path(re.search(r"list is in (.*)\.", fixed)[1]).read_text()
    assert whole_list.count("# Save the user") == 89
    assert "#" not in repo.read("a.py")
    assert repo.read("b.py") == "# The gateway is flaky.\nRETRIES = 3\n"


@pytest.mark.asyncio
async def test_a_linked_worktree_is_served_as_folder(repo, folder):
    repo.commit({"b.py": SORTED, ".gitignore": "trees/\n"})
    repo.write({"a.py": NOISY})
    (repo.path / "data").symlink_to(folder.path)
    trees = [repo.path / "trees/one", repo.path.parent / "two"]
    for tree in trees:
        repo.git("worktree", "add", "--quiet", str(tree))
        (tree / "a.py").write_text(NOISY)
    (trees[0] / "b.py").write_text(SORTED.replace(", reverse=True", ""))
    async with in_process(repo) as client:
        said = await call(client, "check")
        assert "a.py:2" in said and "give `folder`" in said
        said = await call(client, "check", folder="trees/one")
        assert "b.py:2" in said.split("say for each whether it still holds")[1]
        for tree in trees:
            assert "`folder`" in await call(client, "fix", True, paths=[str(tree / "a.py")])
            assert "a.py:2 # Save the user" in await call(client, "fix", folder=str(tree))
            assert "#" not in (tree / "a.py").read_text()
        for outside in ("data", "..", ".git"):
            assert "outside" in await call(client, "count", True, folder=outside)
    assert repo.read("a.py") == NOISY


@pytest.mark.asyncio
async def test_calls_side_by_side_hit_no_other_comment_and_a_cancelled_one_none(repo):
    source = "# One\n\nx = 1\n# Two\ny = 2\n# The bank rounds down here\nz = 3\n"
    repo.commit({"a.py": source, "b.py": VAGUE})
    server = CommentServer(Confinement(str(repo.path)))
    async with Client(server) as client:
        async with server._turn:
            waiting = asyncio.create_task(client.call_tool("remove", {"targets": ["b.py:1"]}))
            await until(lambda: server._turn.statistics().tasks_waiting)
            waiting.cancel()
            await until(lambda: not server._turn.statistics().tasks_waiting)
        calls = (client.call_tool("remove", {"targets": [t]}) for t in ("a.py:1", "a.py:4"))
        first, second = await asyncio.gather(*calls)
    assert (bool(first.is_error), bool(second.is_error)) == (False, True)
    assert repo.read("a.py") == source.removeprefix("# One\n\n")
    assert repo.read("b.py") == VAGUE


@pytest.mark.asyncio
async def test_nothing_outside_the_repository_is_reached(repo, folder):
    secret = folder.write({"s.py": NOISY}).path / "s.py"
    (repo.path / "link.py").symlink_to(secret)
    (repo.path / "linked").symlink_to(folder.path)
    repo.commit({"a.py": VAGUE})
    report = {"line": 1, "kind": "obsolete-citation", "divergence": "Stale."}
    async with in_process(repo) as client:
        rules = {"unit_rules": {"own": {"queries": {"python": "../../folder/s.py"}}}}
        repo.commit({"lib/.consolidation.json": rules, "lib/b.py": VAGUE})
        assert "s.py is outside" in await call(client, "count", True, paths=["lib"])
        repo.git("rm", "--quiet", "lib/.consolidation.json")
        repo.commit({".consolidation.json": {"intake_path": "~/intake.md"}})
        assert "outside" in await call(client, "start", True, scope=["a.py"])
        repo.commit({".consolidation.json": {"intake_path": "linked/intake.md"}})
        assert "outside" in await call(client, "escalate", True, path="a.py", **report)
        repo.commit({".consolidation.json": {"intake_path": "intake.md"}})
        for path in ("../folder/s.py", str(secret), "link.py", "linked/s.py", ".git/config"):
            for tool, arguments in {
                "check": {"paths": [path]},
                "fix": {"paths": [path]},
                "count": {"paths": [path]},
                "remove": {"targets": [f"{path}:2"]},
                "reword": {"target": f"{path}:2", "text": "Mine."},
                "start": {"scope": [path]},
                "show": {"units": [path]},
                "escalate": {"path": path, **report},
            }.items():
                assert "outside" in await call(client, tool, True, **arguments)
        assert "link" not in await call(client, "count", by="file")
        assert "escalated" in await call(client, "escalate", path="a.py", **report)
        repo.commit({"swapped/s.py": ""})
        shutil.rmtree(repo.path / "swapped")
        (repo.path / "swapped").symlink_to(folder.path)
        assert "outside" in await call(client, "count", True)
    assert [file.read_text() for file in folder.path.iterdir()] == [NOISY]
    assert not (Path.home() / ".claude").exists()


@pytest.mark.asyncio
async def test_the_schemas_hold_the_choices_and_nothing_that_is_for_people(repo):
    async with in_process(repo) as client:
        listed = (await client.list_tools()).tools
        tools = {tool.name: tool.input_schema for tool in listed}
        assert "suspected-defect" in await call(
            client, "escalate", True, path="a", line=1, kind="x", divergence="y"
        )
    assert " ".join(tools) == (
        "check fix remove reword count start show judge split apply gate review escalate"
    )
    assert not tools["check"].get("required")
    assert all("folder" in schema["properties"] for schema in tools.values())
    destructive = [tool.name for tool in listed if tool.annotations.destructive_hint]
    assert destructive == ["fix", "remove", "reword", "start", "judge", "split", "apply"]
    arguments = {name for schema in tools.values() for name in schema["properties"]}
    assert not arguments & {"direction", "state", "ruling", "intake", "record"}
    assert tools["escalate"]["properties"]["kind"]["enum"] == list(intake.KINDS)
    judged = tools["judge"]["$defs"]["UnitJudgement"]["properties"]["disposition"]["enum"]
    assert judged == [each.short for each in judging.dispositions.ALL]


@pytest.mark.parametrize(("extra", "package"), [("mcp", "mcp"), ("lsp", "lsprotocol")])
def test_a_missing_extra_has_a_remedy(extra, package):
    without = (
        f"import sys; sys.modules[{package!r}] = None; import commentree_cli.main as m; m.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", without, "serve", extra], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert f"pip install '.[{extra}]'" in done.stderr
