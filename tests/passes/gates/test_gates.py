"""Honest passes pass, and each kind of dishonest one fails with a message that names it."""

import pytest

from tests.passes.support import (
    CLEANED,
    DELETE,
    ENTRIES,
    FREEZE,
    GOES,
    KEEP,
    REWRAPPED,
    SOURCE,
    UNKEPT,
    consolidate,
    gate,
    record_path,
    said,
    typed,
)

CONFIG = ".consolidation.json"
THAWED = CLEANED.replace("with\n# PCI-DSS", "with PCI-DSS\n#")


@pytest.fixture
def baseline(repo):
    return repo.commit({"a.py": SOURCE, "other.py": "x = 1  # one\n", "README.md": "a\nb\n"})


def test_an_honest_pass_with_a_rewrap_odd_paths_and_added_prose(repo):
    odd = "dé jà/ü, [x].py"
    baseline = repo.commit({"a.py": SOURCE, odd: SOURCE, "bare.py": "x = 1\n", "README.md": "a"})
    repo.commit({"a.py": REWRAPPED.replace("def ", f"{GOES}def ")}, "Mechanical: re-wrap")
    entries = (*ENTRIES, *((f'"{odd}"', *entry[1:]) for entry in ENTRIES))
    files = {"a.py": REWRAPPED, odd: CLEANED, "README.md": "a\nb\n"}
    consolidate(repo, baseline, files, entries, scope=f'a.py,"{odd}",bare.py')
    for verdict in (gate(repo), gate(repo, cwd="dé jà")):
        assert said(verdict) == ""
        assert "2 units removed" in said(verdict, "ok")
        assert "4 lines removed" in said(verdict, "ok")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.py": SOURCE.replace("# to n.\n", "")}, "a.py:3 only part of this unit"),
        ({"a.py": UNKEPT}, "a.py:6 a comment was removed, but not authorized"),
        ({"a.py": CLEANED.replace("    return n + 1\n", "    pass\n")}, "code changed"),
        ({"a.py": CLEANED.replace("import os  # noqa: F401\n", "")}, "code changed"),
        ({"a.py": CLEANED + "import sys\n"}, "code changed"),
        ({"a.py": CLEANED.replace("# not a comment\n", "")}, "code changed"),
        ({"a.py": CLEANED + "# new\n"}, "a comment was added"),
        ({"a.py": CLEANED.replace("never", "always")}, "a.py:6 a comment was reworded"),
        ({"a.py": CLEANED.replace("# PCI", "# not\n# PCI")}, "a.py:10 a frozen unit"),
        ({"a.py": CLEANED.replace("# PCI", "\n# PCI")}, "a.py:10 a frozen unit"),
        ({"a.py": CLEANED.replace("# Must", " # Must")}, "a.py:10 a frozen"),
        ({"a.py": THAWED}, "a.py:10 a frozen"),
        ({"a.py": CLEANED.replace("  # noqa: F401", "")}, "protected (directive)"),
        ({"a.py": CLEANED.replace("\n", "\r\n")}, "a.py:10 a frozen"),
        ({"new.py": ""}, "new.py:None this new file"),
        ({"constraints.txt": "# floor: git\nevil==1\n"}, "this new file"),
        ({"other.py": "x = 1\n"}, "other.py:None this file changed, and is outside the scope"),
        ({"README.md": "a\nc\n"}, "may only gain lines"),
        ({CONFIG: {"REMOVED_LINE_CAP": 999}}, "this new file"),
    ],
)
def test_a_dishonest_edit(repo, baseline, files, message):
    consolidate(repo, baseline, {"a.py": CLEANED} | files)
    assert message in said(gate(repo))


