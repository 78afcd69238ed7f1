from collections import Counter

import pytest

import commentree
from tests.support import ROOT

MIXED = {
    "src/a.py": '"""Doc.\n\nMore."""\n\nx = 1  # noqa\n# One.\n# Two.\ny = 2',
    "src/deep/b.c": "int a; /* one\n two\n */ int b; // three\n \n/* a */ /* b */\n",
    "page.html": "<!-- a -->\n<script>\n// b\n</script>\n",
    "empty.py": "",
}
LINES = ("code_lines", "comment_lines", "mixed_lines", "blank_lines")


def test_lines_are_of_one_class_each(folder):
    rows = folder.write(MIXED).json("count", "--by", "file")["rows"]
    assert {row["key"]: tuple(row[key] for key in LINES) for row in rows} == {
        "empty.py": (0, 0, 0, 0),
        "page.html": (2, 2, 0, 0),
        "src/a.py": (1, 5, 1, 1),
        "src/deep/b.c": (0, 2, 2, 1),
    }


def test_embedded_units_count_under_their_own_language(folder):
    rows = {
        row.key: (row.files, row.units) for row in commentree.count(folder.write(MIXED).path).rows
    }
    assert rows == {"c": (1, 4), "python": (2, 3), "html": (1, 1), "javascript": (0, 1)}
    assert [unit.text for unit in commentree.scan(folder.path, languages="js")] == ["// b"]


@pytest.mark.parametrize("by", ["language", "directory", "file", "kind"])
@pytest.mark.parametrize("only", [{}, {"kinds": ["line", "doc"], "placements": ["standalone"]}])
def test_count_agrees_with_scan(repo, by, only):
    repo.write(
        MIXED | {f"go/{p.name}": p.read_bytes() for p in (ROOT / "tests/fixtures/go").iterdir()}
    )
    units, counted = (
        list(commentree.scan(repo.path, **only)),
        commentree.count(repo.path, by=by, **only),
    )
    assert counted.total.units == len(units) == sum(row.units for row in counted.rows)
    assert counted.total.protected == sum(unit.protected is not None for unit in units)
    assert +Counter(counted.total.kinds) == Counter(unit.kind for unit in units)
    assert +Counter(counted.total.placements) == Counter(unit.placement for unit in units)
    for row in (counted.total, *counted.rows):
        assert min(getattr(row, key) for key in LINES) >= 0
        assert sum(getattr(row, key) for key in LINES) == row.lines


def test_depth_adds_up_deeper_folders(folder):
    rows = folder.write(MIXED).json("count", "--by", "directory", "--depth", "1")["rows"]
    assert [(row["key"], row["files"]) for row in rows] == [(".", 2), ("src", 2)]


def test_documented_counts_public_definitions(folder):
    folder.write(
        {"a.py": 'def f():\n  "Doc."\n  def inner(): ...\ndef _g(): ...\n# No doc.\nclass A: ...\n'}
    )
    folder.write({"a.go": "package p\n// F does.\nfunc F() {}\nfunc G() {}\nfunc h() {}\n"})
    assert "definitions" not in folder.json("count")["total"]
    total = folder.json("count", "--documented", "--fail-under", "50")["total"]
    assert (total["definitions"], total["documented"]) == (4, 2)
    assert "50.0%" in folder.run("count", "--documented", "--fail-under", "50.1", status=1).stderr


def test_a_share_that_equals_the_bar_does_not_fall_under_it(folder):
    bodies = ['"Doc."'] * 161 + ["..."] * 89
    folder.write({"a.py": "".join(f"def f{n}(): {body}\n" for n, body in enumerate(bodies))})
    assert folder.json("count", "--fail-under", "64.4")["total"]["definitions"] == 250
