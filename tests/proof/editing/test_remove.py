import json
import subprocess

import pytest

import commentree
from commentree.errors import CommentreeError
from commentree.service import check
from commentree.service.audit import suppress
from commentree.service.editing import buffers, named, stripping
from commentree.service.scanning import ScanRequest

SOURCE = """\
def total(items):
    \"\"\"Sum the items.\"\"\"
    # The bank counts in cents.
    result = 0
    for item in items:
        # Refunds are negative, because the bank says so.
        # Add item to result
        result += item
    # TODO: round it
    return result  # noqa: E501
"""


def without(*lines, source=SOURCE):
    return "".join(x for n, x in enumerate(source.splitlines(True), 1) if n not in lines)


def test_a_target_is_a_place_a_unit_or_a_finding(repo):
    where = {"folder": str(repo.write({"src/a.py": SOURCE}).path / "src")}
    (finding,) = check.check(**where).findings
    todo = next(unit for unit in commentree.scan(repo.path) if "TODO" in unit.text)
    result = named.remove(["a.py:3", "src/a.py:3", todo.id[:8], finding.id], **where)
    assert repo.read("src/a.py") == without(3, 7, 9)
    assert [(c.start_line, c.text) for c in result.removed][2] == (7, "# Add item to result")


def test_suppress_takes_a_place_or_a_unit(repo):
    where = str(repo.write({"a.py": SOURCE, "b.py": SOURCE}).path)
    first, second = check.check(folder=where).findings
    done = suppress(ScanRequest(folder=where), ["a.py:7", second.sites[0].unit], "Fine")
    assert [finding.id for finding in done.suppressed] == [first.id, second.id]


def test_one_refusal_stops_all(repo):
    files = {"a.py": SOURCE, "a.js": "//= require jquery\nf(/* a */ 1, /* b */ 2);\n"}
    where = {"folder": str(repo.write(files).path)}
    for target, said in [
        ("a.py:10", "protected"),
        ("a.js:1", "--unguard REASON"),
        ("a.js:2", "several comments"),
        ("a.py:4", "no comment at"),
        ("b.py:1", "missing"),
        ("../a.py:1", "outside"),
        ("ffffff", "no unit or finding"),
    ]:
        with pytest.raises(CommentreeError, match=said):
            named.remove(["a.py:3", target], **where)
    with pytest.raises(CommentreeError, match="protected"):
        named.remove(["a.py:10"], "Nothing reads it", **where)
    assert {name: repo.read(name) for name in files} == files
    named.remove(["a.js:1"], "Sprockets is gone", **where)
    assert repo.read("a.js") == without(1, source=files["a.js"])


def test_a_dry_run_prints_a_patch_and_every_other_byte_stays(repo):
    def saved(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"x = '\xc3\xa9'"

    file = repo.write({"a b.py": saved(SOURCE)}).path / "a b.py"
    file.chmod(0o750)
    patch = named.remove(["a b.py:3"], None, True, True, folder=str(repo.path)).diff
    assert file.read_bytes() == saved(SOURCE)
    assert repo.run("remove", "a b.py:3").stderr.startswith("removed: a b.py:3 #")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (saved(without(3)), 0o750)
    subprocess.run(["git", "apply", "-R"], input=patch.encode(), cwd=repo.path, check=True)
    assert file.read_bytes() == saved(SOURCE)


def test_strip_keeps_docs_and_todos_unless_asked(folder):
    go = "package a\n\n// F runs.\nfunc F() {\n\t// Slowly, for now.\n}\n"
    folder.write({"a.py": SOURCE, "b/a.go": go, "c.js": "//= require jquery\n"})
    assert folder.run("strip", "a.py").stdout == without(3, 6, 7)
    result = stripping.strip(ScanRequest(["a.py", "b", "c.js"], str(folder.path)))
    texts = [without(3, 6, 7), without(5, source=go), "//= require jquery\n"]
    assert [file.text for file in result.contents] == texts
    assert [(kept.path, kept.kind) for kept in result.spared] == [("c.js", "guarded")]
    assert folder.read("a.py") == SOURCE
    stripping.strip(ScanRequest(["."], str(folder.path)), docs=True, todos=True, write=True)
    assert folder.read("a.py") == without(2, 3, 6, 7, 9)
    assert folder.read("b/a.go") == without(3, 5, source=go)


def test_a_buffer_is_edited_without_a_write(repo):
    repo.commit({"a.py": "x = 1\n"})
    data, here = SOURCE.encode(), str(repo.path)
    found = check.check(folder=here, lanes=["default", "todo"], buffers={"a.py": data}).findings
    noise, todo = ([buffers.LineEdit(line - 1, line, "")] for line in (7, 9))
    assert buffers.fix("a.py", data, found, here) == noise
    assert list(buffers.remove_each("a.py", data, found, here).values()) == [noise, todo]
    assert repo.git("status", "--porcelain") == ""


def test_a_notebook_does_not_quote_its_own_comments(repo):
    cell = {"cell_type": "code", "source": ["# Cents, as the bank wants.\n", "y = 1"]}
    notebook = {"cells": [cell], "metadata": {"kernelspec": {"language": "python"}}, "nbformat": 4}
    text = json.dumps(notebook, indent=1)
    named.reword(
        [named.Rewording("a.ipynb:6", 'In "cents".')],
        folder=str(repo.write({"a.ipynb": text}).path),
    )
    assert repo.read("a.ipynb") == text.replace("Cents, as the bank wants", 'In \\"cents\\"')
