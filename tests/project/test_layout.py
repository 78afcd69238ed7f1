import ast

from tests.support import ROOT

SOURCES = [path for top in ("engine", "cli") for path in sorted((ROOT / top).rglob("*.py"))]


def test_each_package_says_what_it_holds():
    openings = {path.parent / "__init__.py" for path in SOURCES}
    assert [path for path in openings if not ast.get_docstring(ast.parse(path.read_bytes()))] == []