@pytest.mark.parametrize(
    ("entries", "header", "message"),
    [
        ((("a.py", "3-7", *DELETE[2:]), FREEZE), {}, "range of the entry a.py:3-7 matches no unit"),
        ((DELETE, DELETE, FREEZE), {}, "duplicate entry"),
        ((DELETE, DELETE, FREEZE), {}, "a.py:6-7 has no entry"),
        (((*DELETE, "id: 0123456789abcdef"), KEEP, FREEZE), {}, "has the id"),
        (((*DELETE, "retained: unsafe"), KEEP, FREEZE), {}, "says is retained"),
        ((*ENTRIES, ("a.py", "1", "keep", "line 1")), {}, "for a protected unit"),
        ((*ENTRIES, ("a.py", "13", "keep", "line 1")), {}, "matches no unit"),
        (ENTRIES, {"scope": "a.py:5-20"}, "outside the lines of the scope"),
        (ENTRIES, {"scope": "a.py,gone.py"}, "gone.py:None this scope file cannot be judged"),
        (ENTRIES, {"scope": "a.py,README.md"}, "unknown language"),
        (ENTRIES, {"baseline_sha": "HEAD"}, "'HEAD' is no commit id"),
        (ENTRIES, {"rule_digest": "0" * 16}, "the rule exact has changed"),
        (ENTRIES, {"floor_observed": "2999-01-01"}, "in the future"),
        (ENTRIES, {"floor_observed": "2001-01-01T10:00"}, "stale"),
        (ENTRIES, {"floor_observed": "HEAD"}, "cannot be resolved"),
        (ENTRIES, {"floor": "graph"}, "no target set"),
        ((DELETE, (*KEEP[:3], "it is true"), FREEZE), {}, "needs a citation"),
        ((DELETE, (*KEEP[:3], "see other.py:2"), FREEZE), {}, "names no line that exists"),
        (((*DELETE[:3], "adds one"), KEEP, FREEZE), {}, "the comment's own words"),
        (((*DELETE[:2], "obsolete", "absent: x"), KEEP, FREEZE), {}, "other.py has it in code"),
        (((*DELETE[:2], "adr", ""), KEEP, FREEZE), {}, "no decision record"),
        (((*DELETE[:2], "adr", "", "adr: README.md"), KEEP, FREEZE), {}, "no decision record"),
        (((*DELETE[:2], "ruled", "asked"), KEEP, FREEZE), {}, "has no ruling"),
    ],
)
def test_a_dishonest_record(repo, baseline, entries, header, message):
    record = typed(baseline, entries, **header)
    files = {"a.py": CLEANED, "README.md": "a\nb\nAdds one\n", record_path(baseline): record}
    repo.commit(files, "consolidation: x")
    assert message in said(gate(repo))


@pytest.mark.parametrize(
    ("entry", "files"),
    [
        (("obsolete", "absent: one"), {}),
        (("obsolete", "replaced by (other.py:1)"), {}),
        (("adr", ""), {"docs/adr/0001-one.md": "Adds one to n.\n"}),
    ],
)
def test_sound_evidence(repo, baseline, entry, files):
    consolidate(repo, baseline, {"a.py": CLEANED} | files, ((*DELETE[:2], *entry), KEEP, FREEZE))
    assert said(gate(repo)) == ""


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (CLEANED, "deletes a comment"),
        (SOURCE.replace("n + 1", "n + 2"), "code changed"),
        (SOURCE.replace("with\n# PCI-DSS", "with PCI-DSS\n#"), "touches a frozen unit"),
    ],
)
def test_a_mechanical_commit_is_proven(repo, baseline, source, message):
    repo.commit({"a.py": source}, "mechanical: re-wrap")
    consolidate(repo, baseline)
    assert any(message in line and "mechanical" in line for line in said(gate(repo)).split("\n"))


def test_code_changed_and_changed_back_fails_but_a_comment_may_return(repo, baseline):
    repo.commit({"a.py": UNKEPT}, "consolidation: too much")
    consolidate(repo, baseline)
    assert said(gate(repo)) == ""
    repo.commit({"a.py": CLEANED + "x = 1\n"}, "consolidation: sneak")
    repo.commit({"a.py": CLEANED}, "consolidation: undo")
    assert "undone later" in said(gate(repo))


@pytest.mark.parametrize("subject", ["consolidation: first", "mechanical: first"])
def test_a_late_baseline_leaves_no_commit_unchecked(repo, baseline, subject):
    late = repo.commit({"other.py": "x = 1\n"}, subject)
    consolidate(repo, late)
    assert "not the parent of the pass's first commit" in said(gate(repo))


