import json
import shlex
import subprocess

import pytest

from commentree.corpus.workspace import Workspace
from commentree.passes.judge import opening
from commentree.service.ledger import ledger
from commentree.service.scanning import ScanRequest
from tests.authoring import ask, invoke
from tests.passes.support import SOURCE, apply, begin, consolidate, judge

LOCK = "# The caller holds the lock.\ndef take(n):\n    return n + 1\n\n\n"
REST = "".join(f"# Reason {name}.\n{name} = 1  # noqa\n\n" for name in "abc")
CODE = f"{LOCK}# Gone soon.\nx = 1\n\n{REST}"
channels = pytest.mark.parametrize("channel", ["file", "message"])


def tally(repo, **options):
    """Units, examined and stale, of each file that has any."""
    scan = ScanRequest(folder=str(repo.path), jobs=1, **options)
    files = ledger(scan, by_file=True).rows
    assert scan.log().warnings == []
    return {row.key: (row.units, row.examined, row.stale) for row in files if row.units}


def make_pass(repo, files=None, channel="file"):
    begin(repo, files or {"src/a.py": CODE}, regenerable="Gone")
    apply(repo, commit=True, channel=channel)


def pass_over(repo, *scope):
    with Workspace(str(repo.path), jobs=1) as workspace:
        opening.start(workspace, list(scope))
    judge(repo, "keep")
    apply(repo, commit=True)


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.commit({path: repo.read(path).replace(old, new)})


def forget_other_commits(repo):
    repo.git("update-ref", "-d", "ORIG_HEAD")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "--quiet", "--prune=now")


def test_only_a_committed_record_earns_credit(repo):
    assert tally(repo.write({"src/a.py": CODE})) == {"src/a.py": (5, 0, 0)}
    begin(repo, {"src/a.py": CODE}, regenerable="Gone")
    assert tally(repo) == {"src/a.py": (5, 0, 0)}
    apply(repo, commit=True)
    assert tally(repo) == {"src/a.py": (4, 4, 0)}
    repo.git("rm", "-r", "--quiet", ".consolidation")
    repo.commit()
    assert tally(repo) == {"src/a.py": (4, 4, 0)}


@channels
def test_changed_code_is_stale_and_changed_words_are_new(repo, channel):
    make_pass(repo, channel=channel)
    edit(repo, "src/a.py", "# The caller holds", "import os\n\n# The caller\n# holds")
    assert tally(repo) == {"src/a.py": (4, 4, 0)}
    edit(repo, "src/a.py", "n + 1", "n + 2")
    assert tally(repo) == {"src/a.py": (4, 3, 1)}
    edit(repo, "src/a.py", "Reason b", "Another reason")
    assert tally(repo) == {"src/a.py": (4, 2, 1)}
    pass_over(repo, "src")
    assert tally(repo) == {"src/a.py": (4, 4, 0)}


@channels
def test_credit_follows_renames(repo, channel):
    make_pass(repo, channel=channel)
    for old, new in (("src", "lib"), ("lib/a.py", "lib/b c.py")):
        repo.git("mv", old, new)
        repo.commit()
    edit(repo, "lib/b c.py", "n + 1", "n + 2")
    assert tally(repo) == {"lib/b c.py": (4, 3, 1)}
    repo.commit({"src/a.py": "# New.\ny = 1\n"})
    assert tally(repo) == {"lib/b c.py": (4, 3, 1), "src/a.py": (1, 0, 0)}
    (repo.path / "lib/b c.py").rename(repo.path / "d.py")
    assert tally(repo)["d.py"] == (4, 3, 1)


@channels
@pytest.mark.parametrize("how", ["rebase", "squash"])
def test_credit_outlives_the_commits_of_its_pass(repo, channel, how):
    repo.commit({"z.py": "z = 1\n"})
    repo.git("switch", "--quiet", "--create", "feature")
    make_pass(repo, channel=channel)
    baseline = repo.git("rev-parse", "HEAD~")
    repo.git("switch", "--quiet", "main")
    repo.commit({"z.py": "# Unjudged.\nz = 2\n"})
    if how == "rebase":
        repo.git("rebase", "--quiet", "main", "feature")
    else:
        repo.git("merge", "--squash", "feature")
        repo.git("-c", "core.editor=true", "commit", "--quiet")
        repo.git("branch", "-D", "feature")
    forget_other_commits(repo)
    assert baseline not in repo.git("cat-file", "--batch-all-objects", "--batch-check")
    assert tally(repo) == {"src/a.py": (4, 4, 0), "z.py": (1, 0, 0)}
    repo.git("mv", "src/a.py", "b.py")
    edit(repo, "b.py", "n + 1", "n + 2")
    assert tally(repo)["b.py"] == (4, 3, 1)


