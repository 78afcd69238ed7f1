import io
import json
import sys

import pytest

from commentree.service.integrations.after_edit import check_edit
from commentree.service.integrations.conversation import Conversation
from commentree.service.integrations.edit import Edit
from commentree_cli.servers.hook import answering, claude, codex

CLEAN = "def add(user):\n    user.save()\n"
NOISY = "def add(user):\n    # Save the user\n    user.save()\n"
REASON = "# The peer drops idle links after a while, so keep talking.\n"
SORTED = """\
def latest(posts):
    # Newest first, so the sort is in reverse.
    return sorted(posts, key=lambda post: post.date, reverse=True)
"""
PING = "def ping(link):\n    link.send()\n"


@pytest.fixture
def send(repo, monkeypatch, capsys):
    def send(event, agent="claude", session="one", **more):
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(repo.path), **more}
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
        )
        answering.answer(agent)
        return json.loads(capsys.readouterr().out or "{}")

    return send


@pytest.fixture
def hear(send):
    def hear(agent, tool, given, response=None, **more):
        call = {"tool_name": tool, "tool_input": given, "tool_response": response}
        said = send("PostToolUse", agent, **call, **more)
        return said["hookSpecificOutput"]["additionalContext"] if said else ""

    return hear


@pytest.fixture
def stop(send):
    def stop(**more):
        if not (said := send("Stop", **more)):
            return ""
        assert (list(said), said["decision"]) == (["decision", "reason"], "block")
        return said["reason"]

    return stop


@pytest.fixture
def write(repo, hear):
    def write(name, text, **more):
        file = repo.path / name
        response = {"type": "create"}
        if file.exists():
            response = {"type": "update", "originalFile": file.read_text()}
        repo.write({name: text})
        return hear("claude", "Write", {"file_path": str(file), "content": text}, response, **more)

    return write


def test_only_this_edit_is_reported_and_once_in_a_conversation(repo, write):
    repo.commit({"a.py": CLEAN})
    repo.write({"a.py": NOISY})
    assert write("a.py", NOISY + "\n\nx = 1\n") == ""
    assert "b.py:2 restates-code `# Save the user`" in write("b.py", NOISY)
    assert write("b.py", CLEAN) == ""
    assert write("b.py", NOISY) == ""
    for other in ({"session": "two"}, {"agent_id": "helper"}):
        repo.write({"b.py": CLEAN})
        assert "b.py:2 restates-code" in write("b.py", NOISY, **other)


def test_a_comment_made_false_waits_for_the_turns_end_and_obeying_starts_no_loop(repo, write, stop):
    caller = "def refresh(cache):\n    cache.clear()\n"
    told = "# Runs only after `load_all` has filled the cache.\n"
    repo.commit(
        {"a.py": "def load_all():\n    pass\n", "b.py": told + caller, "c.py": REASON + PING}
    )
    assert write("a.py", "def fetch():\n    pass\n") == ""
    assert "b.py:1  error  dead-reference" in stop(cwd=str(repo.path.parent))
    assert write("b.py", caller) == stop() == ""
    assert f"c.py:1 lost-comment `{REASON.strip()}`" in write("c.py", PING)
    assert stop() == ""


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_turn_ends_with_the_whole_change_and_the_comments_to_read(repo, send, stop, agent):
    repo.commit({"a.py": SORTED})
    repo.write({"theirs.py": NOISY})
    assert send("UserPromptSubmit", agent) == {}
    assert stop(agent=agent) == ""
    repo.commit({"a.py": SORTED.replace(", reverse=True", "")})
    said = stop(agent=agent)
    findings, to_read = said.split("say for each whether it still holds")
    assert "theirs.py:2" in findings and "a.py:2" in to_read and "Newest first" in to_read
    repo.write({"b.py": NOISY.replace("user", "order")})
    assert stop(agent=agent, stop_hook_active=True) == stop(agent=agent) == ""
    repo.write({"c.py": "x = 1\n"})
    said = stop(agent=agent)
    assert "b.py:2" in said and "a.py" not in said
    repo.write({"c.py": "x = 22\n"})
    assert stop(agent=agent) == ""


