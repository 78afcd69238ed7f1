"""Passes over the units that a change touched, or that the audit marks."""

import re

import pytest

from commentree.errors import CommentreeError
from commentree.service import comments, ledger
from commentree.service.passes import apply, gate, judging, review, rework, show
from commentree.service.scanning import ScanRequest
from tests.passes import support
from tests.passes.support import judge, said

NEW = "\n# Adds up {0}.\ndef added_{0}(n):\n    return n + {0}\n"


def large(name, size=40):
    body = "".join(
        f"\n# Callers of {name}{n} hold lock {n}.\ndef {name}{n}():\n    return {n}  # noqa: E501\n"
        for n in range(size)
    )
    return f'"""The module {name}."""\n{body}'


def branch(repo, count=2, size=4, config=None):
    files = {f"m{n}.py": large(f"f{n}_", size) for n in range(count)}
    repo.commit(files | ({".consolidation.json": config} if config else {}))
    repo.git("checkout", "-qb", "work")
    return repo.commit({path: text + NEW.format(path[1:-3]) for path, text in files.items()})


def start(repo, **options):
    return judging.start(folder=str(repo.path), **options)


def texts(repo, **options):
    return [unit.text for unit in show.show(folder=str(repo.path), **options).units]


def finish(repo):
    result = apply.apply(apply.ApplyOptions(commit=True), folder=str(repo.path))
    assert result.committed, result.findings
    verdict = gate.gate(folder=str(repo.path))
    assert said(verdict) == ""
    return verdict


def test_twelve_comments_in_twelve_large_files_make_a_small_pass(repo):
    branch(repo, 12, 40)
    assert start(repo, since="main", changed=True).entries == 12
    judge(repo, "regenerable", *(f"Adds up {n}." for n in range(6)))
    judge(repo, "keep")
    asked = rework.export_questions(folder=str(repo.path)).questions
    assert {question.id for question in asked} <= {
        u.id for u in show.show(folder=str(repo.path)).units
    }
    assert len(asked) >= 6
    assert "matches the 12 units that the change touched" in said(finish(repo), "ok")
    counts = re.findall(r"(\d+) (?:insertion|deletion)", repo.git("show", "--shortstat"))
    assert sum(map(int, counts)) < 170
    assert said(gate.gate(base="main", folder=str(repo.path))) == ""
    (record,) = repo.path.glob(".consolidation/*.record")
    assert repo.git("check-attr", "linguist-generated", str(record)).endswith(": set")
    assert len(review.summary(review.review(folder=str(repo.path))).removed) == 6
    total = ledger.ledger(ScanRequest(folder=str(repo.path), jobs=1)).total
    assert (total.units, total.examined) == (12 * 41 + 6, 6)


def test_the_set_has_what_was_written_or_recoded_and_nothing_that_moved(repo):
    moved = "# Travels with its code.\ndef travels():\n    return 0\n"
    repo.commit({"a.py": large("f", 4) + moved, "b.py": large("g", 2), "c.py": large("h", 9)})
    repo.git("checkout", "-qb", "work")
    repo.git("mv", "c.py", "d.py")
    edited = large("f", 4).replace("hold lock 1", "need lock 1").replace("return 2", "return -2")
    repo.commit({"a.py": edited + NEW.format(7), "b.py": large("g", 2) + moved})
    expected = ["# Callers of f1 need lock 1.", "# Callers of f2 hold lock 2.", "# Adds up 7."]
    start(repo, since="main", changed=True)
    assert texts(repo) == expected
    scanned = comments.scan(ScanRequest(folder=str(repo.path), since="main"), changed=True)
    assert [u.text for units in scanned.units for u in units if not u.protected] == expected
    evidence = show.show(["a.py"], folder=str(repo.path)).units[1].evidence
    assert "drift" in [finding.check for finding in evidence]


def test_the_evidence_has_a_value_that_the_change_made_stale(repo):
    repo.commit({"a.py": "# Keep the 5 newest.\nKEPT = 5\n"})
    repo.git("checkout", "-qb", "work")
    repo.commit({"a.py": "# Keep the 5 newest.\nKEPT = 10\n"})
    start(repo, since="main", changed=True)
    (unit,) = show.show(folder=str(repo.path)).units
    assert "stale-value" in [finding.check for finding in unit.evidence]


def test_the_gate_recomputes_the_set(repo):
    baseline = branch(repo)
    start(repo, since="main", changed=True)
    judge(repo, "keep")
    path = support.record_path(baseline)
    honest = repo.read(path)

    def failures(text):
        repo.write({path: text})
        return said(gate.gate(pre=True, folder=str(repo.path)))

    assert failures(honest) == ""
    outsider = "@@unit\nfile: m0.py\nlines: 3\ndisposition: regenerable → delete\nbasis: plain\n"
    assert "outside the lines of the scope" in failures(honest + outsider)
    wider = honest.replace("scope: ", "scope: m0.py:3-3,") + outsider
    assert "m0.py:3 this unit is not among those that the change touched" in failures(wider)
    fewer = re.sub(r",m1.py:\S+", "", honest.rpartition("@@unit")[0])
    assert "m1.py:19 the scope is narrower than the" in failures(fewer)
    assert "narrower" in failures(honest.replace("selection: changed\n", ""))
    assert "floors disagree" in failures(wider.replace("floor: git", "floor: self-report"))
    assert "is unknown" in failures(honest.replace("selection: changed", "selection: some"))
    assert "needs a change" in failures(re.sub("floor_since: .*\n", "", honest))
    repo.commit(
        {path: honest, "m0.py": repo.read("m0.py").replace("# Callers of f0_0 hold lock 0.\n", "")},
        "consolidation: x",
    )
    assert "not authorized" in said(gate.gate(folder=str(repo.path)))


