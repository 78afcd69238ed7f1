import pytest

from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.unit.prose import words_by_line


@pytest.mark.parametrize(
    ("language", "source", "words"),
    [
        ("python", "# Don't re-read `a.b` - it is slow.\n#\n# Two more", [6, 2]),
        ("python", "# A list:\n#     - one item\n#       goes on\n# - two", [2, 2, 2, 1]),
        ("python", "# It has\n# @cache on it", [2, 3]),
        ("python", "# Drop `<!-- a -->` and\n# ``` in ``` too", [3, 2]),
        ("python", "# 这里必须先加锁再读取", [5]),
        ("python", '"""One.\n\nArgs:\n    a: b c\n        d\n\n    e: f\n\nTwo more.\n"""', [1, 2]),
        ("python", '"""One.\n\nReturns\n-------\na : b\n\nNotes\n-----\nTwo more.\n"""', [1, 1, 2]),
        ("python", '"""One.\n\n>>> a b\nc\n\n:param d: e\n    f\n"""', [1]),
        ("python", "# Copyright 2020 A. Licensed under the MIT License.", []),
        ("go", "// As in:\n//\n//\tcall it so\n//\n// Then stop.", [2, 2]),
        ("rust", "/// One.\n/// ```\n/// a b\n///\n/// c\n/// ```\n/// | d | e |\nfn f() {}", [1]),
        ("c", "// One.\n// +---+\n// | a | --> b\n// name    size\n// total = add(a, b);", [1]),
        ("javascript", "/** One.\n * @param a b\n * c\n * @remarks Two more\n */", [1, 2]),
        ("javascript", "/** One.\n * @example\n * a b\n *\n * c d\n */", [1]),
        ("csharp", '/// <summary>Two words</summary>\n/// <param name="a">b\n/// c</param>', [2]),
    ],
)
def test_only_sentences_are_prose(language, source, words):
    assert words_by_line(analyse(source.encode(), catalog.load(language)).comments) == words
