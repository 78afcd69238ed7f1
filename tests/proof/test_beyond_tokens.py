"""Edits that leave the tokens alone and still matter, and rewordings that do not."""

import pytest

from commentree.proof.comments.new_comments import strict_json_fault
from commentree.proof.compare import compare
from commentree.proof.rewrite import removal
from commentree.service.verify import verify
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from tests.proof.removing import remove

FENCED = "/// Adds teh two.\n///\n/// ```\n/// add(1);\n/// ```\nfn add() {}\n"
DOCTEST = 'def f():\n    """Teh sum.\n\n    >>> f()\n    1\n    """\n    return 1\n'
NEWER = "type A = int\n"
WHOLE_BODY = 'class A(Exception):\n    """Teh one."""\n'
DRAWN = "/// Flows.\n///\n/// ```text\n///     teh -> end\n/// ```\nfn f() {}\n"
INTERNAL = "/**\n * Skip teh rest.\n * @param a - teh one\n * @internal for teh tests\n */\nf()\n"

# The old version, the text in it that changes, and what that becomes.
SAFE = [
    ("python", 'f"""{x # c\n}"""\n', " # c", ""),
    ("python", 'f"""{x = }"""  # c\n' + NEWER, "  # c", ""),
    ("ini", "[a]\nv = a\n\n# c\n\n    b\n", "# c\n", ""),
    ("java", "// a\nclass A {}\n", "// a", r"// C:\\users \u00e9"),
    ("java", "// C:\\users a\nclass A {}\n", " a", " b"),
    ("xml", "<a><!-- a --></a>\n", " a ", " a - b "),
    ("rust", "// a\n#[inline]\npub fn f() {}\n", "//", "///"),
    ("rust", "struct A {\n    // a\n    b: u8,\n}\n", "//", "///"),
    ("rust", "enum A {\n    B,\n    // a\n    C,\n}\n", "//", "///"),
    ("rust", "m! {\n    // a\n    pub fn f() {}\n}\n", "//", "///"),
    ("rust", "m! {\n    A,\n    // a\n    B = 2,\n}\n", "//", "///"),
    ("rust", "fn f() {\n    // a\n    g();\n}\n", "//", "//!"),
    ("solidity", "contract A {\n// a\nfunction f() public {}\n}\n", "//", "///"),
    ("elm", "module A exposing (..)\n\nb = 2\n\n{- a -}\na = 1\n", "{-", "{-|"),
    ("rust", "#![no_std]\n// a\nfn f() {}\n", "//", "//!"),
    ("rust", "fn f() {}\nmod m {\n    // a\n    fn g() {}\n}\n", "//", "//!"),
    ("rust", FENCED, "teh", "the\n/// long"),
    ("rust", FENCED, "/// Adds teh two.\n///\n", ""),
    ("rust", "// Copyright 2020 A\n\n" + FENCED, "teh", "the"),
    ("rust", "fn f() {\n// SAFETY: teh lock\n// is held\nunsafe { g() }\n}\n", "teh", "the"),
    ("python", DOCTEST, "Teh", "The"),
    ("javascript", "// eslint-disable-next-line a -- teh why\nf()\n", "teh", "the"),
    ("java", "/** Teh old.\n * @deprecated use teh new */\nclass A {}\n", "eh", "he"),
    ("python", WHOLE_BODY, "Teh one.", "The\n    one."),
    ("python", DOCTEST.replace("    return 1\n", ""), "Teh", "The"),
    ("python", "f()  # noqa: SLF001  (teh why)\n", "  (teh why)", ""),
    ("python", "f()  # noqa: E501, F401 teh why\n", "teh", "the"),
    ("python", "f()  # noqa: E501\n", "E501", "E501 - a URL"),
    ("python", "f()  # type: ignore[misc]  # teh why  # noqa: E501\n", "teh", "the"),
    ("python", "f()  # type: ignore[misc]\n", "]", "]  # a stub is wrong"),
    ("python", "f()  # pylint: disable=a,b  # teh why\n", "teh", "the"),
    ("python", "f()  # pragma: no cover on teh BSDs\n", "teh", "the"),
    ("python", "f()  # nosec B101 teh why\n", "teh", "the"),
    ("go", "package a\n\n// #nosec G104 -- teh why\nvar b = 1\n", "teh", "the"),
    ("go", "package a\n\nvar b = 1 //nolint:lll // teh why\n", "teh", "the"),
    ("go", "package a\n\n//lint:ignore SA1019 teh why\nvar b = 1\n", "teh", "the"),
    ("c", "int a; // NOLINT(misc-a): teh why\n", "teh", "the"),
    ("java", "class A { int b; // NOSONAR teh why\n}\n", "teh", "the"),
    ("shell", "# shellcheck disable=SC2086 # teh why\nls $a\n", "teh", "the"),
    ("swift", "// swiftlint:disable:next todo - teh why\nlet a = 1\n", "teh", "the"),
    ("javascript", "/* istanbul ignore next: teh why */\nf()\n", "teh", "the"),
    ("javascript", "// eslint-disable-next-line a\nf()\n", " a", " a -- why"),
    ("rust", "fn f() {\n// SAFETY: held\n// on teh way in\nunsafe { g() }\n}\n", "teh", "the"),
    ("rust", DRAWN, "teh", "the"),
    ("rust", DRAWN, "/// ```text\n///     teh -> end\n/// ```\n", ""),
    ("rust", DRAWN.replace("fn f() {}\n", FENCED), "teh ->", "start ->"),
    ("typescript", INTERNAL, "teh", "the"),
    ("typescript", INTERNAL, INTERNAL.partition("*/")[0], "/** @internal "),
    ("typescript", "// Plain.\n\n" + INTERNAL, "// Plain.\n\n/**\n * Skip teh", "/**\n * Skip"),
]
UNSAFE = [
    ("python", WHOLE_BODY, "Teh one.", "Copyright 2020 A. All rights reserved."),
    ("python", WHOLE_BODY, "Teh one.", ">>> 1\n    1\n    "),
    ("python", WHOLE_BODY + "print(A.__doc__)\n", "Teh", "The"),
    ("python", WHOLE_BODY + NEWER, '    """Teh one."""\n', ""),
    ("python", "f()  # noqa: E501, F401 why\n", "F401", "F402"),
    ("python", "f()  # noqa: E501 why\n", "why", "F401"),
    ("python", "f()  # noqa: E501 why\n", "why", "# type: ignore"),
    ("python", "f()  # type: ignore[misc]  # why  # noqa: E501\n", "E501", "E502"),
    ("python", "f()  # type: ignore[misc]\n", "]", "] - a stub is wrong"),
    ("python", "# fmt: off\nf()\n", "off", "off  # a table"),
    ("go", "package a\n\n//go:generate tool ignore -- a b\nvar b = 1\n", "a b", "a c"),
    ("swift", "// swiftlint:disable:next todo colon\nlet a = 1\n", "colon", "comma"),
    ("javascript", "// eslint-disable-next-line a\nf()\n", " a", " a - why"),
    ("javascript", "/* eslint-disable a,\n   b */\nf()\n", " b ", " c "),
    ("rust", DRAWN, "```text", "```"),
    ("rust", DRAWN.replace("text", "no_run"), "teh", "the"),
    ("typescript", INTERNAL, "@internal", "internal"),
    ("javascript", "// @ts-check\n" + INTERNAL.replace("@param", "@type {A}"), "{A}", "{B}"),
    ("python", 'f"""{x = # c\n}"""\n', "# c", ""),
    ("python", 'f"""{x = # c\n}"""\n', "# c", "# d"),
    ("python", "f'{(x # c\n) = }'\n", "# c", ""),
    ("python", 'y = t"""{x # c\n}"""\n', "# c", ""),
    ("python", 'f"""{x\n}"""\n' + NEWER, "{x", "{x # c"),
    ("python", '"""A."""\n' + NEWER, "A.", "C:\\users"),
    ("ini", "[a]\nv = a\n\n# c\n\n    b\n", "# c\n\n", ""),
    ("java", "// a\nclass A {}\n", "// a", "// C:\\users"),
    ("xml", "<a><!-- a --></a>\n", " a ", " a -- b "),
    ("go", "package a\n\n// b\n", "// b", "// \ufeff"),
    ("rust", "// a\nfn f() {}\n", " a", " \u202e"),
    ("rust", "fn f() {}\n// a\n", "//", "///"),
    ("rust", "fn f() {\n    g();\n    // a\n}\n", "//", "///"),
    ("rust", "fn f(\n    // a\n    b: u8,\n) {}\n", "//", "///"),
    ("rust", "fn f() -> u8 {\n    1 +\n    // a\n    2\n}\n", "//", "///"),
    ("rust", "fn f() {}\n// a\nfn g() {}\n", "//", "//!"),
    ("rust", "/// a\n// b\nfn g() {}\n", "// b", "//! b"),
    ("rust", 'fn f(a: u8) { println!("{}",\n// a\na); }\n', "//", "///"),
    ("rust", "macro_rules! m { ($a:expr) => {\n// a\n$a }; }\n", "//", "///"),
    ("rust", "fn f() { if true {\n// a\ng(); } }\n", "//", "//!"),
    ("solidity", "contract A { function f() public {\n// a\nuint a; } }\n", "//", "///"),
    ("elm", "module A exposing (..)\na =\n  {- a -}\n  1\n", "{-", "{-|"),
    ("yaml", "# a\nb: 1\n", "# a", "# a\x9f"),
    ("toml", "# a b\nc = 1\n", "a b", "a\fb"),
    ("zig", "// a b\nconst c = 1;\n", "a b", "a\tb"),
    ("zig", "const a = 1;\n// b\n", "//", "///"),
    ("zig", "const a = 1;\n// b\nconst c = 2;\n", "//", "//!"),
    ("rust", FENCED, "add(1)", "add(2)"),
    ("rust", FENCED, "```\n/// add", "```ignore\n/// add"),
    ("rust", FENCED, "two.\n///\n", "two.\n///\n///     run();\n///\n"),
    ("rust", "#[derive(Parser)]\n" + FENCED.replace("fn add() {}", "struct A;"), "teh", "the"),
    ("rust", "fn f() {\n// SAFETY: held\nunsafe { g() }\n}\n", "SAFETY: ", ""),
    ("python", DOCTEST, "    1\n", "    2\n"),
    ("python", DOCTEST, "    1\n", "    1\n    More.\n"),
    ("python", DOCTEST + "print(f.__doc__)\n", "Teh", "The"),
    ("javascript", "// eslint-disable-next-line a -- why\nf()\n", " a ", " b "),
    ("javascript", "// eslint-disable-next-line a -- why\nf()\n", "why", "for\n// this"),
]


