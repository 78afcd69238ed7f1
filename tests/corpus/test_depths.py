"""A count and a scan without symbols do less work than a full scan, and must say the same."""

import random
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

import commentree
from commentree.corpus.examine import examine
from commentree.corpus.files import unpack
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.corpus.summary import Question
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.unit.rules import BUILT_IN
from tests.corpus.test_cache import let_the_clock_tick

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAVED_FORMS = (
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("cp1252", "replace"),
    lambda text: text.rstrip().encode(),
    lambda text: (text + text).encode(),  # Every comment has a twin.
)


def sources(language):
    chance = random.Random(language)
    for path in sorted((FIXTURES / language).glob("*")):
        if path.suffix != ".expected":
            data, rule = path.read_bytes(), chance.choice(list(BUILT_IN.values()))
            yield data, BUILT_IN["exact"]
            yield chance.choice(SAVED_FORMS)(data.decode(errors="replace")), rule


@pytest.mark.parametrize("language", [n for n in catalog.names() if (FIXTURES / n).is_dir()])
def test_each_depth_agrees_with_the_full_analysis(language):
    for data, rule in sources(language):
        (counted, none), (summary, bare), (full, units) = (
            unpack(examine(data, language, "", True, Question(rule, depth=depth)), "a")
            for depth in ("counts", "ids", "symbols")
        )
        assert counted == summary == full
        assert (none, bare) == ([], [replace(unit, symbol=None) for unit in units])
        assert {(c.language, c.kind, c.placement): c.units for c in counted.cells} == Counter(
            (unit.language, unit.kind, unit.placement) for unit in units
        )
        assert sum(c.protected for c in counted.cells) == sum(bool(u.protected) for u in units)


@pytest.mark.parametrize(
    ("language", "source", "finds_symbols"),
    [
        ("python", 'def f():\n    """A."""\n    return 1\n', False),
        ("python", 'def f(): """A."""\nx = 1\n', True),
        ("rust", "/// A.\n#[derive(Debug)]\nstruct Parser;\n", False),
        ("rust", "/// A.\n#[derive(Parser)]\nstruct Flags;\n", True),
        ("typescript", "// A.\nfunction f() {}\n", False),
    ],
)
def test_symbols_wait_until_protection_needs_them(language, source, finds_symbols):
    analysis = analyse(source.encode(), catalog.load(language), symbols=False)
    (comment,) = analysis.comments
    assert bool(comment.symbol) == bool(comment.protected) == finds_symbols
    analysis.symbols.attach()
    assert comment.symbol


@pytest.mark.parametrize(
    ("rest", "protected"),
    [
        ("", "syntax"),
        ("x = 1\n", "syntax"),
        ("        # b\n\n    def g(): pass\n", "syntax"),
        ("# b\n        pass\n", None),
    ],
)
def test_indents_tell_that_a_docstring_is_the_only_statement(rest, protected):
    source = f'class A:\n    def f():\n        """A."""\n{rest}'.encode()
    docstring = analyse(source, catalog.load("python"), symbols=False).comments[0]
    assert (docstring.protected, docstring.symbol) == (protected, None)


def test_no_symbols_keeps_the_ids_of_twins(folder):
    folder.write({"a.go": "package a\n\n// Same.\nfunc f() {}\n\n// Same.\nfunc g() {}\n"})
    full = list(commentree.scan(folder.path))
    assert [unit.symbol for unit in full] == ["f", "g"]
    bare = folder.json("scan", "--no-symbols")["units"]
    assert [(unit["id"], unit["symbol"]) for unit in bare] == [(unit.id, None) for unit in full]


def test_a_group_of_summaries_follows_each_change_to_its_files(folder):
    def count(**options):
        scanner = Scanner([str(folder.path)], Options(jobs=1, **options))
        return {r.path: r.summary for r in scanner.files()}, dict(scanner.left_out)

    folder.write({f"{n}.py": "# a\n" * n for n in range(40)} | {"b.png": "", "vendor/c.py": "# c"})
    folder.write({"made.py": "# @generated\n"})
    changes = (lambda: folder.write({"7.py": "x = 1\n"}), (folder.path / "8.py").unlink, list)
    for change in changes:
        let_the_clock_tick()
        for options in ({}, {"all_files": True}, {"exclude": ("9.py",)}):
            right = count(cache=False, **options)
            assert [count(**options) for _ in range(3)] == [right] * 3
        change()
