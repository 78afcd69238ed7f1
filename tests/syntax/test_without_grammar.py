"""The languages that only a lexer reads: their doubts, and which removals are safe."""

import pytest

from commentree.proof.compare import compare
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.unit.grouping import draft, group
from commentree.unit.rules import BUILT_IN

FUNCTION = "-- a\nCREATE FUNCTION f() RETURNS int AS $$\nBEGIN\n{}END $$ LANGUAGE {};\n"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("vbnet", "Dim a = <p>it's</p>\n"),
        ("vba", "If a Then Rem nothing\nb = 1\n"),
        ("batch", ":: a ^\necho b\n"),
        ("batch", "<# : a\nrem b\n"),
        ("gas", "  nop\n; a\n"),
        ("gas", "  foo bar #1\n"),
        ("gas", "  cmp r1, #1\n  mov.b @r4+,r1\n"),
        ("awk", "{ if (a) /b#c/ }\n"),
        ("crystal", "a = <<-B # c\n  B\n"),
        ("cobol", "IDENTIFICATION DIVISION.\n* a\n"),
    ],
)
def test_an_ambiguity_degrades_the_file(language, text):
    assert analyse(text.encode(), catalog.load(language)).doubt


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("  move.l %sp,#1 | a\n", ["a"]),
        ("  add x0, x1, #1 // a\n  svc #0\n", ["a"]),
        ("  mrc p15, 0, r0 @ a\n  foo bar, #1\n", ["a"]),
        ("  addi a0, a0, 1 #a\n", ["a"]),
    ],
)
def test_the_processor_decides_an_assemblers_marker(text, bodies):
    analysis = analyse(text.encode(), catalog.load("gas"))
    assert (analysis.doubt, [c.body.strip() for c in analysis.comments]) == (None, bodies)


@pytest.mark.parametrize(
    ("language", "old", "new", "is_safe"),
    [
        ("batch", "rem a\necho b\n", "echo b\n", True),
        ("batch", "@rem a\r\n@rem\r\necho b\r\n", "echo b\r\n", True),
        ("batch", "if a==b (\n  rem c\n  cls\n)\n", "if a==b (\n  cls\n)\n", True),
        ("batch", "if a==b (\n  rem c\n)\n", "if a==b (\n)\n", False),
        ("batch", "cls && rem a\n", "cls &&\n", False),
        ("vba", "a = 1 _\n' b\nc\n", "a = 1 _\nc\n", False),
        ("vbnet", "a = 1 ' b\n", "a = 1\n", True),
        ("cython", "if a:\n  b\n  # c\n  d\n", "if a:\n  b\nd\n", False),
        ("cython", 'cdef f():\n  "a"\n', "cdef f():\n", False),
        ("cython", 'cdef f():\n  "a"\n  b\n', "cdef f():\n  b\n", True),
        ("cobol", "000100* a\n       STOP RUN.\n", "000100\n       STOP RUN.\n", True),
        ("cobol", "      * a\n       STOP RUN.\n", "STOP RUN.\n", False),
        ("just", "# a\nb:\n  c\n", "b:\n  c\n", False),
        ("sql", FUNCTION.format("-- b\n", "plpgsql"), FUNCTION.format("", "plpgsql")[5:], True),
        ("sql", FUNCTION.format("-- b\n", "plperl"), FUNCTION.format("", "plperl"), False),
        ("sql", FUNCTION.format("a('b  c');", "sql"), FUNCTION.format("a('b c');", "sql"), False),
    ],
)
def test_a_removal_is_proven_only_if_safe(language, old, new, is_safe):
    assert (not compare(old.encode(), new.encode(), language).faults) == is_safe


def test_a_twin_in_a_function_body_leaves_the_outer_comment_its_id():
    def keys(name):
        analysis = analyse(FUNCTION.format("-- a\n", "plpgsql").encode(), catalog.load(name))
        return [each.twin_key for each in draft(analysis, group(analysis, BUILT_IN["exact"]))]

    outer, inner = keys("sql")
    assert [outer] == keys(catalog.outer("sql")) != [inner]
