"""`gate --base`, on the merge commit that CI checks out."""

import pytest

from tests.passes.support import (
    CLEANED,
    ENTRIES,
    SOURCE,
    consolidate,
    gate,
    record_path,
    said,
    typed,
)
from tests.support import Project

CONFIG = ".consolidation.json"
SECOND = [("b.py", *entry[1:]) for entry in ENTRIES]


@pytest.fixture
def baseline(repo):
    repo.commit({CONFIG: {"REMOVED_LINE_CAP": 3}})
    repo.git("switch", "--quiet", "--create", "feature")
    return repo.commit({"a.py": SOURCE, "b.py": SOURCE}, "Add a feature")


def advance_main(repo):
    repo.git("switch", "--quiet", "main")
    repo.commit({"main.py": ""}, "Move on")


def merged(repo):
    advance_main(repo)
    repo.git("switch", "--quiet", "--detach")
    repo.git("merge", "--quiet", "--no-ff", "--no-edit", "feature")
    return gate(repo, base="main")


def test_an_honest_pass_between_functional_commits(repo, baseline):
    repo.commit({"a.py": CLEANED}, "consolidation: a.py")
    repo.commit({record_path(baseline): typed(baseline)}, "Add the record")
    repo.commit({"a.py": CLEANED + "x = 1\n"}, "Go on")
    verdict = merged(repo)
    assert said(verdict) == ""
    assert "1 unit removed" in said(verdict, "ok")


def test_a_later_commit_may_revise_a_decision_record_or_retire_the_record(repo, baseline):
    relocated = ((*ENTRIES[0][:2], "adr", ""), *ENTRIES[1:])
    baseline = repo.commit({"docs/adr/1.md": "A tpyo\n", "c.py": ""}, "Decide")
    consolidate(repo, baseline, entries=relocated)
    repo.commit({"docs/adr/2.md": "Adds one to n.\n"}, "Write the decision down")
    repo.commit({"docs/adr/1.md": "A typo\n"}, "Mend a typo")
    repo.git("rm", "--quiet", record_path(baseline))
    repo.commit(message="Retire the record")
    verdict = merged(repo)
    assert said(verdict) == ""
    assert "1 unit removed" in said(verdict, "ok")


def test_the_caps_hold_for_the_sum_and_come_from_the_base(repo, baseline):
    raised = repo.commit({CONFIG: {"REMOVED_LINE_CAP": 99}}, "Raise the cap")
    consolidate(repo, consolidate(repo, raised), {"b.py": CLEANED}, SECOND)
    (failure,) = said(merged(repo)).split("\n")
    assert "4 lines removed in the sum of 2 passes, over the REMOVED_LINE_CAP of 3" in failure


@pytest.mark.parametrize(
    ("subject", "message"),
    [("consolidation: b.py", "has no record"), ("mechanical: b.py", "deletes a comment")],
)
def test_a_commit_that_no_record_covers(repo, baseline, subject, message):
    consolidate(repo, baseline)
    repo.commit({"c.py": ""}, "Go on")
    repo.commit({"b.py": CLEANED}, subject)
    assert message in said(merged(repo))


def test_a_functional_commit_inside_the_unit(repo, baseline):
    repo.commit({"c.py": ""}, "Sneak")
    consolidate(repo, baseline)
    assert '"Sneak" is inside the pass' in said(merged(repo))


def test_a_record_edited_after_its_unit(repo, baseline):
    consolidate(repo, baseline)
    repo.commit({"c.py": "", record_path(baseline): typed(baseline, SECOND)}, "Go on")
    assert "edited after its pass" in said(merged(repo))


def test_a_rebased_pass_is_told_to_resume(repo, baseline):
    consolidate(repo, baseline)
    advance_main(repo)
    repo.git("rebase", "--quiet", "main", "feature")
    for verdict in (gate(repo, base="main"), gate(repo)):
        assert "start --resume" in said(verdict)


def test_a_squashed_record_gets_a_note(repo, baseline):
    consolidate(repo, baseline)
    repo.git("reset", "--quiet", "--soft", "main")
    repo.commit(message="Add a feature, and clean up")
    verdict = merged(repo)
    assert said(verdict) == ""
    assert "arrived by squash" in said(verdict, "note")


def test_a_shallow_clone_is_told_what_to_fetch(repo, baseline, tmp_path):
    consolidate(repo, baseline)
    shallow = tmp_path / "shallow"
    repo.git("clone", "--quiet", "--depth=1", "--no-single-branch", repo.path.as_uri(), shallow)
    for base in ("origin/main", "absent", None):
        assert "git fetch --unshallow" in said(gate(Project(shallow), base=base))
