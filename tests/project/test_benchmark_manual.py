from xml.etree import ElementTree

import pytest

from benchmarks.manual import publish
from benchmarks.programs import BenchmarkError
from benchmarks.results import Duel, Goal, Result

PAGES = {
    "benchmarks/README.md": (
        "a\n<!-- measured: summary -->\nold\n<!-- end -->\nb\n<!-- measured: x -->\n<!-- end -->\n"
    ),
    "docs/evidence.md": "<!-- measured: speed -->\n<!-- end -->\n",
}


def test_a_part_rewrites_its_own_figures_and_keeps_the_others(folder):
    root, order = folder.write(PAGES).path, ["x", "y"]
    publish("y", Result({}, [Goal("us / them", 1, 1)], [Duel("a & b", 1, "p", 2)]), order, root)
    for value in (9, 3):
        publish("x", Result({"x": rf"\1 {value}"}, [Goal("own", value, 2)]), order, root)
    raw, evidence = (" ".join(folder.read(page).split()) for page in PAGES)
    assert "| own | 3 | 2 | missed by 50% | | us / them | 1 | 1 | met |" in raw
    assert raw.endswith(r"<!-- end --> b <!-- measured: x --> \1 3 <!-- end -->")
    assert "| us / them | 1 |" in evidence and "own" not in evidence
    assert "a & b" in ElementTree.parse(root / "docs/benchmarks.svg").getroot().itertext()


def test_a_table_without_a_place_is_an_error(folder):
    with pytest.raises(BenchmarkError, match="measured: z"):
        publish("z", Result({"z": "table"}), ["z"], folder.write(PAGES).path)