@channels
def test_credit_survives_a_rebase_over_a_rename(repo, channel):
    repo.commit({"src/a.py": CODE})
    repo.git("switch", "--quiet", "--create", "feature")
    make_pass(repo, {"z.py": "z = 1\n"}, channel)
    repo.git("switch", "--quiet", "main")
    repo.git("mv", "src", "lib")
    repo.commit()
    repo.git("rebase", "--quiet", "main", "feature")
    assert tally(repo) == {"lib/a.py": (4, 4, 0)}
    forget_other_commits(repo)
    assert tally(repo) == {"lib/a.py": (4, 4, 0)}


def test_credit_moves_with_a_function_but_not_to_a_copy_or_an_old_twin(repo):
    repo.commit({"src/a.py": LOCK + REST, "twin.py": LOCK, "b.py": "y = 1\n"})
    pass_over(repo, "src")
    for old, new in (("twin.py", "between.py"), ("between.py", "renamed.py")):
        repo.git("mv", old, new)
        repo.commit()
    repo.commit({"b.py": LOCK})
    assert tally(repo) == {"b.py": (1, 0, 0), "renamed.py": (1, 0, 0), "src/a.py": (4, 4, 0)}
    repo.commit({"src/a.py": REST})
    for _ in ("cold", "warm"):
        assert tally(repo) == {"b.py": (1, 1, 0), "renamed.py": (1, 0, 0), "src/a.py": (3, 3, 0)}
    repo.commit({"b.py": "y = 1\n"})
    assert tally(repo) == {"renamed.py": (1, 0, 0), "src/a.py": (3, 3, 0)}


def test_a_move_to_other_code_is_stale_unless_the_words_are_a_coincidence(repo):
    repo.commit({"a.py": LOCK + REST})
    pass_over(repo, "a.py")
    moved = {"a.py": "", "b.py": LOCK.replace("n + 1", "n"), "new/c.py": "# Reason a.\nother()\n"}
    repo.commit(moved)
    assert tally(repo) == {"b.py": (1, 0, 1), "new/c.py": (1, 0, 0)}
    assert repo.json("ledger")["rows"][1]["last_pass"] is None


def test_a_typed_record_and_another_rule_earn_credit_too(repo):
    consolidate(repo, repo.commit({"a.py": SOURCE}))
    assert tally(repo) == {"a.py": (2, 2, 0)}
    assert tally(repo, rule="atomic") == {"a.py": (4, 4, 0)}


@pytest.mark.parametrize(
    "content", [b"\0\1", b"", b"# @generated\nx = 1\n", b"x" * 20_000_000], ids=len
)
def test_a_judged_file_may_become_anything(repo, content):
    make_pass(repo, {"a.py": CODE, "b.py": "# Stays.\nb = 1\n"})
    assert tally(repo.write({"a.py": content})) == {"b.py": (1, 1, 0)}


def test_a_shallow_clone_and_a_broken_record_are_named(repo, folder):
    make_pass(repo)
    repo.commit({".consolidation/abcd.record": "baseline_sha: HEAD\n"})
    folder.git("clone", "--quiet", "--depth=1", repo.path.as_uri(), ".")
    done = folder.run("ledger", "--format", "json")
    assert json.loads(done.stdout)["rows"][0]["examined"] == 4
    assert "this clone is shallow" in done.stderr
    assert "abcd.record:1" in done.stderr


