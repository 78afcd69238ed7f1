import json

import pytest

from commentree.errors import CommentreeError
from commentree.proof.rewrite.rewording import reword
from commentree.service.editing import named
from commentree.service.verify import verify
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog

LONG = "The server drops an idle connection after a while, so a request is sent again just once."
START = LONG.removesuffix(" again just once.")


def reworded(language, source, text, width=None):
    """The file with all its comments, taken as one unit, reworded; or the refusal."""
    data = source if isinstance(source, bytes) else source.encode()
    comments = analyse(data, catalog.load(language)).comments
    span = comments[0].start_byte, comments[-1].end_byte
    result = reword(data, language, {span: text}, width=width)
    return result[span] if isinstance(result, dict) else result.data


STYLES = [
    ("python", "if a:\n    # Old.\n    b()\n", "New.", "if a:\n    # New.\n    b()\n"),
    ("python", "# Old.\nb()\n", LONG, f"# {START} again\n# just once.\nb()\n"),
    ("python", "b()  # old\n", LONG, f"b()  # {LONG}\n"),
    ("python", "b()  # old\n", "one\ntwo", "b()  # one\n     # two\n"),
    (
        "python",
        "## Old.\nb()\n",
        "One.\n\n- two\n    x  = 1",
        "## One.\n##\n## - two\n##     x  = 1\nb()\n",
    ),
    (
        "go",
        "func f() {\n\t// This one is wrapped at a rather\n\t// narrow width.\n\tg()\n}\n",
        "And so is the text that now takes its place.",
        "func f() {\n\t// And so is the text that now\n\t// takes its place.\n\tg()\n}\n",
    ),
    ("rust", "/// Old.\n/// Older.\nfn f() {}\n", "New.", "/// New.\nfn f() {}\n"),
    ("c", "int f(int /* old */ a);\n", LONG, f"int f(int /* {LONG} */ a);\n"),
    ("c", "/* Old. */\nint a;\n", LONG, f"/* {START}\n * again just once. */\nint a;\n"),
    ("c", "/*\n * Old.\n */\nint a;\n", "One.\n\nTwo.", "/*\n * One.\n *\n * Two.\n */\nint a;\n"),
    ("c", "/* Old.\n   Older. */\nint a;\n", "One.\nTwo.", "/* One.\n   Two. */\nint a;\n"),
    ("c", "/**/\nint a;\n", "New.", "/* New. */\nint a;\n"),
    ("java", "/** Old. */\nclass A {}\n", "One.\nTwo.", "/**\n * One.\n * Two.\n */\nclass A {}\n"),
    ("html", "<!-- old -->\n<p></p>\n", "One.\nTwo.", "<!-- One.\n     Two. -->\n<p></p>\n"),
    ("lua", "--[==[ old ]==]\nf()\n", "New.", "--[==[ New. ]==]\nf()\n"),
    ("python", '"""Old."""\nb()\n', 'Say "hi"', '"""Say "hi" """\nb()\n'),
    ("python", "r'Old.'\nb()\n", "It's new.", "r'''It's new.'''\nb()\n"),
    ("python", "#: Old.\n#: Older.\nA = 1\n", "One.\n\nTwo.", "#: One.\n#:\n#: Two.\nA = 1\n"),
    ("haskell", "-- | Old.\nf = 1\n", "One.\nTwo.", "-- | One.\n-- Two.\nf = 1\n"),
    ("haskell", "f = 1 -- ^ Old.\n", "New.", "f = 1 -- ^ New.\n"),
    ("erlang", "%% @doc Old.\nf() -> 1.\n", "One.\nTwo.", "%% @doc One.\n%% Two.\nf() -> 1.\n"),
    ("erlang", "%% @doc Old.\nf() -> 1.\n", "@doc New.", "%% @doc New.\nf() -> 1.\n"),
    ("haskell", "-- | Old.\nf = 1\n", "| New.", "-- | New.\nf = 1\n"),
    ("ruby", "##\n# Old.\ndef f; end\n", "One.\nTwo.", "##\n# One.\n# Two.\ndef f; end\n"),
    ("python", "# Old\n# words\nb()\n", LONG, f"# {START} again\n# just once.\nb()\n"),
    (
        "julia",
        '"""\n    f(x)\n\nOld.\n"""\nf(x) = 1\n',
        "    f(x)\n\nNew.",
        '"""\n    f(x)\n\nNew.\n"""\nf(x) = 1\n',
    ),
    (
        "javascript",
        "// eslint-disable-next-line a -- old\nf()\n",
        f"eslint-disable-next-line a -- {LONG}",
        f"// eslint-disable-next-line a -- {LONG}\nf()\n",
    ),
    ("fortran", "integer :: n !< Old.\nend\n", "New.", "integer :: n !< New.\nend\n"),
    ("ruby", "=begin\nold\n=end\nf\n", "One.\nTwo.", "=begin\nOne.\nTwo.\n=end\nf\n"),
    ("python", 'r"""r"""\nb()\n', "One.\n\nTwo.", 'r"""One.\n\nTwo.\n"""\nb()\n'),
    ("python", "'Old.'\nb()\n", LONG, f"'{LONG}'\nb()\n"),
    ("python", '"""Old.\n\nMore.\n"""\nb()\n', "New.", '"""New."""\nb()\n'),
    (
        "python",
        'def f():\n    """\n    Old.\n    """\n    b()\n',
        "One.\nTwo.",
        'def f():\n    """\n    One.\n    Two.\n    """\n    b()\n',
    ),
]


