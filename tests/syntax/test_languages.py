"""What holds for every language. docs/contributing.md describes the fixtures."""

import json
import re
import tomllib

import pytest
from msgspec.structs import replace
from pygments.lexers import get_lexer_by_name

from commentree.syntax.analysis import analyse
from commentree.syntax.interface import marks
from commentree.syntax.languages import catalog
from commentree.syntax.parsing.captures import CAPTURES
from commentree.syntax.parsing.grammar import grammar_of
from tests.support import FIXTURES, ROOT, detect, fixture_id
from tests.syntax.support import assert_well_formed

each_language = pytest.mark.parametrize("name", catalog.names())
each_fixture = pytest.mark.parametrize("path", FIXTURES, ids=fixture_id)


def table_of(name):
    return tomllib.loads((ROOT / "grammars" / f"{name}.toml").read_text("utf-8"))


def describe(analysis):
    lines = []
    for c in analysis.comments:
        text = analysis.source.view[c.start : c.end].decode().replace("\n", "⏎")
        name = c.marker.language.name
        embedded = "" if name == analysis.language.name else f"{name}:"
        facts = f"{embedded}{c.marker.kind} {c.placement} {c.symbol or '-'} {c.protected or '-'}"
        lines.append(f"{c.start_line}: {facts} | {text}")
    return lines


def test_the_index_of_names_is_current(request):
    tables = {name: table_of(name) for name in catalog.names()}
    index = {
        key: {value: name for name, table in tables.items() for value in table.get(key, [])}
        for key in catalog.NAMING_KEYS
    }
    if request.config.getoption("--update-fixtures"):
        (ROOT / "grammars/_names.json").write_bytes(f"{json.dumps(index, indent=1)}\n".encode())
        catalog.naming.cache_clear()
    assert catalog.naming() == index, "run this test with --update-fixtures"


@each_language
def test_queries_compile_and_use_known_captures(name):
    language = catalog.load(name)
    if not language.has_grammar:
        assert get_lexer_by_name(language.pygments), "a removal needs a second reader"
        assert language.layout.spacing == "fixed", "no tree can vouch for white space"
        return
    search = grammar_of(language).search
    captures = {search.query.capture_name(i) for i in range(search.query.capture_count)}
    assert "comment" in captures
    assert {capture for capture in captures if not capture.startswith("_")} <= CAPTURES
    if source := catalog.query_source(language, "interface"):
        query = grammar_of(language).compile(source)
        captures = {query.capture_name(i) for i in range(query.capture_count)}
        assert {capture for capture in captures if not capture.startswith("_")} <= marks.CAPTURES
    assert search.can_skip, "a pattern starts at a wildcard, a supertype or a row of siblings"
    assert language.pygments or language.lexer, "nothing can check a file with syntax errors"
    assert not language.pygments or get_lexer_by_name(language.pygments)


@each_language
def test_patterns_compile_and_a_fixture_exists(name):
    language = catalog.load(name)
    for rule in language.protect + catalog.common().protect:
        assert_well_formed(rule)
        assert not (rule.path or rule.line), "a count must be fast, and cached by content"
    assert any(path.parent.name == name for path in FIXTURES)


def test_each_name_belongs_to_one_language():
    for key in catalog.NAMING_KEYS:
        claims = [
            (value, name) for name in catalog.names() for value in table_of(name).get(key, [])
        ]
        assert sorted(claims) == sorted(catalog.naming()[key].items())
    assert all(extension == extension.lower() for extension in catalog.naming()["extensions"])


@each_fixture
def test_fixture_gives_its_expected_comments(path, request):
    data = path.read_bytes()
    assert detect(path.name, data) == path.parent.name
    analysis = analyse(data, catalog.load(path.parent.name), detail="everything")
    assert analysis.doubt is None

    for word in re.finditer(rb"REAL|DECOY", data):
        found = any(c.start_byte <= word.start() < c.end_byte for c in analysis.comments)
        assert found == (word[0] == b"REAL"), f"line {analysis.source.line_at(word.start())}"
    assert b"REAL" in data

    public = [d for d in analysis.definitions if d.public and d.role != "scope"]
    lines = describe(analysis)
    lines += [f"public {d.role} {d.name}{' documented' * d.documented}" for d in public]
    expected = path.with_name(f"{path.name}.expected")
    if request.config.getoption("--update-fixtures"):
        expected.write_bytes("".join(f"{line}\n" for line in lines).encode())
    assert lines == expected.read_bytes().decode().split("\n")[:-1]


@each_fixture
def test_short_cuts_give_what_the_plain_query_gives(path):
    language, data = catalog.load(path.parent.name), path.read_bytes()
    short, plain = analyse(data, language), analyse(data, language, detail="everything")
    if fixture_id(path) == "python/tricky.py":
        # The grammar cannot parse this file, and loses definitions that the outline still finds.
        assert [c.symbol for c in short.comments] == [None, *["shift"] * 4, "Box"]
        assert [c.symbol for c in plain.comments] == [None, "shift", None, None, None, None]
        assert [(c.start, c.end, c.protected) for c in short.comments] == [
            (c.start, c.end, c.protected) for c in plain.comments
        ]
    else:
        assert describe(short) == describe(plain)


@each_fixture
def test_comments_and_protection_are_the_same_without_symbols(path):
    language, data = catalog.load(path.parent.name), path.read_bytes()
    bare, full = (
        [
            (c.start, c.end, c.marker, c.protected)
            for c in analyse(data, language, symbols=s).comments
        ]
        for s in (False, True)
    )
    assert bare == full


def test_no_symbols_need_no_grammar():
    ungrammatical = replace(catalog.load("go"), grammar="no such grammar")
    (comment,) = analyse(b"// a\nfunc f() {}\n", ungrammatical, symbols=False).comments
    assert (comment.body, comment.symbol) == (" a", None)