def test_it_opens_with_the_backlog_and_a_split_loses_nothing(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-02T12:00Z")
    code = "# A vendor says so.\nv = 1\n" + "".join(
        f"\n# Gone {n}.\ng{n} = 1\n\n# Stays {n}.\ns{n} = 1\n" for n in range(3)
    )
    config = {"REMOVAL_JUDGEMENT_CAP": 2}
    begin(repo, {"src/a.py": code, ".consolidation.json": config}, regenerable="Gone")
    judge(repo, "unverifiable", "vendor")
    invoke("split")
    invoke("apply", "--commit")
    assert invoke("ledger").startswith(
        "Backlog: 1 open escalation, 2 judgements waiting after a split\n  src/a.py:1  "
    )
    found = ask("ledger")
    assert [each["line"] for each in found["backlog"]["escalations"]] == [1]
    assert found["rows"] == [
        {"key": "src", "units": 5, "examined": 3, "stale": 0, "last_pass": "2020-01-02"}
    ]
    assert ask("ledger", ".consolidation.json")["backlog"]["escalations"] == []
    invoke("start", "--resume")
    invoke("apply", "--commit")
    assert ask("ledger")["backlog"]["waiting"] == []
    assert tally(repo) == {"src/a.py": (4, 4, 0)}


def test_next_goes_from_never_examined_to_least_covered_to_oldest(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    repo.commit({"big one/a.py": LOCK + REST, "big one/sub/b.py": REST, "small/c.py": LOCK})

    for day, key in enumerate(["big one", "big one/sub", "small"], 1):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2020-01-0{day}T12:00Z")
        *_, said, command = invoke("ledger", "..", "--next", cwd="small").splitlines()
        assert said.startswith(f"Next: {key}, because it was never examined")
        invoke(*shlex.split(command)[1:], cwd="small")
        judge(repo, "keep")
        apply(repo, commit=True)
    assert "its pass of 2020-01-01 is the oldest" in ask("ledger", "--next")["next"]["reason"]
    edit(repo, "big one/sub/b.py", "a = 1", "a = 2")
    assert ask("ledger", "--next", "--depth", 1)["next"] == {
        "key": "big one",
        "reason": "it is the least covered: 6 of 7 examined, 1 stale, 1 to judge",
        "command": "commentree start --unexamined --scope 'big one'",
    }


def test_a_pass_over_what_is_unexamined_stays_so_through_a_rebase_and_a_split(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    make_pass(repo, {"a.py": LOCK + REST, "b.py": CODE, "c.py": LOCK})
    gone = [f"# Gone {n}.\ng{n} = 1\n\n" for n in range(3)]
    config = {"REMOVAL_JUDGEMENT_CAP": 2}
    repo.commit({"a.py": gone[0] + LOCK + gone[1] + REST + gone[2], ".consolidation.json": config})
    assert ask("start", "--unexamined", "--scope", ".")["entries"] == 3
    judge(repo, "regenerable")
    repo.write({"a.py": "import os\n\n" + repo.read("a.py")})
    repo.git("commit", "--quiet", "--message", "Move on", "a.py")
    resumed = ask("start", "--resume")
    assert (resumed["entries"], resumed["pending"]) == (3, 0)
    invoke("split")
    invoke("apply", "--commit")
    invoke("gate")
    resumed = ask("start", "--resume")
    assert (resumed["entries"], resumed["pending"]) == (1, 0)
    invoke("apply", "--commit")
    invoke("gate")
    assert tally(repo) == {"a.py": (4, 4, 0), "b.py": (4, 4, 0), "c.py": (1, 1, 0)}


def test_outside_git_it_says_what_to_do(folder):
    assert "inside a git repository" in folder.write({"a.py": LOCK}).run("ledger", status=1).stderr


def test_git_is_started_as_often_for_a_thousand_commits_as_for_ten(repo, monkeypatch):
    for n in range(4):
        repo.commit({f"{n}.py": f"# Moves {n}.\nx = 1\n"})
        pass_over(repo, f"{n}.py")
        repo.commit({f"{n}.py": "x = 1\n", f"to{n}.py": f"# Moves {n}.\nx = 1\n"})
    repo.git("rm", "--quiet", "0.py")
    commit = "commit refs/heads/main\ncommitter T <t@example.invalid> 2000000000 +0000\ndata 1\nx\n"
    change = "M 100644 inline log.txt\ndata 5\n{:05}\n"
    started = []
    for count in (10, 1000):
        stream = f"{commit}from {repo.commit()}\n"
        stream += "".join(commit + change.format(n) for n in range(count))
        subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.path, input=stream.encode())
        repo.git("reset", "--quiet", "--hard")
        assert tally(repo) == {f"to{n}.py": (1, 1, 0) for n in range(4)}
        trace = repo.path.parent / f"trace{count}"
        with monkeypatch.context() as patch:
            patch.setenv("GIT_TRACE", str(trace))
            tally(repo)
        started.append(trace.read_text().count("built-in: git"))
    assert int(repo.git("rev-list", "--count", "HEAD")) > 1000
    assert started[0] == started[1] < 30
