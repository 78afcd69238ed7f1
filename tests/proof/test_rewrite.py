"""Removing units: which bytes go, and which units are refused."""

import pytest

from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.unit.grouping import group
from commentree.unit.rules import BUILT_IN
from tests.proof.removing import remove
from tests.support import FIXTURES, fixture_id


def units_of(data, language, rule="exact"):
    runs = group(analyse(data, catalog.load(language)), BUILT_IN[rule])
    return {(run[0].start_byte, run[-1].end_byte): run for run in runs}


def without_x(language, data, rule="exact"):
    """Remove each unit that has an X."""
    language = catalog.require(language)
    units = units_of(data, language, rule)
    return remove(data, language, [span for span, run in units.items() if "X" in run[0].body])


EXAMPLE = 'package a\n\nfunc ExampleA() {\n\tf("//")\n%s}\n\n// b\nfunc B() {\n}\n'

REMOVED = [
    ("go", EXAMPLE % "\t// X\n\n\t// Output: a\n", EXAMPLE % "\n\t// Output: a\n"),
    ("py", "a\n# X\n# more\nb\n", "a\nb\n"),
    ("py", "a  # X  \n   # more\nb\n", "a\nb\n"),
    ("py", "# X\n\n\na\n", "a\n"),
    ("py", "a\n\n# X\n\n\n# X\n\nb\n", "a\n\n\nb\n"),
    ("py", "a\n# X\n\nb\n", "a\n\nb\n"),
    ("py", "a\n\n# X\n", "a\n"),
    ("py", "a\n# X", "a\n"),
    ("py", "a # X", "a"),
    ("py", "# X\n", ""),
    ("py", "#!/bin/python\n# X\n\na\n", "#!/bin/python\n\na\n"),
    ("py", 'class A:\n    """X\n\n    more"""\n\n    b = 1\n', "class A:\n    b = 1\n"),
    ("py", "# a\n\n# X\n\n# a\nb\n", "# a\n\n# a\nb\n"),
    ("py", "a\r\n# X\nb # X\r\n\r\n# X\r\n\nc\n", "a\r\nb\r\n\r\nc\n"),
    ("rb", "def a\n  # X\n\n  b\nend\n", "def a\n  b\nend\n"),
    ("c", "struct a {\n\t/* X */\n\n\tint b;\n\n\t// X\n};\n", "struct a {\n\tint b;\n};\n"),
    ("c", "\t/* X */ /* X */ int a;\n", "\tint a;\n"),
    ("c", "/* X */ /* a */\nint b; /* c */ /* X */\n", "/* a */\nint b; /* c */\n"),
    ("c", "int f( /* X */ int a /* X */, int /* X */ b);\n", "int f(int a, int b);\n"),
    ("c", "int b = a +/* X */+a;\n", "int b = a + +a;\n"),
    ("c", "#define F/* X */(x)\n", "#define F (x)\n"),
    ("c", "#define N 4 /* X\n */ + 1\n", "#define N 4 + 1\n"),
    ("c", "// X \\\nint a;\nint b;\n", "int b;\n"),
    ("c", '#define G "dir/*"\nint a; /* X */\n', '#define G "dir/*"\nint a;\n'),
    ("sql", "SELECT/* X */qty FROM t;\n", "SELECT qty FROM t;\n"),
    ("php", "<?php a(); // X ?> b\n", "<?php a(); ?> b\n"),
    ("jsx", "a = <b>\n  {/* X */}\n  <c/>\n</b>\n", "a = <b>\n  <c/>\n</b>\n"),
    ("jsx", "a = <b>{/* X */}</b>\n", "a = <b>{}</b>\n"),
    ("html", "<p>a<!-- X -->b <!-- X --> c</p>\n", "<p>ab c</p>\n"),
    ("html", "<script>\n  // X\n  a() /* X */\n</script>\n", "<script>\n  a()\n</script>\n"),
    ("html", "<p>a<!-- X --> <!-- X -->b</p>\n", "<p>a b</p>\n"),
    ("css", "a { color:/* X */red }\n", "a { color: red }\n"),
    ("xml", "<a>b <!-- X --> c</a>\n", "<a>b  c</a>\n"),
    ("make", "# X\na: b # X\n\tc\n", "a: b\n\tc\n"),
    ("dockerfile", "FROM a\nRUN b \\\n  # X\n  c\n", "FROM a\nRUN b \\\n  c\n"),
    (
        "go",
        '// X\n\npackage a\n\n// b\n\n// X\n\nimport "C"\n',
        'package a\n\n// b\n\nimport "C"\n',
    ),
]

