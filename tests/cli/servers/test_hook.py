import io
import json
import sys

import pytest

from commentree_cli.servers.hook import answering, claude, codex

CLEAN = "def add(user):\n    user.save()\n"
NOISY = "def add(user):\n    # Save the user\n    user.save()\n"
REASON = "# The peer drops idle links after a while, so keep talking.\n"
PING = "def ping(link):\n    link.send()\n"


@pytest.fixture
def hear(repo, monkeypatch, capsys):
    def hear(agent, tool, given, response=None, session="one", **more):
        payload = {"hook_event_name": "PostToolUse", "session_id": session, "cwd": str(repo.path)}
        payload |= {"tool_name": tool, "tool_input": given, "tool_response": response, **more}
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
        )
        answering.answer(agent)
        if not (said := capsys.readouterr().out):
            return ""
        return json.loads(said)["hookSpecificOutput"]["additionalContext"]

    return hear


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


def test_a_comment_made_false_or_dropped_is_reported_and_obeying_starts_no_loop(repo, write):
    caller = "def refresh(cache):\n    cache.clear()\n"
    told = "# Runs only after `load_all` has filled the cache.\n"
    repo.commit(
        {"a.py": "def load_all():\n    pass\n", "b.py": told + caller, "c.py": REASON + PING}
    )
    assert "b.py:1 dead-reference" in write("a.py", "def fetch():\n    pass\n")
    assert write("b.py", caller) == ""
    assert f"c.py:1 lost-comment `{REASON.strip()}`" in write("c.py", PING)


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
        ("reformatted\n", "@@\n-a\n+b\n", "committed"),
    ],
)
def test_the_content_before_a_patch(folder, now, body, before):
    folder.write({"f": now})
    patch = f"*** Begin Patch\n*** Update File: f\n{body}*** End Patch"
    payload = {"tool_name": "apply_patch", "tool_input": {"command": patch}}
    assert list(codex.earlier(payload, str(folder.path)).values()) == [before]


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
    folder.write({"f": "a\r\nB\r\na\r\n"})
    payload = {"tool_input": {"file_path": "f", **given}, "tool_response": response}
    assert list(claude.earlier(payload, str(folder.path)).values()) == [before]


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