def test_a_split_keeps_to_the_set(repo):
    branch(repo, 1, config={"REMOVAL_JUDGEMENT_CAP": 2})
    repo.commit({"m0.py": repo.read("m0.py") + "".join(map(NEW.format, (1, 2, 3)))})
    here = str(repo.path)
    start(repo, since="main", changed=True)
    judge(repo, "keep", "up 0")
    judge(repo, "regenerable")
    assert judging.split(folder=here).waiting == 1
    finish(repo)
    resumed = judging.resume(folder=here)
    assert (resumed.pending, texts(repo)) == (0, ["# Adds up 3."])
    finish(repo)
    assert repo.read("m0.py").count("Adds up") == 1


def test_a_rebase_takes_in_what_the_branch_gained_and_not_what_main_did(repo):
    branch(repo)
    here = str(repo.path)
    start(repo, since="main", changed=True)
    judge(repo, "regenerable")
    finish(repo)
    repo.git("checkout", "-q", "main")
    repo.commit({"m0.py": "# From main.\nimport os\n" + large("f0_", 4), "n.py": large("n")})
    repo.git("checkout", "-q", "work")
    repo.git("rebase", "-q", "main")
    assert judging.resume(folder=here).pending == 0
    assert texts(repo) == ["# Adds up 0.", "# Adds up 1."]
    finish(repo)
    repo.commit({"o.py": NEW.format(8)})
    start(repo, since="main", changed=True)
    judge(repo, "keep")
    repo.write({"p.py": NEW.format(9)}).git("add", "p.py")
    repo.git("commit", "-qm", "More")
    assert judging.resume(folder=here).pending == 1
    assert texts(repo) == ["# Adds up 8.", "# Adds up 9."]


DEAD = "import os\n\n# total = compute(1, 2)\n# print(total)\n\n# The lock is held here.\nx = 1\n"


def test_a_pass_from_the_audit(repo, monkeypatch, tmp_path):
    baseline = repo.commit({"a.py": DEAD, "lib/b.py": DEAD, "c.py": large("c", 2)})
    here = str(repo.path)
    assert start(repo, scope=["lib"], from_audit=True).floor == "self-report"
    path = support.record_path(baseline)
    judge(repo, "regenerable")
    repo.write({path: repo.read(path).replace("floor: self-report", "floor: git")})
    assert "floors disagree" in said(gate.gate(pre=True, folder=here))
    (repo.path / path).unlink()
    monkeypatch.setenv("COMMENTREE_CACHE_DIR", str(tmp_path / "author"))
    started = start(repo, from_audit=True)
    assert (tmp_path / "author").exists()
    assert (started.floor, started.scope) == ("git", ["a.py:3-3", "lib/b.py:3-3"])
    judge(repo, "regenerable")
    assert "2 units with a finding of the audit" in said(finish(repo), "ok")
    repo.commit({".consolidation.json": {"exclude": ["lib"]}})
    monkeypatch.setenv("COMMENTREE_CACHE_DIR", str(tmp_path / "gate"))
    assert said(gate.gate(base=baseline, folder=here)) == ""
    assert not (tmp_path / "gate").exists()


def test_a_pass_from_the_audit_is_split_and_resumed(repo):
    dead = "".join(DEAD.replace("(1,", f"({n},") + "\n" for n in range(3))
    repo.commit({"a.py": dead, "b.py": DEAD, ".consolidation.json": {"REMOVAL_JUDGEMENT_CAP": 2}})
    here = str(repo.path)
    assert start(repo, from_audit=True).entries == 4
    judge(repo, "regenerable")
    assert judging.split(folder=here).waiting == 2
    finish(repo)
    resumed = judging.resume(folder=here)
    assert (resumed.entries, resumed.pending) == (2, 0)
    finish(repo)
    left = repo.read("a.py") + repo.read("b.py")
    assert (left.count("compute"), left.count("The lock is held")) == (0, 4)


def test_a_set_that_is_empty_or_ill_asked_is_an_error(repo):
    repo.commit({"a.py": large("a", 1)})
    for options, cause in [
        ({"since": "HEAD", "changed": True}, "no unprotected unit that the change touched"),
        ({"from_audit": True}, "no unprotected unit with a finding"),
        ({"changed": True}, "needs a change"),
        ({"changed": True, "from_audit": True}, "exclude each other"),
        ({"lanes": ["todo"], "scope": ["."]}, "Add --from-audit"),
    ]:
        with pytest.raises(CommentreeError, match=cause):
            start(repo, **options)


def test_a_selection_by_another_version_s_lanes_is_taken_from_the_stored_list(repo):
    path = support.record_path(repo.commit({"a.py": DEAD}))
    start(repo, from_audit=True, lanes=["commented-out-code"])
    judge(repo, "regenerable")
    for name in (path, path.replace(".record", ".targets")):
        repo.write({name: repo.read(name).replace("audit commented-out-code", "audit todo")})
    assert "not among those" in said(gate.gate(pre=True, folder=str(repo.path)))
    repo.write({path: re.sub("version: .*\n", "", repo.read(path))})
    verdict = gate.gate(pre=True, strict=True, folder=str(repo.path))
    assert said(verdict) == ""
    assert "another version's audit chose the units" in said(verdict, "advisory")
