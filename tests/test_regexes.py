import ast
import re
from importlib import import_module

import pytest

from commentree.regexes import compiled, lazy_regex
from tests.support import ROOT

TAKE_A_PATTERN = {
    *("compile", "match", "fullmatch", "search", "findall", "finditer", "split", "sub", "subn")
}
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)\s*(?:[*+?]|\{[\d,]*\})\+")


def test_a_regex_compiles_only_when_it_is_used():
    broken = lazy_regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.match("")
    assert lazy_regex(rb"a(.)", re.DOTALL).findall(b"a\nab") == [b"\n", b"b"]


@pytest.mark.parametrize("make", [compiled, lazy_regex])
@pytest.mark.parametrize(
    ("pattern", "text", "spans"),
    [
        (r"(?:x|d(?!ef))*+(def)", "xdef", ((0, 4), (1, 4))),
        (rb"(?:ab?c)*+", b"aca", ((0, 2),)),
        (r"(?x) (?: a (?!b) ) ?+ ab", "ab", ((0, 2),)),
        (r"(?=(?:(?:ab?c){1,3}+a)++$)", "aca", ((0, 0),)),
        (r"((x)|y|z)*+", "xyz", ((0, 3), (2, 3), (0, 1))),
    ],
)
def test_a_possessive_group_matches_the_same_on_every_python(make, pattern, text, spans):
    assert make(pattern).match(text).regs == spans


class WithoutEscapes(ast.NodeTransformer):
    """What `re.escape` returns is plain text, whatever it is given."""

    def visit_Call(self, call):
        if ast.unparse(call.func) == "re.escape":
            return ast.copy_location(ast.Constant("x"), call)
        return self.generic_visit(call)


def may_be_misread(source, names):
    """The lines that hand `re` a possessive group, or a pattern that only a run would show."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), function), [pattern, *_]) if (
                function in TAKE_A_PATTERN
            ):
                expression = ast.Expression(WithoutEscapes().visit(pattern))
                try:
                    text = eval(compile(expression, "", "eval"), {"__builtins__": {}} | names)
                except (NameError, TypeError):
                    text = None
                if isinstance(text, bytes):
                    text = text.decode("latin-1")
                if text is None or POSSESSIVE_GROUP.search(text):
                    yield node.lineno


def test_the_search_for_such_patterns_finds_them():
    source = """
re.compile(rf"(?:{PART})*+")
re.search(users_pattern, text)
re.sub(rf"\\s*+{re.escape(word)}|{PART}", "", text)
"""
    assert list(may_be_misread(source, {"PART": "a|b"})) == [2, 3]


def test_re_itself_gets_no_pattern_that_some_python_misreads():
    offenders = []
    for path in sorted((ROOT / "engine").rglob("*.py")):
        source = path.read_text("utf-8")
        if "import re\n" in source and path.name != "regexes.py":
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts[1:]))
            offenders += [f"{path}:{line}" for line in may_be_misread(source, vars(module))]
    front_ends = sorted((ROOT / "cli").rglob("*.py"))
    offenders += [path for path in front_ends if POSSESSIVE_GROUP.search(path.read_text("utf-8"))]
    assert offenders == [], "use `compiled` or `lazy_regex` of commentree.regexes"
