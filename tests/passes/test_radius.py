import pytest

from commentree.errors import CommentreeError
from commentree.passes.radius import radius
from commentree.passes.record import Entry, Record, dispositions, render, storage
from commentree.passes.record.scope import ScopeItem
from commentree.service import radius as service

SAID = "# call load_all before the first request is served\nx = 1\n"


def statuses(found):
    return {m.unit.path: (m.status, [link.relation for link in m.evidence]) for m in found.matches}


def test_the_class_of_a_comment(repo):
    repo.commit({"lib.py": "def load_all():\n    pass\n"})
    similar = SAID.replace("load_all", "it")
    repo.commit({"lib.py": "", "a.py": SAID, "b.py": SAID, "c.py": similar})
    repo.write({"d.py": "# Slower than load_all.\n", "e.py": "# Unrelated.\n"})
    assert statuses(radius(str(repo.path), "a.py:1")) == {
        "b.py": ("affected", ["same-text", "same-dead-name"]),
        "d.py": ("affected", ["same-dead-name"]),
        "c.py": ("uncertain", ["similar-text"]),
    }
    assert "Searched 5 units in 6 files" in repo.run("radius", "e.py:1").stdout
    with pytest.raises(CommentreeError, match="no comment at"):
        radius(str(repo.path), "a.py:2")


def test_in_a_record_that_has_been_applied(repo):
    files = dict.fromkeys(["a.py", "kept.py", "outside.py", "twin.py"], SAID)
    baseline = repo.commit(files | {"basis.py": "# Sets y.\ny = 1\n"})
    delete, root = dispositions.REGENERABLE, str(repo.path)
    entries = [
        Entry(file="a.py", start=1, end=1, disposition=delete, basis="`x` on line 2 says so"),
        Entry(file="basis.py", start=1, end=1, disposition=delete, basis="`y` on line 9 says so"),
        Entry(file="kept.py", start=1, end=1, disposition=dispositions.KEEP, basis="line 2"),
        Entry(file="twin.py", start=1, end=1, disposition=delete, basis="plain to see"),
    ]
    scope = tuple(ScopeItem(entry.file) for entry in entries)
    record = Record(
        baseline_sha=baseline,
        unit_rule="exact",
        scope=scope,
        floor="self-report",
        floor_observed="none",
        entries=entries,
    )
    applied = {"a.py": "x = 1\n", storage.path_for(baseline): render(record)}
    repo.commit(applied, "consolidation: tidy")
    assert statuses(service.radius("a.py:1", root)) == {
        "twin.py": ("affected", ["same-text"]),
        "basis.py": ("uncertain", ["same-basis"]),
        "kept.py": ("safe", ["same-text"]),
        "outside.py": ("out-of-scope", ["same-text"]),
    }
    repo.commit(message="Later work")
    assert service.radius("twin.py:1", root).searched.commit is None
