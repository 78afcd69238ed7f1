"""Records of the regex script: honest ones pass, and what it let through does not."""

import re

import pytest

from tests.passes.support import (
    CLEANED,
    DELETE,
    FREEZE,
    KEEP,
    SOURCE,
    consolidate,
    gate,
    said,
    typed,
)

OLD = {"format": None, "unit_rule": "comment"}


@pytest.mark.parametrize(
    ("name", "source", "gone", "message"),
    [
        ("a.sh", "cat <<E\n# data\nE\n", "# data\n", "code changed"),
        ("a.c", '#define G "dir/*"\nint x;\n/* c */\n', "int x;\n", "code changed"),
        ("a.go", "// Copyright 2020 X\n\npackage a\n", "// Copyright 2020 X\n", "(license)"),
    ],
)
def test_what_a_regex_takes_for_a_plain_comment(repo, name, source, gone, message):
    baseline = repo.commit({name: source})
    line = source[: source.index(gone)].count("\n") + 1
    entries = [(name, line, "regenerable", "plain to see")]
    files = {name: source.replace(gone, "")}
    consolidate(repo, baseline, files, entries, format=None, unit_rule="comment")
    assert message in said(gate(repo))


def test_a_record_of_the_regex_script_is_not_blamed_for_its_blind_spots(repo):
    files = {"a.py": SOURCE, "main.tf": "# note\nx = 1\n", "a.lhs": "-- c\n"}
    baseline = repo.commit(files)
    entries = (DELETE, (*KEEP[:3], "it is true"), FREEZE, ("a.py", "13", "keep", "line 1"))
    header = {"format": None, "unit_rule": "comment (runs)", "scope": ",".join(files)}
    consolidate(repo, baseline, None, entries, **header)
    verdict = gate(repo)
    assert said(verdict) == ""
    assert "a.py:13 covers what is no comment" in said(verdict, "note")
    for advice in ("main.tf:1 the regex script could not see", "a.lhs:None", "needs a citation"):
        assert advice in said(verdict, "advisory")
    repo.commit({"main.tf": "x = 1\n"}, "consolidation: more")
    assert "main.tf:1 a comment was removed" in said(gate(repo))


def test_a_unit_of_the_rule_comment_does_not_own_what_it_encloses(repo):
    baseline = repo.commit({"a.c": "/* a */ int x; // kept\n// b\nint y;\n"})
    entries = [("a.c", "1-2", "regenerable", "the names")]
    consolidate(repo, baseline, {"a.c": "int x; // kept\nint y;\n"}, entries, unit_rule="comment")
    assert said(gate(repo)) == ""
    repo.commit({"a.c": "int x;\nint y;\n"}, "consolidation: more")
    assert "in no unit of the rule comment" in said(gate(repo))


@pytest.mark.parametrize(
    ("name", "source", "lines"),
    [
        ("a.js", 'glob("src/*")\nrun()\n/* real */\n', "1-3"),
        ("a.yml", "run: |\n  a\n  # in a string\n# real\nb: 1\n", "3-4"),
    ],
)
def test_a_misreading_that_takes_in_a_real_comment_freezes_it(repo, name, source, lines):
    baseline = repo.commit({name: source})
    consolidate(repo, baseline, {}, [(name, lines, "keep", "line 1")], **OLD)
    verdict = gate(repo)
    assert said(verdict) == ""
    assert "must stay as it is" in said(verdict, "advisory")
    repo.commit({name: re.sub(".* real.*\n", "", source)}, "consolidation: more")
    assert "not authorized" in said(gate(repo))


@pytest.mark.parametrize("lines", ["6-8", "5-7", "6", "6-11"])
def test_a_wrong_range_is_no_misreading(repo, lines):
    entries = (DELETE, ("a.py", lines, *KEEP[2:]), FREEZE)
    consolidate(repo, repo.commit({"a.py": SOURCE}), None, entries, **OLD)
    assert f"a.py:{lines} matches no unit" in said(gate(repo))


@pytest.mark.parametrize("name", ["pass.rec", "notes/record.md", "RECORD"])
@pytest.mark.parametrize("listed", ["targets.out", "pass.targets"])
def test_a_record_is_known_by_its_content_wherever_it_is_kept(repo, name, listed):
    baseline = repo.commit({"a.py": SOURCE})
    repo.commit({"a.py": CLEANED}, "consolidation: a.py")
    repo.commit({name: typed(baseline, **OLD), listed: "# floor: git\na.py\n"}, "Add both")
    assert "1 unit removed" in said(gate(repo, base=baseline), "ok")


def test_a_build_file_is_no_target_set(repo):
    baseline = repo.commit({"a.py": SOURCE})
    build = f"<Project><!--\n{typed(baseline)}# floor: self-report\n--></Project>\n"
    consolidate(repo, baseline, {"a.py": CLEANED, "b.targets": build})
    assert "b.targets:None this new file" in said(gate(repo, target_set="b.targets"))