@pytest.mark.parametrize(("language", "source", "text", "expected"), STYLES)
def test_the_style_stays(language, source, text, expected):
    assert reworded(language, source, text) == expected.encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_and_line_endings_stay(encoding):
    source, expected = '// Old.\r\nchar *s = "é";', '// Café\r\n// au lait\r\nchar *s = "é";'
    assert reworded("c", source.encode(encoding), "Café\nau lait") == expected.encode(encoding)


def test_a_declared_encoding_holds_for_an_ascii_file():
    data = b"# coding: latin-1\n\n# Old.\nb()\n"
    assert reword(data, "python", {(19, 25): "Café"}).data == data.replace(b"Old.", b"Caf\xe9")
    assert "has no '→'" in reword(data, "python", {(19, 25): "a → b"})[19, 25]


@pytest.mark.parametrize(
    ("language", "source", "text"),
    [
        ("c", "/* Old. */\nint a;\n", "ends */ int b; /* here"),
        ("c", "/* Old. */\nint a;\n", "one */ /* two"),
        ("c", "// Old.\nint a;\n", "in C:\\"),
        ("rust", "/* Old. */\nfn f() {}\n", "see dir/* there"),
        ("php", "<?php\n// Old.\nf();\n", "ends ?> here"),
        ("html", "<!-- old -->\n<p></p>\n", "a --> b"),
        ("python", '"""Old."""\nb()\n', 'say """ """ twice'),
        ("python", '"""Old."""\nb()\n', "in C:\\users"),
        ("python", "b()  # old\n", "noqa: E501"),
        ("python", "# Old.\nb()\n", "coding: latin-1"),
        ("javascript", "// Old.\nf();\n", "eslint-disable-next-line"),
    ],
)
def test_text_that_is_no_longer_prose_is_refused(language, source, text):
    assert isinstance(reworded(language, source, text), str)


