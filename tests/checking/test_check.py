"""`check` reports what one change did to comments, and nothing else."""

import json
import subprocess

import pytest

from commentree.errors import CommentreeError
from commentree.service.audit import suppress
from commentree.service.check import check
from commentree.service.scanning import ScanRequest
from tests.support import Project

NOISY = "def count(counter):\n    # Increment counter\n    counter += 1\n    return counter\n"
WRONG = 'def send(body):\n    """Send it.\n\n    :param text: The text.\n    """\n    post(body)\n'
WHY = "    # The vendor rejects larger batches without saying so.\n"
BATCH = f"def batch(items):\n{WHY}    limit = min(len(items), MOST_ITEMS_IN_A_BATCH)\n"
BATCH += "    return items[:limit]\n"
LICENCE = "# Copyright 2020 Example Ltd.\n# Licensed under the MIT licence.\n\n"
STORE = "def load_all_rows():\n    return []\n"
JOBS = "# Runs after load_all_rows has filled the cache.\nLIMIT = 3\n"


def checked(repo, *paths, **options):
    return check(paths, str(repo.path), jobs=1, **options)


def found(repo, *paths, **options):
    findings = checked(repo, *paths, **options).findings
    return [(f.check, f.sites[0].path, f.sites[0].start_line, f.level) for f in findings]


def test_old_faults_are_not_the_doing_of_a_change_that_edits_moves_or_renames(repo):
    repo.commit({"a.py": NOISY + WRONG, "b.py": BATCH, "c.py": "x = 1\n"})
    repo.write({"a.py": "import os\n" + WRONG.replace("Send it", "Send it now"), "c.py": NOISY})
    (repo.path / "b.py").rename(repo.path / "d.py")
    assert found(repo) == []
    repo.write({"e.py": NOISY + WRONG.replace("send", "mail")})
    assert found(repo) == [
        ("noise", "e.py", 2, "warning"),
        ("signature-mismatch", "e.py", 6, "error"),
    ]


def test_a_comment_made_false_is_found_anywhere_in_every_kind_of_change(repo):
    first = repo.commit({"store.py": STORE, "jobs.py": JOBS, "other.py": "x = 1\n"})
    renamed, dead = STORE.replace("load_all", "read"), [("dead-reference", "jobs.py", 1, "error")]
    assert found(repo, buffers={"store.py": renamed.encode()}) == dead
    assert found(repo, buffers={"store.py": renamed.encode(), "jobs.py": b"LIMIT = 3\n"}) == []
    repo.write({"store.py": renamed})
    assert found(repo) == found(repo, "store.py") == found(repo, "jobs.py") == dead
    assert found(repo, "other.py") == found(repo, staged=True) == []
    repo.git("add", "store.py")
    repo.write({"jobs.py": "LIMIT = 3\n", "untracked.py": NOISY})
    assert found(repo, staged=True) == dead
    repo.git("commit", "--quiet", "--message=Rename")
    assert found(repo, since=first, rev="HEAD") == dead
    repo.write({"jobs.py": JOBS})
    assert found(repo, earlier={"store.py": STORE.encode()}) == dead
    assert found(repo, earlier={"untracked.py": NOISY.encode()}) == []
    assert found(repo, earlier={"untracked.py": None}) == [("noise", "untracked.py", 2, "warning")]


def test_a_finding_quotes_its_comment_and_says_whether_it_is_fixable(repo):
    source = "def f(é):\r\n    é += 1\r\n    return é  # Updated to use the new API\r\n"
    repo.write(
        {"a.py": source.encode("utf-16"), "b.py": NOISY, "c.py": NOISY.replace("counter", "total")}
    )
    repo.write({"c.py": repo.read("c.py") + 'head = source.split("# Increment total")\n'})
    trailing, free, guarded = checked(repo).findings
    quote = trailing.quote
    line = quote.lines[trailing.sites[0].start_line - quote.first_line]
    assert (
        line[quote.start_column - 1 : quote.end_column - 1]
        == quote.text
        == "# Updated to use the new API"
    )
    assert (free.fixable, guarded.fixable) == (True, False)


def test_the_cached_answer_of_the_guard_follows_the_content_of_the_file(repo):
    quoting = NOISY + 'head = source.split("# Increment counter")\n'
    for content, fixable in ((NOISY, True), (quoting, False)) * 2:
        repo.write({"a.py": content})
        assert [finding.fixable for finding in checked(repo).findings] == [fixable]


def test_a_comment_that_another_file_quotes_is_not_fixable_while_it_does(repo):
    script = 'head = source.split("# Increment counter")\n'
    repo.commit({"tool.py": "x = 1\n"})
    repo.write({"a.py": NOISY})
    for content, fixable in (("x = 2\n", True), (script, False), ("x = 1\n", True)):
        repo.write({"tool.py": content})
        assert [finding.fixable for finding in checked(repo).findings] == [fixable]