def test_a_second_pass_is_the_open_one_and_leaves_the_first_record_alone(repo, baseline):
    consolidate(repo, baseline)
    stranded = {record_path("f" * 40): typed("f" * 40)}
    second = repo.commit(stranded | {"b.py": SOURCE}, "Squash")
    consolidate(repo, second, {"b.py": CLEANED}, [("b.py", *entry[1:]) for entry in ENTRIES])
    assert said(gate(repo)) == ""
    repo.commit({record_path(baseline): typed(baseline, [KEEP])}, "consolidation: forge")
    assert "the record of an earlier pass was changed" in said(gate(repo))


def test_the_gated_record_is_the_committed_one(repo, baseline, tmp_path):
    consolidate(repo, baseline, {"a.py": UNKEPT})
    lenient = typed(baseline, (DELETE, (*KEEP[:2], "regenerable", "plain"), FREEZE))
    (tmp_path / "outside.record").write_text(lenient)
    assert "another record" in said(gate(repo, record=str(tmp_path / "outside.record")))
    repo.git("update-index", "--assume-unchanged", record_path(baseline))
    assert "has uncommitted changes" in said(gate(repo.write({record_path(baseline): lenient})))


def test_a_record_in_a_message_or_in_a_file_of_its_own_name(repo, baseline):
    repo.commit({"a.py": CLEANED}, f"consolidation: x\n\n@@record\n{typed(baseline)}@@end\n")
    assert said(gate(repo)) == ""
    repo.commit({"pass.record": typed(baseline)}, "Add the record")
    assert said(gate(repo, record="pass.record")) == ""


@pytest.mark.parametrize(
    ("before", "after", "failing"),
    [(1, 99, True), (99, 1, True), (None, 1, True), (2, None, False)],
)
def test_a_later_cap_counts_only_where_it_is_stricter(repo, before, after, failing):
    baseline = repo.commit({"a.py": SOURCE, CONFIG: {"REMOVED_LINE_CAP": before}})
    consolidate(repo, baseline)
    repo.write({CONFIG: {"REMOVED_LINE_CAP": after}})
    assert ("lines removed, over the REMOVED_LINE_CAP of 1" in said(gate(repo))) == failing


def test_a_rule_query_is_read_at_the_baseline(repo):
    rules = {"unit_rules": {"inner": {"queries": {"python": "q.scm"}}}}
    baseline = repo.commit({"a.py": SOURCE, CONFIG: rules, "q.scm": "(module) @scope"})
    repo.write({"q.scm": "(function_definition) @scope"})
    repo.write({record_path(baseline): typed(baseline, [KEEP], unit_rule="inner")})
    assert "a.py:3-4 has no entry" in said(gate(repo, pre=True))


def test_a_git_floor_is_recomputed(repo):
    since = repo.commit({"old.py": "# c\n"})
    baseline = repo.commit({"a.py": SOURCE, "b.py": "# c\n", "vendor/v.py": "# c\n"})
    forged = {f".consolidation/{baseline[:7]}.targets": "# floor: git\na.py\n", "a.py": CLEANED}
    consolidate(repo, baseline, forged, floor="git", floor_since=since)
    assert said(gate(repo)).startswith("scope-cross-check b.py:None the scope is narrower")
    reason = "freshness exclusion: b.py is new"
    consolidate(repo, baseline, floor="git", floor_since=since, narrowing_reason=reason)
    assert said(gate(repo)) == ""


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").rstrip().encode(),
    ],
)
def test_files_as_editors_save_them_give_the_same_verdict(repo, encode):
    baseline = repo.commit({"a.py": SOURCE, CONFIG: encode('{\n"REMOVED_LINE_CAP": 1}\n')})
    stored = {
        record_path(baseline): encode(typed(baseline)),
        f".consolidation/{baseline[:7]}.targets": encode("# floor: self-report\na.py\t3-4\n"),
    }
    repo.commit({"a.py": CLEANED} | stored, "consolidation: x")
    assert [f.gate for f in gate(repo).findings if f.level == "fail"] == ["bound-check"]
