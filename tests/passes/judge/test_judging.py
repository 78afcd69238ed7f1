import json
import subprocess
from pathlib import Path

import pytest

from commentree.errors import CommentreeError, Refused
from commentree.passes.judge import judgements
from commentree.service.passes import skill
from tests.authoring import ask, invoke, shown
from tests.passes import support
from tests.support import COMMAND, ROOT

SOURCE = support.SOURCE + "# total = compute(a, b)\n"


@pytest.fixture
def here(repo, monkeypatch):
    repo.commit({"src/a.py": SOURCE, "src/é,b.go": "package b\n", "src/notes.xyz": "?"})
    monkeypatch.chdir(repo.path)
    return repo


@pytest.fixture
def ids(here):
    invoke("start", "--scope", "src")
    return [unit["id"] for unit in shown()]


def record_of(repo):
    (path,) = (repo.path / ".consolidation").glob("*.record")
    return path


def test_start_writes_one_pending_entry_for_each_unprotected_unit(here, monkeypatch):
    monkeypatch.chdir("src")
    started = ask("start", "--scope", "a.py", ".")
    assert (started["entries"], started["pending"]) == (4, 4)
    assert started["next"] == "commentree judge --from -"
    assert started["scope"] == ["src/a.py", '"src/é,b.go"']
    assert started["left_out"] == {"src/notes.xyz": "unknown language"}
    stem = here.git("rev-parse", "--short=7", "HEAD")
    stored = {path.name: path.read_text("utf-8") for path in record_of(here).parent.iterdir()}
    assert stored.keys() == {".ignore", f"{stem}.record", f"{stem}.targets"}
    assert not any("Adds one" in text for text in stored.values())


def test_start_refuses_a_dirty_tree_a_wrong_path_and_the_loss_of_judgements(here, ids):
    with pytest.raises(CommentreeError, match="nothing does not exist"):
        invoke("start", "--scope", "nothing")
    with pytest.raises(CommentreeError, match="no file to judge"):
        invoke("start", "--since", "HEAD")
    invoke("start", "--scope", "src/a.py")
    invoke("judge", ids[2], "--disposition", "unverifiable")
    before = record_of(here).read_bytes()
    with pytest.raises(CommentreeError, match="already holds judgements"):
        invoke("start", "--scope", "src")
    here.write({"new.py": ""})
    assert "not clean: new.py" in here.run("start", "--scope", "src", status=1).stderr
    assert record_of(here).read_bytes() == before


def test_start_writes_through_no_link_of_the_repository(here, tmp_path):
    (tmp_path / "precious").write_text("mine")
    (here.path / ".consolidation").mkdir()
    (here.path / ".consolidation/.ignore").symlink_to(tmp_path / "precious")
    with pytest.raises(CommentreeError, match="symbolic link"):
        invoke("start", "--scope", "src")
    assert (tmp_path / "precious").read_text() == "mine"


def test_start_leads_with_open_escalations_and_fills_in_external_units(here):
    escalate = ("escalate", "--file", "src/a.py", "--divergence", "why", "--kind")
    invoke(*escalate, "suspected-defect", "--line", 7)
    invoke(*escalate, "unverifiable-statement", "--line", 10, "--state", "ruled-external")
    invoke("start", "--scope", "src")
    said = invoke("start", "--scope", "src")
    assert said.startswith("open escalation: src/a.py:6 suspected-defect: why\n")
    assert [(unit["disposition"], (unit["intake"] or {}).get("state")) for unit in shown()] == [
        (None, None),
        (None, "open"),
        ("not verifiable", "ruled-external"),
        (None, None),
    ]
    done = here.run("judge", shown()[1]["id"], "-d", "regenerable", "-b", "the body says it")
    assert "the gates will refuse its removal" in done.stderr