def test_the_list_has_five_and_old_doubts_crowd_out_no_new_one(repo, stop):
    files = {f"{name}.py": SORTED.replace("latest", f"latest_{name}") for name in "abcdefz"}
    repo.commit(files)
    changed = {path: text.replace(", reverse=True", "") for path, text in files.items()}
    last = {"z.py": changed.pop("z.py")}
    repo.write(changed)
    assert stop().count("  drift  ") == 5
    repo.write(last)
    said = stop()
    assert said.count("  drift  ") == 1 and "z.py:2" in said and "reverse=True" in said


def test_a_config_can_turn_the_list_off(repo, stop):
    repo.commit({"a.py": SORTED, ".consolidation.json": {"lanes": {"drift": "off"}}})
    repo.write({"a.py": SORTED.replace(", reverse=True", "")})
    assert stop() == ""


def test_a_person_hears_once_of_a_file_that_was_not_read(repo, send, monkeypatch):
    monkeypatch.setenv("COMMENTREE_MAX_SIZE", "0.001")
    repo.write({"big.py": NOISY * 99})
    ((key, said),) = send("Stop").items()
    assert key == "systemMessage" and "big.py" in said
    repo.write({"big.py": NOISY * 100})
    assert send("Stop") == {}


def test_other_programs_get_a_right_answer_or_silence(repo, send):
    repo.write({"a.py": NOISY})
    for tool, given in [
        ("Edit", {"path": "a.py", "old_str": "a", "new_str": "b"}),
        ("Edit", "*** Begin Patch\n*** End Patch"),
        ("Write", None),
        ("replace_string_in_file", {"filePath": "a.py"}),
    ]:
        for agent in answering.AGENTS:
            assert send("PostToolUse", agent, tool_name=tool, tool_input=given) == {}
    assert send(None, toolName="edit", toolArgs="{}") == {}
    assert send("postToolUse", tool_name="Write") == send("stop", loop_count=0) == {}
    said = send("Stop", timestamp="2026-02-09T10:30:00.000Z")
    assert said["hookSpecificOutput"]["reason"] == said["reason"] and "a.py:2" in said["reason"]


def test_deleting_is_left_to_the_fix_and_advised_only_where_that_may_do_it(repo, write):
    assert "check --fix" in write("a.py", NOISY)
    said = write("b.py", f"{CLEAN}    # ... existing code ...\n")
    assert "b.py:3" in said and "--fix" not in said and "delete" not in said.lower()


def test_an_ignored_or_oversized_file_is_not_read_and_nothing_is_stored(repo, write, monkeypatch):
    repo.commit({".gitignore": "local*\n", "a.py": CLEAN})
    repo.write({"local.py": "TOKEN = 1\n", "a.py": CLEAN + "x = 1\n", "big.py": NOISY * 99})
    (repo.path / "link.py").symlink_to("local.py")
    monkeypatch.setenv("COMMENTREE_MAX_SIZE", "0.001")
    objects, undone = repo.git("count-objects"), []
    edits = [Edit(str(repo.path / n), undone.append) for n in ("local.py", "link.py", "big.py")]
    edits.append(Edit(str(repo.path / "a.py"), undone.append, str(repo.path / "local.py")))
    assert check_edit(edits, Conversation()) == undone == []
    assert write("local.py", NOISY) == ""
    assert write("a.py", NOISY) != ""
    assert repo.git("count-objects") == objects


def test_the_answer_is_a_few_lines_and_ignored_files_get_none(repo, write):
    repo.commit({".gitignore": "scratch/\n"})
    lines = write("a.py", "\n\n".join(NOISY.replace("add", f"f{n}") for n in range(40))).split("\n")
    assert len(lines) == 8
    assert "35 more" in lines[-2]
    assert write("scratch/a.py", NOISY) == write("../outside.py", NOISY) == ""