def test_lost_comments(repo):
    def variant(name):
        return BATCH.replace("batch(", f"{name}(").replace("MOST", name).replace("vendor", name)

    def bare(name):
        return variant(name).replace(WHY.replace("vendor", name), "")

    names = ("dropped", "narrated", "reworded", "deleted", "rewritten", "moved")
    repo.commit({f"{name}.py": variant(name) for name in names} | {"noisy.py": NOISY})
    repo.commit({"old.py": LICENCE + STORE, "year.py": LICENCE + "x = 1\n"})
    repo.write({"noisy.py": NOISY.replace("    # Increment counter\n", "")})
    repo.write({"dropped.py": bare("dropped"), "deleted.py": "", "moved.py": ""})
    repo.write(
        {"target.py": bare("moved"), "rewritten.py": bare("rewritten").replace("min(", "max(")}
    )
    repo.write(
        {
            "narrated.py": bare("narrated").replace(
                "    limit", "    # Updated to use min\n    limit", 1
            )
        }
    )
    repo.write(
        {
            "reworded.py": bare("reworded").replace(
                "    limit", "    # Their API caps a request.\n    limit", 1
            )
        }
    )
    repo.write({"new.py": STORE, "year.py": LICENCE.replace("2020", "2021") + "x = 1\n"})
    (repo.path / "old.py").unlink()
    lost = [
        ("lost-comment", "dropped.py", 2, "warning"),
        ("lost-comment", "narrated.py", 3, "warning"),
        ("lost-comment", "new.py", 1, "error"),
        ("lost-comment", "target.py", 2, "warning"),
    ]
    assert found(repo, lanes=["lost-comment"]) == lost
    audited = repo.json("audit", "--since=HEAD", "--lanes=lost-comment", status=1)["findings"]
    assert [f["sites"][0]["path"] for f in audited] == [each[1] for each in lost]


def test_the_base_and_what_was_merged_in(repo, tmp_path):
    repo.write({"a.py": NOISY})
    assert checked(repo).base.commit is None and len(found(repo)) == 1
    first = repo.commit()
    assert (checked(repo).base.description, found(repo)) == ("HEAD", [])
    repo.git("switch", "--quiet", "--create", "topic")
    before_merge = repo.commit({"mine.py": NOISY.replace("counter", "mine")})
    mine = [("noise", "mine.py", 2, "warning")]
    repo.git("switch", "--quiet", "main")
    repo.commit({"theirs.py": WRONG})
    repo.git("switch", "--quiet", "topic")
    assert (checked(repo).base.commit, found(repo)) == (first, mine)
    repo.git("merge", "--no-commit", "main")
    assert (found(repo), found(repo, staged=True)) == (mine, [])
    repo.commit({"resolved.py": NOISY.replace("counter", "resolved")})
    resolved = [("noise", "resolved.py", 2, "warning")]
    assert found(repo, since=before_merge) == resolved
    repo.git("switch", "--quiet", "--detach")
    assert checked(repo).base.description == "the merge base with main"
    assert found(repo) == mine + resolved
    repo.commit()
    repo.git("branch", "--force", "topic")
    repo.git("switch", "--quiet", "main")
    repo.git(
        "clone", "--quiet", "--depth=1", "--no-single-branch", f"file://{repo.path}", "../shallow"
    )
    shallow = Project(tmp_path / "shallow")
    assert found(shallow) == []
    shallow.git("switch", "--quiet", "topic")
    with pytest.raises(CommentreeError, match="--unshallow"):
        checked(shallow)


def test_a_conflict_is_no_deletion(repo):
    repo.commit({"store.py": STORE, "jobs.py": JOBS})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"store.py": STORE.replace("[]", "[1]")})
    repo.git("switch", "--quiet", "main")
    repo.commit({"store.py": STORE.replace("[]", "[2]"), "old.py": WRONG})
    subprocess.run(["git", "merge", "topic"], cwd=repo.path, capture_output=True)
    assert found(repo) == []
    with pytest.raises(CommentreeError, match=r"store\.py has a conflict"):
        checked(repo, staged=True)


def test_levels_come_from_the_config_and_by_path(repo):
    config = {
        "lanes": {"noise": "error", "signature-mismatch": "warning"},
        "lanes_by_path": {"tests/": {"noise": "off", "restates-code": "off", "todo": "error"}},
        "exclude": ["made/"],
    }
    todo = "# TODO: retry\n"
    repo.write({".consolidation.json": config, "a.py": NOISY + WRONG + todo, "made/b.py": NOISY})
    repo.write({"tests/b.py": NOISY + todo})
    assert found(repo) == [
        ("noise", "a.py", 2, "error"),
        ("signature-mismatch", "a.py", 6, "warning"),
        ("todo", "tests/b.py", 5, "error"),
    ]
    with pytest.raises(CommentreeError, match="does not exist"):
        checked(repo, "b.py")
    repo.write({".consolidation.json": {"lanes": {"nose": "off"}}})
    with pytest.raises(CommentreeError, match="unknown lane, 'nose'"):
        checked(repo)


