"""The Python API, used rightly and wrongly."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

import commentree
from commentree import count, scan, units

FILES = {"a.py": "# a\n", "b.go": "package b /* b */\n", "gen/c.py": "# c\n"}


def test_units_are_immutable_and_the_api_is_whole():
    [unit] = units("# coding: latin-1 é", language="python")
    assert unit.text.endswith(" é")
    with pytest.raises(AttributeError):
        unit.text = ""
    assert all(getattr(commentree, name).__name__ == name for name in commentree.__all__)


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        ({"languages": "go"}, ["/* b */"]),
        ({"languages": (name for name in ["Py"])}, ["# a", "# c"]),
        ({"kinds": {"block"}, "placements": None}, ["/* b */"]),
        ({"exclude": Path("gen"), "timeout": None}, ["# a", "/* b */"]),
    ],
)
def test_a_list_may_be_one_item_or_any_iterable(folder, options, texts):
    assert [unit.text for unit in scan(os.fsencode(folder.write(FILES).path), **options)] == texts


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: scan(language="go"), "unknown option 'language'"),
        (lambda: scan(languages=[1]), "Expected `str`, got `int`"),
        (lambda: scan(kinds="lines"), "unknown kind 'lines'"),
        (lambda: scan(jobs=0), "jobs"),
        (lambda: scan(jobs="2"), "jobs"),
        (lambda: scan(rev=5), "rev"),
        (lambda: scan(cache="no"), "cache"),
        (lambda: scan(timeout=0), "timeout is 0"),
        (lambda: scan(max_size=float("nan")), "max_size is nan"),
        (lambda: scan(None), "None is no path"),
        (lambda: scan(["a\0"]), "is no path"),
        (lambda: count(by="folder"), "Choose from language"),
        (lambda: units(Path("a.py"), "python"), "Pass the text itself"),
        (lambda: units(3, "python"), "of type int"),
        (lambda: units("# \ud800", "python"), "no Unicode"),
        (lambda: units(b"# \0\0\0a" * 9, "python"), "binary"),
        (lambda: units("# a", None), "unknown language"),
        (lambda: units("# a", "python", rule=["exact"]), "unknown unit rule"),
    ],
)
def test_a_wrong_argument_is_named(folder, monkeypatch, call, message):
    monkeypatch.chdir(folder.path)
    with pytest.raises(commentree.CommentreeError, match=message):
        call()


def test_text_that_only_starts_like_an_audit_report_is_read():
    report = '{"schema": 1, "verdict": "clean", "findings": []}'
    assert units(report, "python") == []
    assert [unit.text for unit in units(f"{report}  # a", "python")] == ["# a"]


def test_threads_may_share_the_api(folder):
    def work(number):
        return units(f"# {number}", "python")[0].text, count(folder.path, jobs=1).total.units

    folder.write(FILES)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(work, range(6))) == [(f"# {n}", 3) for n in range(6)]


def test_closing_a_scan_ends_its_pool(folder):
    before, found = set(threading.enumerate()), scan(folder.write(FILES).path, jobs=1)
    next(found)
    assert set(threading.enumerate()) - before
    found.close()
    assert (set(threading.enumerate()) - before, list(found)) == (set(), [])


def test_check_audit_and_diff_give_what_the_commands_print(repo):
    repo.commit({"src/a.py": "# Gone soon.\nx = 1\n"})
    repo.write({"src/a.py": "def f(user):\n    # Save the user\n    user.save()\n"})
    pairs = [
        (commentree.check(repo.path), repo.json("check")),
        (commentree.check(repo.path / "src", staged=True), repo.json("check", "--staged")),
        (commentree.check(repo.path, dry_run=True), repo.json("check", "--dry-run")),
        (commentree.diff(repo.path), repo.json("diff", "HEAD")),
        (
            commentree.audit(repo.path, lanes=["undocumented"]),
            repo.json("audit", "--lanes=undocumented", status=1),
        ),
    ]
    for result, printed in pairs:
        attributes = {key: getattr(result, key) for key in printed}
        assert json.loads(msgspec.json.encode(attributes)) == printed
    assert commentree.check(repo.path, fix=True, lanes="noise,todo").fix.files == ["src/a.py"]
    with pytest.raises(commentree.CommentreeError, match="unknown lane 'nose'"):
        commentree.audit(repo.path, lanes=["nose"])


def test_check_asks_a_command_and_audit_saves_its_report(repo, tmp_path):
    code = "def pick(items):\n    # Returns the first of the items.\n    return {}\n"
    repo.commit({"a.py": code.format("items[0]")})
    repo.write({"a.py": code.format("max(items)")})
    (listed,) = commentree.check(repo.path, lanes="drift").findings
    answer = json.dumps({"id": listed.id, "verdict": "false", "reason": "It is the largest."})
    report = commentree.check(repo.path, ask=f"echo '{answer}'", ask_timeout=60)
    assert (report.asked, [finding.id for finding in report.findings]) == (1, [listed.id])
    commentree.audit(repo.path, report_to=tmp_path / "out")
    assert (tmp_path / "out/findings.json").exists()


@pytest.mark.parametrize("run", [commentree.check, commentree.audit, commentree.diff])
def test_strict_raises_for_a_file_that_was_not_read(repo, run):
    repo.commit()
    repo.write({"a.py": "# Long.\n" * 400})
    with pytest.raises(commentree.CommentreeError, match=r"first a\.py"):
        run(repo.path, strict=True, max_size=0.001)


def test_any_result_turns_into_rows_with_the_same_plain_columns(repo):
    repo.commit({"a.py": "# Gone soon.\nx = 1\n"})
    repo.write({"a.py": "def f(user):\n    # Save the user\n    user.save()\n# TODO(al): y\n"})
    results = {
        "text": scan(repo.path),
        "units": count(repo.path),
        "details_owner": commentree.check(repo.path, lanes="default,todo"),
        "old_text": commentree.diff(repo.path),
    }
    for column, result in results.items():
        first, *others = commentree.rows(result)
        assert column in first and all(row.keys() == first.keys() for row in others)
        assert {type(value) for value in first.values()} <= {str, int, float, bool, type(None)}
