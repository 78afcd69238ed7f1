"""`gate --base` on what a rebase or a squash merge queue makes of a pass."""

import re

import pytest

from tests.authoring import invoke
from tests.passes.support import CLEANED, SOURCE, UNKEPT, apply, begin, gate, judge, said

REST = "\n\ndef rest():\n    a = 1\n    b = 2\n    return a + b\n"
LATER = REST + "\n\n# Main added this.\nlater = 1\n"


@pytest.fixture
def branch(repo):
    repo.commit({"a.py": SOURCE + REST})
    repo.git("switch", "--quiet", "--create", "feature")
    return repo


def queue(repo, on_main, subject=None, forget=False):
    """Move main on, and put the branch on top: rebased, or with a subject squashed."""
    repo.git("switch", "--quiet", "main")
    repo.commit(on_main, "Move on")
    repo.git("switch", "--quiet", "--detach", "main" if subject else "feature")
    if subject:
        repo.git("merge", "--quiet", "--squash", "feature")
        repo.commit(message=subject)
    else:
        repo.git("rebase", "--quiet", "main")
    if forget:
        repo.git("branch", "--quiet", "-D", "feature")
        repo.git("reflog", "expire", "--expire=now", "--all")
        repo.git("gc", "--quiet", "--prune=now")
    return gate(repo, base="main")


def amended(repo, files):
    repo.write(files).git("commit", "--quiet", "--all", "--amend", "--no-edit")
    return said(gate(repo, base="main"))


@pytest.mark.parametrize("subject", [None, "consolidation: tidy (#7)", "Tidy comments (#7)"])
def test_the_same_change_is_gated_and_any_other_is_not(branch, subject):
    begin(branch, {"a.py": SOURCE + REST}, regenerable="Adds", unverifiable="PCI")
    apply(branch, commit=True)
    verdict = queue(branch, {"a.py": SOURCE + LATER}, subject)
    assert said(verdict) == ""
    assert "1 unit removed, all authorized" in said(verdict, "ok")
    if subject and subject.startswith("Tidy"):
        assert amended(branch, {"a.py": UNKEPT + LATER}) == ""
        assert "is not gated" in said(gate(branch, base="main"), "note")
        return
    for files, fault in (
        ({"a.py": UNKEPT + LATER}, "not authorized: it is `still true"),
        ({"a.py": CLEANED + LATER.replace("# Main added this.\n", "")}, "no single judged entry"),
        ({"a.py": CLEANED.replace("n + 1", "n + 2") + LATER}, "removal-authorization-check a.py:8"),
    ):
        assert fault in amended(branch, files)


def test_a_removal_whose_code_changed_on_main_must_be_judged_again(branch):
    begin(branch, {"a.py": SOURCE + REST}, regenerable="Adds")
    apply(branch, commit=True)
    failure = said(queue(branch, {"a.py": SOURCE.replace("n + 1", "n + 2") + REST}))
    assert "a.py:3 this comment or its code is not the same" in failure
    assert "start --resume" in failure


@pytest.mark.parametrize("channel", ["file", "message"])
def test_two_passes_after_a_feature_whose_commits_this_clone_lacks(branch, channel):
    intake = ("--intake", branch.path.parent / "intake.md")
    first = branch.commit({"b.py": SOURCE}, "Add a feature")
    invoke("start", "--since", "main", *intake, cwd=branch.path)
    judge(branch, "regenerable", "Adds")
    judge(branch, "unverifiable", "PCI")
    judge(branch, "keep")
    apply(branch, commit=True, channel=channel)
    invoke("intake", "rule", "b.py:8", "--remove", *intake, cwd=branch.path)
    invoke("start", "--scope", "b.py", *intake, cwd=branch.path)
    judge(branch, "ruled", "PCI")
    judge(branch, "keep")
    apply(branch, commit=True, channel=channel)
    verdict = queue(branch, {"c.py": SOURCE}, forget=True)
    assert first not in branch.git("cat-file", "--batch-all-objects", "--batch-check")
    assert said(verdict) == ""
    assert said(verdict, "ok").count("1 unit removed, all authorized") == 2
    assert "not authorized" in amended(branch, {"b.py": re.sub("    #.*\n", "", CLEANED)})


def test_the_branch_s_own_commit_inside_the_unit_still_fails(branch):
    baseline = begin(branch, {"a.py": SOURCE + REST}, regenerable="Adds")
    made = apply(branch, commit=True).committed
    branch.git("reset", "--quiet", "--hard", baseline)
    branch.commit({"c.py": ""}, "Sneak")
    branch.git("cherry-pick", made)
    assert '"Sneak" is inside the pass' in said(gate(branch, base="main"))
