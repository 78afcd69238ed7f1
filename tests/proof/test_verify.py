"""`commentree verify`, on real repositories."""

import os
import shlex
import subprocess

import pytest

from tests.passes.support import apply, begin
from tests.support import COMMAND, ROOT

OLD = "# why\nx = 1  # noqa\n"
BARE = "x = 1  # noqa\n"


def test_it_compares_the_working_tree_the_index_or_two_commits(repo):
    first = repo.commit({"é/a b.py": OLD})
    assert repo.run("verify").stdout == "ok nothing changed\n"
    repo.write({"é/a b.py": BARE}).git("add", "--all")
    repo.write({"é/a b.py": "x = 2  # noqa\n"})
    assert repo.run("verify", "--staged", cwd="é").stdout.endswith("1 comment removed\n")
    assert repo.run("verify", cwd="é", status=1).stdout.startswith("FAIL a b.py:1: code changed")
    repo.git("commit", "--quiet", "--message", "Tidy")
    repo.run("verify", first, "HEAD")
    repo.run("verify", first, status=1)


def test_each_file_without_a_proof_is_named(repo):
    names = ("gone.py", "mode.py", "notes.unknown", "guarded.py", "crash.yaml", "fine.py")
    repo.commit(dict.fromkeys(names, OLD))
    (repo.path / "gone.py").unlink()
    (repo.path / "mode.py").chmod(0o755)
    repo.write({"new.py": "# a\n", "notes.unknown": BARE, "guarded.py": "x = 1\n"})
    repo.write({"crash.yaml": "- " * 300 + "# a", "fine.py": "# other\n" + BARE})
    report = repo.json("verify", status=1)
    said = {f["path"]: " ".join(p["message"] for p in f["problems"]) for f in report["files"]}
    assert said.pop("fine.py") == "" and said.pop("crash.yaml")
    words = {"gone.py": "deleted", "mode.py": "mode", "new.py": "is new"}
    words |= {"notes.unknown": "unknown language", "guarded.py": "protected"}
    assert {path: words[path] in text for path, text in said.items()} == dict.fromkeys(words, True)


def test_no_setting_or_attribute_hides_a_change(repo):
    repo.commit({"a.py": OLD, ".gitattributes": "*.py -diff\n"})
    repo.git("config", "diff.external", "true")
    repo.git("update-index", "--assume-unchanged", "a.py")
    repo.write({"a.py": OLD + "y = 2\n"}).run("verify", status=1)


def test_a_checkout_that_converts_line_endings_changes_no_string(repo):
    repo.commit({"a.sh": "# a\nb\n", ".gitattributes": "*.sh text eol=crlf\n"})
    repo.write({"a.sh": "b\r\n"}).run("verify")


def test_a_change_cannot_lift_its_own_protection(repo):
    repo.commit({"a.py": "# KEEP\nx\n", ".consolidation.json": {"protect": ["KEEP"]}})
    repo.write({"a.py": "x\n"}).git("add", "a.py")
    repo.write({".consolidation.json": {}})
    assert "protected" in repo.run("verify", "--staged", status=1).stdout


@pytest.mark.skipif(os.name != "posix", reason="the hook is a shell script")
def test_in_a_hook_it_reads_the_index_that_git_is_committing(repo):
    repo.commit({"a.py": OLD})
    (entry,) = (
        line.split()[2:]
        for line in (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
        if "entry: commentree verify" in line
    )
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\nexec {shlex.join(COMMAND + entry)}\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    repo.write({"a.py": OLD + "y = 2\n"})
    refused = subprocess.run(["git", "commit", "-am", "A"], cwd=repo.path, capture_output=True)
    assert refused.returncode and b"FAIL a.py:3" in refused.stderr
    repo.write({"a.py": BARE}).git("commit", "-am", "B")


def test_bad_input_gets_a_remedy(repo, folder):
    assert "git repository" in folder.run("verify", status=1).stderr
    assert "no commit" in repo.run("verify", status=1).stderr
    repo.commit()
    assert "names no commit" in repo.run("verify", "--since=--output=x", status=1).stderr
    assert "not a range" in repo.run("verify", "HEAD..main", status=1).stderr
    repo.run("verify", "--staged", "a", "b", status=2)


def test_what_a_pass_keeps_for_itself_is_left_out_but_code_beside_it_is_not(repo):
    repo.commit({"a.py": OLD})
    repo.write({"a.py": BARE, ".consolidation/1234567.record": "", ".consolidation/.ignore": ""})
    assert repo.run("verify").stdout.startswith("note: 2 files in .consolidation/ left out\nok ")
    assert "is new" in repo.write({".consolidation/a.py": ""}).run("verify", status=1).stdout


def test_the_files_of_a_pass_are_left_out(repo):
    begin(repo, regenerable="Adds")
    apply(repo, commit=True)
    assert len(repo.json("verify", "HEAD~", "HEAD")["left_out"]) == 4


def test_paths_and_patterns_leave_files_out_and_say_so(repo):
    repo.commit({"src/a.py": OLD, "b.py": OLD, "NEWS.md": "One\n"})
    repo.commit({"src/a.py": OLD.replace("why", "how"), "NEWS.md": "Two\n"})
    assert "note: 1 changed file left out: NEWS.md" in repo.run("verify", "HEAD^", "src").stdout
    assert repo.json("verify", "HEAD^", "HEAD", "--exclude", "*.md")["excluded"] == ["NEWS.md"]
    repo.write({"b.py": "x = 2\n"})
    assert repo.json("verify", "src")["ok"]
    assert "FAIL" in repo.run("verify", "--", "../b.py", cwd="src", status=1).stdout
    assert "in neither version" in repo.run("verify", "--", "typo", status=1).stderr