def faults(language, old, part, replacement):
    new = old.replace(part, replacement)
    assert new != old
    return compare(old.encode(), new.encode(), language, frees_prose=True).faults


@pytest.mark.parametrize("case", SAFE)
def test_accepted(case):
    assert faults(*case) == []


@pytest.mark.parametrize("case", UNSAFE)
def test_refused(case):
    assert faults(*case)


def test_prose_stays_protected_in_a_pass_and_under_the_config():
    old, new = FENCED.encode(), FENCED.replace("teh", "the").encode()
    assert compare(old, new, "rust").faults
    assert compare(old, new, "rust", ("Adds",), frees_prose=True).faults


def test_a_whole_body_that_the_config_protects_stays():
    old, new = WHOLE_BODY.encode(), WHOLE_BODY.replace("Teh", "The").encode()
    assert compare(old, new, "python", ("one",), frees_prose=True).faults


def test_where_code_changed_no_plain_comment_is_taken_for_a_directive():
    old = f"// One.\nf(1)\n// Two.\nf(2)\n{INTERNAL}".encode()
    found = compare(old, b"g(1)\n/** @internal */\nf()\n", "typescript", frees_prose=True)
    assert [fault.kind for fault in found.faults] == ["code"]


def test_a_comment_may_not_make_a_file_invalid_utf8():
    assert compare(b"package a\n\n// b\n", b"package a\n\n// \xe9\n", "go").faults


