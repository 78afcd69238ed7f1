"""The rules that only speed a lexer up change none of its answers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commentree.regexes import compiled
from commentree.syntax.comments.lexers import lexer_of
from commentree.syntax.comments.markers import rest_of_block
from commentree.syntax.languages import catalog

PIECES = [
    "\n",
    "\n",
    "/*",
    "*/",
    "//",
    '"',
    "'",
    "\\",
    "\\\n",
    " ",
    "a",
    "/",
    "*",
    "#include <",
    ">",
]
SLOW_WAY = {"c": b'// R"(\n', "java": b"// \\u0041\n"}
"""A first line that keeps each language's lexer from its short cut."""


@pytest.mark.parametrize("language", SLOW_WAY)
@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=16))
def test_a_file_reads_the_same_by_the_slow_way(language, pieces):
    lex, slow = lexer_of(catalog.load(language)), SLOW_WAY[language]
    plain, code = b"/" * (len(slow) - 1) + b"\n", "".join(pieces).encode()
    assert lex(plain + code) == lex(slow + code)


def test_a_raw_string_that_opens_on_a_line_with_no_slash_hides_its_markers():
    code = b'int a;\nauto b = R"(\n\n/* text */\n)"; // real\n'
    (span,) = lexer_of(catalog.load("cpp"))(code).comments
    assert code[slice(*span)] == b"// real"


@given(st.sampled_from(["*/", "-->", "]]", "}"]), st.data())
def test_a_block_ends_at_its_first_closer(closer, data):
    text = data.draw(st.text(f"{closer}a\n", max_size=12))
    inside, found, _ = text.partition(closer)
    assert compiled(rest_of_block(closer)).match(f"*{text}", 1)[0] == inside + found
