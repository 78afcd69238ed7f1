"""What each lane finds in one file, and what it leaves alone."""

import pytest

from commentree.checking import lanes
from commentree.checking.detector import Mark
from commentree.checking.lanes.commented_out_code import fragments
from commentree.checking.parsed import ParsedFile
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.syntax.parsing.grammar import grammar_of
from commentree.unit.grouping import group
from commentree.unit.rules import BUILT_IN

FUNCTIONS = {
    "python": "def run(items, total):\n    begin(items)\n\n%s\n\n    finish(total)\n",
    "go": "package p\n\nfunc run(items []int, total int) {\n\tbegin(items)\n\n%s\n\n\tend()\n}\n",
    "javascript": "function run(items, total) {\n  begin(items);\n\n%s\n\n  finish(total);\n}\n",
    "rust": "fn run(items: &[u8], total: u8) {\n    begin(items);\n\n%s\n\n    finish(total);\n}\n",
    "c": "void run(int *items, int total) {\n  begin(items);\n\n%s\n\n  finish(total);\n}\n",
    "java": "class A {\n void run(int[] items, int total) {\n  begin();\n\n%s\n\n  end();\n }\n}\n",
}
FUNCTIONS |= {
    "typescript": FUNCTIONS["javascript"],
    "cpp": FUNCTIONS["c"],
    "csharp": FUNCTIONS["java"],
}
BRACED = [name for name in FUNCTIONS if name != "python"]
TERMINATED = [name for name in BRACED if name != "go"]


def marks(lane, language, source):
    lane, analysis = lanes.named(lane).load(), analyse(source.encode(), catalog.load(language))
    subject = ParsedFile(analysis, group(analysis, BUILT_IN["exact"]))
    assert analysis.comments
    assert lane.knows(analysis.language)
    return [note for note in lane.examine(subject, subject.units) if isinstance(note, Mark)]


def commented(language, text, below=""):
    marker = catalog.load(language).line[0]
    lines = [f"    {marker} {line}" for line in text.split("\n")]
    return FUNCTIONS[language] % "\n".join(lines + [f"    {below}"] * bool(below))


def cases(*tables):
    return [(name, text) for names, texts in tables for name in names for text in texts]


def test_each_statements_query_compiles_and_uses_known_captures():
    known = list(filter(fragments.is_known, map(catalog.load, catalog.names())))
    assert {language.name for language in known} >= FUNCTIONS.keys()
    for language in known:
        query = grammar_of(language).compile(catalog.query_source(language, "statements"))
        captures = {query.capture_name(index) for index in range(query.capture_count)}
        assert {each for each in captures if not each.startswith("_")} <= fragments.CAPTURES


CODE = cases(
    (["python"], [
        "print(total)", "x = compute(y)", "import os", "from a import b", "return total",
        "total = total * rate_of(items)", "result = total + 1", "x = 1", "total += 1", "foo(bar)",
        "if total > 3:", "for item in items:\n    use(item)", "else:\n    stop()",
        "def old():\n    '''It was like this once.'''\n    return 1", "raise ValueError('no')",
        "self.cache.clear()", "old_total = price * quantity", "items = [\n    1,\n]",
        "This was too slow.\nitems.sort()", "Old code:\nitems.sort()", "x = total * 2",
    ]),
    (["go"], ["x := compute(y)", "fmt.Println(total)", "return nil", "defer f.Close()", "total++",
              "if err != nil {\n\treturn err\n}", "for _, x := range items {", "var n int"]),
    (TERMINATED, ["total = compute(items);", "return total;", "total += 1;", "x = a * b + c;",
                  "if (total > 3) {\n  stop();\n}", "if (total) {", "} else {\n  stop();\n}",
                  "log(total); // too loud", "stop();\n\nstart();"]),
    (["javascript", "typescript"], ["console.log(total)", "const a = 1", "import a from 'a';",
                                    "render() {\n  return 1;\n}", "items.forEach(item => {"]),
    (["rust"], ["let x = 5;", 'println!("{}", x);', "fn f<'a>(x: &'a u8) {}", "use std::io;"]),
    (["c", "cpp"], ["int n = 0;", "#include <stdio.h>", "case 1:\n  break;", "int unused;",
                    "list_for_each(a, b) {\n  f(container_of(a, struct c, d));\n}"]),
    (["cpp"], ["std::cout << total << std::endl;"]),
    (["java"], ["System.out.println(total);", "super(total);", "private int size;"]),
    (["csharp"], ["Console.WriteLine(total);", "public int Size { get; set; }", "using System;"]),
)  # fmt: skip