def test_show_has_the_code_and_the_evidence_of_the_baseline(here, ids):
    here.write({"src/a.py": ""})
    first, last = shown(ids[0][:6], ids[3])
    assert first["code"].startswith("def successor(n):\n")
    assert (first["code_start_line"], first["code_end_line"]) == (5, 8)
    assert [finding["check"] for finding in last["evidence"]] == ["commented-out-code"]
    assert "  4 ▌ # to n.\n  5 │ def successor(n):\n" in invoke("show", ids[0])


def test_show_keeps_control_characters_from_the_terminal(here):
    here.commit({"c.py": "x = '\x1b[2J'  # \x1b]0;title\x07\n"})
    invoke("start", "--scope", "c.py")
    assert r"x = '\x1b[2J'  # \x1b]0;title\x07" in invoke("show")


def test_a_judged_record_passes_the_first_gates(here, ids):
    invoke("judge", ids[0][:5], ids[3], "--disposition", "regenerable", "--basis", "the\nname")
    assert [unit["id"] for unit in shown("--pending")] == ids[1:3]
    lines = [
        {"id": ids[1], "disposition": "Still True", "basis": "src/a.py:8 takes no lock"},
        {"id": ids[2], "disposition": "adr", "title": "Comply", "basis": None},
    ]
    text = "\r\n\r\n".join(map(json.dumps, lines)).encode("utf-16")
    assert invoke("judge", "--from", "-", stdin=text).endswith("next: commentree apply --commit\n")
    assert [(unit["basis"], unit["title"]) for unit in shown()[::2]] == [
        ("the name", None),
        (None, "Comply"),
    ]
    assert "FAIL" not in invoke("gate", "--pre")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"id": "zz"}, "no unit of this pass has the id 'zz'"),
        ({"id": ""}, "no unit of this pass"),
        ({"disposition": "kep"}, "Did you mean keep"),
        ({"disposition": "delete"}, "disposition. These remove a unit: ruled, adr, obsolete"),
        ({"basis": " "}, "needs a basis"),
        ({"basis": "it is true"}, "needs a citation"),
        ({"basis": "see line 99"}, "names no line that exists"),
        ({"disposition": "obsolete", "basis": "absent: successor"}, "has it in code"),
        ({"disposition": "regenerable", "basis": "Adds one to n"}, "the comment's own words"),
        ({"basis": 7}, "line 2: Expected `str | null`"),
    ],
)
def test_one_bad_judgement_stops_all(here, ids, change, said):
    before = record_of(here).read_bytes()
    good = {"id": ids[1], "disposition": "keep", "basis": "line 8 takes no lock"}
    lines = f"{json.dumps(good)}\n{json.dumps(good | {'id': ids[0]} | change)}"
    with pytest.raises(Refused) as refused:
        invoke("judge", "--from", "-", stdin=lines)
    assert said in str(refused.value)
    assert record_of(here).read_bytes() == before


def test_every_bad_line_is_named():
    batch = judgements.read_batch(b'{"id": "a"}\n\n{"id": ', "j")
    assert [error.cause[:9] for error in batch.unread] == ["j, line 1", "j, line 3"]


_TWO = [{"id": "a", "disposition": "keep", "basis": "[é],\n```"}, {"id": "b", "disposition": "adr"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(map(json.dumps, _TWO)),
        "\n".join(json.dumps(each, indent=2) for each in _TWO),
        json.dumps(_TWO, ensure_ascii=False),
        f"```json\n{json.dumps(_TWO, indent=2)}\n```\n",
    ],
    ids=["lines", "jq", "array", "fenced"],
)
def test_judgements_are_read_as_programs_write_them(text, encoding):
    expected = [judgements.Judgement(**each) for each in _TWO]
    batch = judgements.read_batch(text.encode(encoding), "j")
    assert (batch.judgements, batch.unread) == (expected, [])