REFUSED = [
    ("go", EXAMPLE % "\t// Output: a\n\t// b\n\n\t// X\n", "dormant"),
    ("go", EXAMPLE % '\t// Output: a\n\tf("//") // X\n', "dormant"),
    ("go", EXAMPLE % "\t/* Unordered output:\n\ta\n\t*/\n\n\t/* X */\n", "dormant"),
    ("go", EXAMPLE % "\t// X\n\t// Output: a\n", "dormant"),
    ("go", EXAMPLE % "\t/* X */\n\t// Output: a\n", "dormant"),
    ("make", "a = b # X\n", "white space"),
    ("js", "function f() { return /* X\n */ 7 }\n", "line break"),
    ("py", "# X\n\n# coding: latin-1\na\n", "dormant"),
    ("dockerfile", "# X\n# syntax=a\nFROM b\n", "dormant"),
    ("py", 'def f():\n    "X"\n    "b"\n    return 1\n', "docstring"),
    ("py", 'def f():\n    "X"\n', "protected"),
    ("go", 'package a\n\n// X\nimport "C"\n', "protected"),
    ("js", "// eslint-disable-next-line\n// X\nf()\n", "dormant"),
    ("sh", "a \\\n# X\nb\n", "continued"),
    ("css", "a/* X */.b {}\n", "white space"),
    ("css", "a:/* X */hover {}\n", "white space"),
    ("css", "[svg/* X */|href] {}\n", "white space"),
    ("html", "<pre><!-- X -->\na</pre>\n", "white space"),
    ("html", "{% if a %}<p>\n<!-- X {% endif %} -->\n", "read code"),
    ("xml", "<a><!-- X <% b() %> --></a>\n", "read code"),
    ("yaml", "# X {{- if .Values.a }}\nb: 2\n", "read code"),
    ("sql", "-- X depends_on: {{ ref('a') }}\nSELECT 1;\n", "read code"),
    ("html", "<pre>a\n<!-- X -->\nb</pre>\n", "white space"),
    ("c", "// X\nint a; /* b\n", "degraded"),
]


@pytest.mark.parametrize(("language", "old", "new"), REMOVED)
def test_a_unit_goes_with_its_space_and_nothing_else(language, old, new):
    result = without_x(language, old.encode())
    assert (result.data.decode(), result.refusals) == (new, {})


@pytest.mark.parametrize(("language", "old", "reason"), REFUSED)
def test_a_hazard_is_refused(language, old, reason):
    result = without_x(language, old.encode())
    assert result.data == old.encode()
    assert [reason in said for said in result.refusals.values()] == [True], result.refusals


def test_code_that_hides_in_a_java_comment_stays():
    assert b"int n;" in without_x("java", b"class A { // X \\u000a int n;\n}\n").data


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_code_below_a_character_that_ends_like_a_backslash_stays(language):
    old = "// X 表\nint a;\nint b;\n".encode("shift-jis")
    assert without_x(language, old).data == old


def test_one_refusal_does_not_hold_up_the_rest():
    result = without_x("make", b"# X\na = b # X\n# X\nc = d\n# X\n")
    assert (result.data, list(result.refusals)) == (b"a = b # X\nc = d\n", [(10, 13)])


def test_code_inside_a_unit_of_the_old_rule_stays():
    assert without_x("c", b"/* X */ int a; /* b */\n", "comment").data == b"int a;\n"


def test_a_range_that_is_no_unit_is_refused():
    assert list(remove(b"a = 1 # b\n", "python", [(0, 9)]).refusals) == [(0, 9)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
def test_every_other_byte_stays_however_the_file_was_saved(encoding, ending):
    old = '// X é\n\nchar/* X */c = "é"; // X\n\n/* X\n */\n\n// é\nint d;'
    new = 'char c = "é";\n\n// é\nint d;'
    old, new = (text.replace("\n", ending).encode(encoding) for text in (old, new))
    assert without_x("c", old).data == new


@pytest.mark.parametrize("path", FIXTURES, ids=fixture_id)
def test_what_is_not_refused_is_gone_in_every_language(path):
    data, language = path.read_bytes(), path.parent.name
    units = units_of(data, language)
    result = remove(data, language, list(units))
    left = analyse(result.data, catalog.load(language)).comments
    assert [c.body for c in left] == [c.body for u in sorted(result.refusals) for c in units[u]]