NOT_CODE = cases(
    (FUNCTIONS, [
        "cleanup", "Note: slow", "TODO: refactor", "TODO(ana)", "return early", "O(n log n)",
        "O(n)",
        "y = m*x + b", "E = m * c^2", "f(x) = x + 1", "a + b", "total > 0", "items (optional)",
        "see above;", "this is fine", "not implemented", "item(s)", "https://example.com/a", "---",
        "Example:\n    total = compute(items);", "For example:\ncompute(items);", "import modules",
        "Call it like this:\n\ncompute(items);", "e.g. compute(items);", "(see below)", "}", "",
        "distance = speed * time", "0 = off", "key=value", "read-only", "return true/false",
        "if the list is empty, stop", "default: 10", "[0, 1)", "continue processing", "use it;",
        "area = pi * r ** 2", "sqrt(total)", "a = b*c\nd = a + e", "time: O(n)", "{a, b}",
    ]),
    (["python"], ["Returns: int", "Default: total = 1", "raise error", "global state", "pass"]),
    (["go"], ["fallthrough", "go home", "package unsafe", "func Sum(a, b int) int"]),
)  # fmt: skip


@pytest.mark.parametrize(("language", "text"), CODE)
def test_commented_out_code_is_found(language, text):
    assert len(marks("commented-out-code", language, commented(language, text))) == 1


@pytest.mark.parametrize("language", FUNCTIONS)
def test_prose_formulas_and_examples_are_not_code(language):
    texts = [text for name, text in NOT_CODE if name == language]
    assert [t for t in texts if marks("commented-out-code", language, commented(language, t))] == []


@pytest.mark.parametrize(
    ("language", "source", "found"),
    [
        ("c", "/*\n * int n = 0;\n * use(n);\n */\nint a;\n", True),
        ("c", "int a; // int b;\n", True),
        ("c", "int a = f(/* size = */ 1);\n", False),
        ("java", "/** compute(items); */\nclass A {}\n", False),
        ("rust", "/// let x = f();\nfn f() {}\n", False),
        ("python", "def f():\n    '''x = f(1)'''\n    return 1\n", False),
        ("python", "# plugin.status = loads\nx = 1\n", False),
        ("python", "if a:\n  # read_into()\n  n = 1\n  s.read_into(n)\n", False),
        ("python", "# mytool: when slow\n# stop(1)\nx = 1\n", False),
        ("python", "x = 5  # x = len(y)\n", False),
        ("python", "def f(total):\n    # return total\n    return total\n", False),
        ("python", "def f(x):\n    # return x\n    return x + 1\n", True),
        ("python", "# Usage:\n\n# run(items)\n", False),
        ("javascript", "if (isCall(node)) {\n  // foo(bar);\n  report(node);\n}\n", False),
        ("c", "/* #undef HAVE_FOO */\n", False),
        ("c", "int a = 1; // ERROR_UNKNOWN;\n", False),
        ("go", "package p\n// F is used so\n//\n//\ta := f()\n//\tb.g(a)\nfunc F() {}\n", False),
        ("vue", "<script>\n// const a = 1;\n</script>\n", True),
    ],
)
def test_the_kind_and_place_of_a_comment_count(language, source, found):
    analysis = analyse(source.encode(), catalog.load(language))
    subject = ParsedFile(analysis, group(analysis, BUILT_IN["exact"]))
    assert any(lanes.named("commented-out-code").load().examine(subject, subject.units)) == found