def test_reword_refuses_what_a_program_may_read(folder):
    source = "// Old.\nf();\n//= require jquery\ng(); // eslint-disable-line\n"
    where = {"folder": str(folder.write({"a.js": source}).path)}
    for target, text, said in [
        ("a.js:1", "@codekit-prepend b.js", "with that text, a program may read it"),
        ("a.js:1", "one\u2028two", "control character"),
        ("a.js:1", " \n", "empty"),
        ("a.js:3", "New.", "--unguard"),
        ("a.js:4", "New.", "protected"),
    ]:
        with pytest.raises(CommentreeError, match=said):
            named.reword([named.Rewording(target, text)], **where)
    assert folder.read("a.js") == source
    folder.run("reword", "a.js:1", "--text", "New.")
    assert folder.read("a.js") == source.replace("Old", "New")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("| a cell | and another long cell |", None),
        ("a cell | and another long cell\n--- | ---", None),
        ("# A heading that is rather long", None),
        ("A heading that is rather long\n=====", None),
        ("[a label]: https://example.com 'Title'", None),
        ("~~~text\n```\nstill in the fence, and long\n~~~", None),
        (":param a: the first of the two", [":param a: the first", "    of the two"]),
        (".. note:: the first of the two", [".. note:: the first", "    of the two"]),
        ("> a quotation that goes on", ["> a quotation that", "> goes on"]),
        ("12. an item that goes on and on", ["12. an item that", "    goes on and on"]),
        ("it is between 0 and 1. Then", ["it is between 0", "and 1. Then"]),
        ("the start, less one - or two", ["the start, less", "one - or two"]),
        ("unless it is marked @Old", ["unless it is", "marked @Old"]),
        ("if the size is then > 3", ["if the size is", "then > 3"]),
        ("연결이 끊어지면 한 번만 다시", ["연결이 끊어지면 한", "번만 다시"]),
        ("连接断开时只重试一次。然后放弃", ["连接断开时只重试一", "次。然后放弃"]),
    ],
)
def test_wrapping_breaks_no_markup_and_makes_none(text, lines):
    expected = "".join(f"// {line}\n" for line in lines or text.split("\n"))
    assert reworded("c", "// Old.\nint a;\n", text, width=23).decode() == f"{expected}int a;\n"


def test_many_are_reworded_as_they_stood_at_the_start_or_none_is(folder):
    files = {"a.py": "# One\nx = 1\n# Two\ny = 2\n# Two\nz = 3\n", "b.c": "/* Old. */\nint a;\n"}
    twins = [unit["id"] for unit in folder.write(files).json("scan", "a.py")["units"][1:]]
    asked = {"a.py:1": "First of all", twins[0]: "Second", twins[1]: "Third", "b.c:1": "New."}

    def run(texts, **options):
        lines = "".join(f"{json.dumps({'id': id_, 'text': texts[id_]})}\r\n" for id_ in texts)
        return folder.run("reword", "--from", "-", "--width", "10", input=lines, **options)

    for wrong, said in [
        ({"b.c:1": "a */ b"}, "at b.c:1: that text would end"),
        ({twins[1]: "noqa"}, "at a.py:5: with that text"),
        ({"a.py:3": "Other"}, "two texts"),
        ({"a.py:1": None}, "line 1"),
    ]:
        assert said in run(asked | wrong, status=1).stderr
    assert {name: folder.read(name) for name in files} == files
    assert "Reworded 4 comments in 2 files" in run(asked).stderr
    assert folder.read("a.py") == "# First of\n# all\nx = 1\n# Second\ny = 2\n# Third\nz = 3\n"


def test_prose_that_verify_frees_can_be_reworded(repo):
    source = (
        '"""Usage."""\nparse(__doc__)  # noqa: F821 - old\n\n\n'
        'class Busy(Exception):\n    """The old words."""\n\n\n'
        'def _f():\n    """The old words."""\n    return 1\n'
    )
    repo.commit({"a.py": source})
    texts = {2: "noqa: F821 - new", 6: "The new words.", 10: "The new words."}
    where = {"folder": str(repo.path)}
    for line, text in [(1, "Other."), (2, "noqa: F822 - old")]:
        with pytest.raises(CommentreeError, match="protected"):
            named.reword([named.Rewording(f"a.py:{line}", text)], **where)
    named.reword([named.Rewording(f"a.py:{line}", texts[line]) for line in texts], **where)
    assert repo.read("a.py") == source.replace("old", "new")
    assert verify(strict=True, **where).ok