def test_a_patch_of_codex_is_undone_file_by_file(repo, hear):
    repo.commit({"a.py": REASON + PING, "old.py": NOISY})
    repo.git("mv", "old.py", "moved.py")
    repo.write(
        {"a.py": PING, "new.py": NOISY.replace("user", "order"), "moved.py": NOISY + "x = 1\n"}
    )
    patch = (
        f"*** Begin Patch\n*** Update File: a.py\n@@\n-{REASON} def ping(link):\n"
        "*** Add File: new.py\n+def add(order):\n+    # Save the order\n+    order.save()\n"
        "*** Update File: old.py\n*** Move to: moved.py\n@@\n+x = 1\n*** End Patch\n"
    )
    lines = hear("codex", "apply_patch", {"command": patch}, "Success.").split("\n")[1:-1]
    assert sorted(line.split(" `")[0] for line in lines) == [
        "a.py:1 lost-comment",
        "new.py:2 restates-code",
    ]
    assert hear("codex", "Bash", {"command": "ls"}) == ""


@pytest.mark.parametrize(
    ("now", "body", "before"),
    [
        ("a\nB\nc\n", " a\n-b\n+B\n", b"a\nb\nc\n"),
        ("\ufeffa\r\nB\r\n", "@@\n a\n-b\n+B\n", b"a\nb\n"),
        ("f\nx\ng\nx\n", "@@ g\n-y\n x\n", b"f\nx\ng\ny\nx\n"),
        ("x\n\n\ty\nZ\n", "@@\n x\n\n   y\n+Z\n\n", b"x\n\n\ty\n"),
        ("x\nn\nx\nn\n", "@@\n x\n+n\n*** End of File\n", b"x\nn\nx\n"),
        ("A\nb\nn\n", "@@\n+n\n@@\n-a\n+A\n", b"a\nb\n"),
        ("x\nx\n", "@@\n-y\n x\n", "committed"),
        ("  x\n  n\nx\nn\n", "@@\n x\n+n\n", b"  x\n  n\nx\n"),
        ("  g\nx\ng\nx\n", "@@ g\n-y\n x\n", b"  g\nx\ng\ny\nx\n"),
        ("*** Add File: g\nb\n", "@@\n *** Add File: g\n+b\n", b"*** Add File: g\n"),
        ("reformatted\n", "@@\n-a\n+b\n", "committed"),
    ],
)
def test_the_content_before_a_patch(folder, now, body, before):
    patch = f"*** Begin Patch\n  *** Update File: f \n{body} *** End Patch "
    payload = {"tool_name": "apply_patch", "tool_input": {"command": patch}}
    (edit,) = codex.edits(payload, str(folder.path))
    assert (edit.path, edit.undo(now.encode())) == (str(folder.path / "f"), before)


@pytest.mark.parametrize(
    ("given", "response", "before"),
    [
        ({"old_string": "b", "new_string": "B"}, {"originalFile": None}, b"a\nb\na\n"),
        (
            {
                "edits": [
                    {"old_string": "b", "new_string": "x"},
                    {"old_string": "x", "new_string": "B"},
                ]
            },
            {},
            b"a\nb\na\n",
        ),
        ({"old_string": "z", "new_string": "a"}, {}, "committed"),
        (
            {"new_string": ""},
            {"structuredPatch": [{"newStart": 2, "lines": [" B", "-c", " a"]}]},
            b"a\nB\nc\na\n",
        ),
        ({"content": "a\nB\na\n"}, {"success": True}, "committed"),
    ],
)
def test_the_content_before_an_edit_whose_payload_lacks_it(folder, given, response, before):
    payload = {"tool_input": {"file_path": "f", **given}, "tool_response": response}
    (edit,) = claude.edits(payload, str(folder.path))
    assert edit.undo(b"a\r\nB\r\na\r\n") == before


def test_the_command_answers_and_a_fault_blocks_nothing(repo):
    repo.write({"a.py": NOISY})
    payload = json.dumps({"tool_name": "Write", "tool_input": {"file_path": "a.py"}})

    def answer(*flags, given=payload):
        return json.loads(repo.run("check", "--hook", "claude", *flags, input=given).stdout)

    assert answer() == answer("--lanes", "noise")
    assert answer()["hookSpecificOutput"]["hookEventName"] == "PostToolUse"
    assert list(answer(given="{")) == list(answer("--fix")) == ["systemMessage"]
    repo.write({".consolidation.json": "{"})
    assert ".consolidation.json is invalid" in answer()["systemMessage"]
    assert repo.read("a.py") == NOISY