def test_a_suppression_of_a_finding_follows_its_file(repo):
    repo.commit({"b.py": BATCH})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"a.py": NOISY, "b.py": BATCH.replace(WHY, "")})
    ids = [finding.id[:8] for finding in checked(repo).findings]
    suppress(ScanRequest(folder=str(repo.path), cache=False), ids, "Fine")
    repo.git("mv", "a.py", "c.py")
    for _ in ("staged", "committed"):
        report = checked(repo)
        assert (report.findings, len(report.suppressed)) == ([], 2)
        repo.commit()


def test_a_new_comment_does_not_take_the_suppression_of_its_neighbour(repo):
    repo.write({"a.py": NOISY})
    suppress(ScanRequest(folder=str(repo.path)), [checked(repo).findings[0].id], "Fine")
    repo.commit()
    repo.write(
        {
            "a.py": NOISY.replace(
                "    return", "\n    # Decrement counter\n    counter -= 1\n\n    return"
            )
        }
    )
    assert [finding.status for finding in checked(repo).findings] == [None]


def test_the_command_s_formats_and_exit_statuses(repo):
    repo.commit({"src/keep.py": "x = 1\n"})
    repo.write({"src/a.py": NOISY})
    done = repo.run("check", cwd="src")
    assert done.stdout.startswith("a.py:2  warning  noise [fixable]")
    assert "    2 -     # Increment counter\n    3 |     counter += 1\n" in done.stdout
    assert "with HEAD" in done.stderr
    assert "```text" in repo.run("check", "--strict", "--format=markdown", status=1).stdout
    repo.write({"src/a.py": WRONG + "\n# run({1: 2})\n"})
    error, code = repo.json("check", status=1)["findings"]
    assert (error["level"], error["fixable"], code["level"]) == ("error", False, "warning")
    line = repo.run("check", "--format=github", status=1).stdout
    assert line.startswith("::error file=src/a.py,") and "::src/a.py:2-5: " in line
    log = json.loads(repo.run("check", "--format=sarif", status=1).stdout)
    assert [result["level"] for result in log["runs"][0]["results"]] == ["error", "warning"]


def test_values_parameters_and_docs_are_judged_against_the_earlier_version(repo):
    source = (
        "# Wait 5 seconds\nWAIT_SECONDS = 5\n\n# Wait 7 seconds\nPAUSE_SECONDS = 9\n\n\n"
        'def send(body, retry_count):\n    """Gives up after `retry_count` tries."""\n    go()\n\n'
        "def bare():\n    return send(1, retry_count=2)\n"
    )
    repo.commit({"a.py": source, ".consolidation.json": {"lanes": {"undocumented": "warning"}}})
    edited = source.replace("= 5", "= 30").replace("body, retry_count", "body")
    repo.write({"a.py": edited + "\n\ndef added():\n    return 1\n"})
    assert found(repo) == [
        ("stale-value", "a.py", 1, "error"),
        ("dead-reference", "a.py", 9, "error"),
        ("undocumented", "a.py", 16, "warning"),
    ]


def test_a_file_that_moved_and_grew_has_still_lost_its_comments(repo):
    repo.commit({"a.py": LICENCE + BATCH + STORE})
    (repo.path / "a.py").unlink()
    grown = "".join(f"SIZE_{letter} = 1\n" for letter in "ABCDEFG")
    repo.write({"b.py": BATCH.replace(WHY, "") + STORE + grown})
    assert found(repo) == [
        ("lost-comment", "b.py", 1, "error"),
        ("lost-comment", "b.py", 2, "warning"),
    ]


def test_a_value_that_the_change_made_false_is_a_fact(repo):
    table = "interface Options {\n  /** @default 80 */\n  port?: number\n}\n"
    table += "const defaults = { host: 'a', port: %d }\n"
    repo.commit({"a.py": "# wait 5 seconds\ntime.sleep(5)\n", "b.ts": table % 80})
    repo.write({"a.py": "# wait 5 seconds\ntime.sleep(30)\n", "b.ts": table % 90})
    assert found(repo) == [
        ("stale-value", "a.py", 1, "error"),
        ("stale-value", "b.ts", 2, "warning"),
    ]


def test_the_default_branch_is_not_blamed_for_what_a_pull_merged_in(repo):
    noisy = "def f(user):\n    # Save the user\n    user.save()\n"
    start = repo.commit({"README": ""})
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit({"theirs.py": noisy}))
    repo.git("reset", "--hard", start)
    repo.commit({"mine.py": noisy.replace("user", "order")})
    repo.git("merge", "--quiet", "origin/main")
    findings = repo.json("check", "--since", start)["findings"]
    assert [finding["sites"][0]["path"] for finding in findings] == ["mine.py"]