def test_only_json_that_is_known_to_take_comments_may_gain_one(repo):
    names = ["package.json", "tsconfig.base.json", "a.jsonc", ".vscode/settings.json"]
    repo.commit(dict.fromkeys(names, "{}\n") | {"b.json": "// a\n{}\n"})
    repo.write(dict.fromkeys([*names, "b.json"], "// a\n// b\n{}\n"))
    assert [f.path for f in verify(folder=str(repo.path)).files if not f.ok] == ["package.json"]
    assert strict_json_fault("DATA.JSON", 1)


def test_a_guarded_part_that_goes_or_changes_is_an_advisory(repo):
    source = "// The libraries come first.\n//\n//= require jquery\nf();\n"
    repo.commit(dict.fromkeys(["gone.js", "changed.js", "prose.js"], source))
    repo.write({"gone.js": "f();\n", "changed.js": source.replace("jquery", "react")})
    repo.write({"prose.js": source.replace("The libraries", "Libraries")})
    result = verify(folder=str(repo.path))
    assert result.ok
    assert [f.path for f in result.files if f.advisories] == ["changed.js", "gone.js"]
    assert "gone.js:1" in repo.run("verify", "--strict", status=1).stdout


def test_prose_beside_an_example_may_still_be_guarded(repo):
    files = {"plain.py": DOCTEST, "tool.py": "@tool\n" + DOCTEST, "plain.rs": FENCED}
    repo.commit(files)
    repo.write({name: text.replace("eh ", "he ") for name, text in files.items()})
    result = verify(folder=str(repo.path))
    assert result.ok
    assert [f.path for f in result.files if f.advisories] == ["tool.py"]


def test_many_unsafe_comments_take_few_attempts(monkeypatch):
    data = b"".join(b"# Note.\na%d = b # Why.\nc%d: d # Fine.\n" % (n, n) for n in range(60))
    spans = [(c.start_byte, c.end_byte) for c in analyse(data, catalog.load("make")).comments]
    parses = []
    monkeypatch.setattr(removal, "analyse", lambda *given: parses.append(1) or analyse(*given))
    done = remove(data, "make", spans)
    assert done.data == data.replace(b"# Note.\n", b"").replace(b" # Fine.", b"")
    assert len(done.refusals) == 60
    assert len(parses) < 12


def test_many_removals_that_each_change_code_take_few_attempts(monkeypatch):
    pair = b'def f%d():\n    "Kept."\n\n    "A string."\ndef g():\n    "Gone."\n    return 1\n'
    data = b"".join(pair % n for n in range(60))
    spans = [(c.start_byte, c.end_byte) for c in analyse(data, catalog.load("python")).comments]
    parses = []
    monkeypatch.setattr(removal, "analyse", lambda *given: parses.append(1) or analyse(*given))
    done = remove(data, "python", spans)
    assert done.data == data.replace(b'    "Gone."\n', b"")
    assert len(done.refusals) == 60
    assert len(parses) < 12
