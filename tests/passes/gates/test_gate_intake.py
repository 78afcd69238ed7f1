"""What the intake allows, forbids and must hold."""

import pytest

from commentree.unit.identity import fingerprint
from tests.passes.support import CLEANED, DELETE, FREEZE, KEEP, SOURCE, consolidate, gate, said

RULED = ((*DELETE[:2], "ruled", "a person said so"), KEEP, FREEZE)


def line(fields, words="Adds one to n.", place="a.py:3"):
    return f"- 2026-01-01 `{place}` — x [{fields} unit={fingerprint(words)}]\n"


FROZEN = line("kind=unverifiable-statement", "Must comply with PCI-DSS req 3.4", "a.py:10")


def failures(repo, intake, entries=RULED):
    consolidate(repo, repo.commit({"a.py": SOURCE}), entries=entries)
    (repo.path.parent / "intake.md").write_text(intake)
    return said(gate(repo))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (line("kind=suspected-defect state=ruled ruling=abc1234 action=remove"), None),
        (line("kind=suspected-defect state=ruled ruling=abc1234"), None),
        (line("kind=suspected-defect state=ruled"), "holds no ruling"),
        (line("kind=suspected-defect state=open"), "is open"),
        (line("kind=obsolete-citation state=ruled ruling=abc1234 action=consumed"), "consumed"),
        (line("kind=suspected-defect state=ruled ruling=abc1234 applied=1234567"), "already"),
        (line("kind=suspected-defect state=ruled ruling=abc1234 repo=00000000"), "no ruling"),
        (line("kind=suspected-defect state=ruled ruling=abc1234", "Other words"), "no ruling"),
    ],
)
def test_a_ruled_removal_needs_its_own_ruling(repo, entry, message):
    found = failures(repo, FROZEN + entry)
    assert message in found if message else found == ""


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("kind=suspected-defect state=ruled ruling=abc1234 action=keep", "ruled to stay"),
        ("kind=unverifiable-statement state=ruled-external", "ruled to stay"),
        ("kind=unverifiable-statement state=open", "an open unverifiable-statement"),
    ],
)
def test_a_held_comment_stays(repo, fields, message):
    assert message in failures(repo, FROZEN + line(fields), (DELETE, KEEP, FREEZE))


def test_a_frozen_unit_must_be_escalated(repo):
    assert "a.py:10 this frozen unit was never escalated" in failures(
        repo, "", (DELETE, KEEP, FREEZE)
    )


def test_with_no_intake_the_copy_of_a_ruling_is_an_advisory(repo):
    baseline = repo.commit({"a.py": SOURCE})
    for words, level in (("Adds one to n.", "advisory"), ("Other words", "fail")):
        copy = line("kind=suspected-defect state=ruled ruling=abc1234", words).strip()
        consolidate(repo, baseline, entries=((*RULED[0], f"ruling: {copy}"), KEEP, FREEZE))
        verdict = gate(repo)
        assert verdict.verdict == level
        assert "ruling" in said(verdict, level)


def test_one_ruling_does_not_remove_two_twins(repo):
    baseline = repo.commit({"a.py": "# same\nx = 1\n# same\ny = 1\n"})
    entries = [("a.py", number, "ruled", "asked") for number in (1, 3)]
    consolidate(repo, baseline, {"a.py": "x = 1\ny = 1\n"}, entries)
    ruling = line("kind=suspected-defect state=ruled ruling=abc1234", "same", "a.py:3")
    (repo.path.parent / "intake.md").write_text(ruling)
    assert [f.line for f in gate(repo).findings if f.level == "fail"] == [1]


def test_deleting_a_line_of_a_tracked_intake_lifts_nothing(repo):
    held = FROZEN + line("kind=suspected-defect state=open")
    config = {"intake_path": "notes/intake.md"}
    baseline = repo.commit({"a.py": SOURCE, ".consolidation.json": config, "notes/intake.md": held})
    consolidate(repo, baseline, {"a.py": CLEANED, "notes/intake.md": FROZEN})
    (failure,) = said(gate(repo, intake=None)).split("\n")
    assert "an open suspected-defect" in failure


def test_a_typed_ruling_does_not_stand_in_for_a_tracked_intake_that_is_not_made_yet(repo):
    baseline = repo.commit({"a.py": SOURCE, ".consolidation.json": {"intake_path": "intake.md"}})
    ruling = line("kind=suspected-defect state=ruled ruling=abc1234").strip()
    consolidate(repo, baseline, entries=((*RULED[0], f"ruling: {ruling}"), KEEP, FREEZE))
    assert said(gate(repo)) == ""
    assert "has no ruling" in said(gate(repo, intake=None))