def test_an_ambiguous_prefix_and_a_protected_unit_are_refused(here):
    here.commit({"c.py": "# type: ignore\n" + "".join(f"\n# note {n}\n" for n in range(17))})
    invoke("start", "--scope", "c.py", "--rule", "comment")
    ids = [unit["id"] for unit in shown()]
    initials = [id_[0] for id_ in ids]
    with pytest.raises(Refused, match="ambiguous"):
        invoke("judge", max(initials, key=initials.count), "-d", "unverifiable")
    with pytest.raises(Refused, match=r"protected \(directive\)"):
        invoke("judge", ids[0], "-d", "adr")


def test_judges_at_work_together_lose_nothing(here, ids):
    running = [subprocess.Popen([*COMMAND, "judge", id_, "-d", "unverifiable"]) for id_ in ids]
    assert [process.wait() for process in running] == [0] * 4
    assert shown("--pending") == []


def test_a_typed_record_can_be_shown_and_judged(here):
    typed = support.typed(here.commit({"a.py": support.SOURCE}), format=None, owner="me")
    here.write({"typed.txt": typed})
    first = shown("--record", "typed.txt")[0]
    invoke("judge", first["id"], "-d", "unverifiable", "--record", "typed.txt")
    assert "lines: 3-4\ndisposition: not verifiable\n" in here.read("typed.txt")
    assert "owner: me\n" in here.read("typed.txt")


def test_without_a_terminal_judge_asks_for_arguments(here, ids):
    assert "no terminal" in here.run("judge", status=2, input="").stderr


def test_the_skill_is_installed_and_an_edit_is_not_lost(here, tmp_path):
    path = Path(ask("skill", "install")["path"])
    assert path == here.path / ".claude/skills/commentree/SKILL.md"
    assert path.read_bytes().startswith(b"---\nname: commentree\ndescription: ")
    invoke("skill", "install")
    path.write_text("mine")
    with pytest.raises(CommentreeError, match="differs"):
        invoke("skill", "install")
    invoke("skill", "install", path.parent.parent, "--force")
    assert path.read_bytes() == skill.text()


def test_the_manual_has_the_skills_procedure():
    assert skill.text().split(b"---\n\n", 1)[1] == (ROOT / "docs/judging.md").read_bytes()


def test_a_commit_of_the_tracked_intake_is_part_of_the_pass_for_every_command(repo, monkeypatch):
    config = {".consolidation.json": '{"intake_path": "intake.md"}', "intake.md": "# Intake\n"}
    support.begin(repo, {"a.py": SOURCE, **config}, regenerable="Adds one")
    monkeypatch.chdir(repo.path)
    invoke("apply", "--commit")
    repo.commit({"intake.md": "# Intake\n\nNothing yet.\n"}, "Note the state of the intake")
    assert ask("gate")["verdict"] != "fail"
    assert ask("show")["next"] == "commentree gate"


def test_an_absent_name_is_sought_in_a_file_s_declared_encoding(repo, monkeypatch):
    repo.commit({"a.py": "# coding: koi8-r\n\n# Was here.\nимя = 1\n".encode("koi8-r")})
    monkeypatch.chdir(repo.path)
    invoke("start", "--scope", "a.py")
    with pytest.raises(Refused, match=r"a\.py has it in code"):
        invoke("judge", shown()[0]["id"], "-d", "obsolete", "-b", "absent: имя")


def test_an_absent_name_is_refuted_only_by_a_related_language(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    others = {"a.css": ".retry {}\n", "a.go": "package retry\n", "b.ts": "let flush = 1\n"}
    repo.commit({"a.js": "// Calls retry and flush.\nrun()\n", **others})
    invoke("start", "--scope", "a.js")
    with pytest.raises(Refused, match=r"b\.ts has it in code"):
        invoke("judge", "a.js:1", "-d", "obsolete", "-b", "absent: flush")
    assert "0 pending" in invoke("judge", "a.js:1", "-d", "obsolete", "-b", "absent: retry")
    for command in (["gate", "--pre"], ["apply", "--commit"], ["gate"]):
        assert invoke(*command).count("ADVISORY") == 1