@pytest.mark.parametrize("language", FUNCTIONS)
def test_one_word_of_its_own_saves_a_comment_from_restating(language):
    end = ";" * (language in TERMINATED)
    for text, code in [
        ("Increment the total", "total += 1"),
        ("increment total by 1", "total = total + 1"),
        ("Return the total.", "return total"),
        ("Set total to zero", "total = 0"),
        ("save the items", "save_items(items)"),
        ("Close the connection", "conn.close()"),
        ("Add the item to the list", "items.push(item)"),
    ]:
        assert marks("restates-code", language, commented(language, text, code + end)), text
        for addition in (" first", ", in cents", " because of the race", "?"):
            source = commented(language, text.rstrip(".") + addition, code + end)
            assert not marks("restates-code", language, source), source


@pytest.mark.parametrize(
    ("language", "source", "found"),
    [
        ("python", "x = x + 1  # Increment x\n", True),
        ("python", "# Loop over the items\nfor item in items:\n    use(item)\n", True),
        ("python", 'def get_name(self):\n    """Get the name."""\n    return 1\n', False),
        ("java", "class A {\n/** Returns the name. */\nint getName() { return 1; } }", False),
        ("java", "class A {\n// Constructor\npublic A() { } }", True),
        ("c", "void f() { i++; /* increment */\n}", True),
        ("python", "# Retry limit\nRETRY_LIMIT = 3\nRETRY_DELAY = 1\n", False),
        ("python", "# Save the items\n\nsave_items()\n", False),
        ("python", "# Do not save the items\nsave_items()\n", False),
        ("python", "# Decrement the total\ntotal += 1\n", False),
        ("python", "# Step 4\nfor suffix in step4_suffixes:\n    f()\n", False),
        ("python", "####\n# Tag rules\n####\nclass TagRule:\n    a = 1\n", False),
        ("cpp", "// Vec operators\nVec operator*(Vec a);\nVec operator/(Vec a);\n", False),
        ("python", "# user name\nuser_name = 'a'\n", True),
        ("python", "timeout = 30  # seconds\n", False),
    ],
)
def test_restating_depends_on_the_code(language, source, found):
    assert bool(marks("restates-code", language, source)) == found


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("We used to retry here.", "narrates a past change"),
        ("Previously this was a list.", "narrates a past change"),
        ("Closed twice (review round 2).", "narrates a past change"),
        ("The cache comes in a follow-up PR.", "narrates a past change"),
        ("Task 3.2: sort the rows", "narrates a past change"),
        ("The same check as in rows.py:120", "narrates a past change"),
        ("The row is no longer live", None),
        ("2019-03-04: faster now", None),
        ("See PROJ-123, which fixes #4521.", None),
        ("This is used to sort the rows.", None),
        ("Drop the previously seen rows.", None),
        ("UTF-16, SHA-256 and ISO-8601, as in 2020-01-31", None),
        ("The colour #336699, step #2", None),
        ("TODO(PROJ-123): sort", None),
    ],
)
def test_history(text, claim):
    found = [mark.claim for mark in marks("history", "python", f"# {text}\n")]
    assert found == ([f"the comment {claim}"] if claim else [])


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("TODO(ana): sort, see PROJ-12", {"tag": "TODO", "owner": "ana", "ticket": "PROJ-12"}),
        ("FIXME(#7) sort", {"tag": "FIXME", "ticket": "#7"}),
        ("Slow. TODO @ana sort", {"tag": "TODO", "owner": "ana"}),
        ("todo: sort", {"tag": "TODO"}),
        ("XXX why", {"tag": "XXX"}),
        ("The todo list, as XXX-XXXX, or a `TODO:` tag", None),
        ("todo items come first", None),
    ],
)
def test_todo(text, details):
    found = [mark.details for mark in marks("todo", "python", f"# {text}\n")]
    found = [{key: each[key] for key in each if key != "text"} for each in found]
    assert found == ([details | {"line": 1}] if details else [])
