import pytest

BODY = "".join(f"v{n} = {n}\n" for n in range(20))
OLD = f"""\
# Prices are kept in cents.
{BODY}
def f():
    # twin
    a()
    # twin
    b()
    # Retry three times, then give up on the host.
    c()
    # Goes elsewhere.
    d()

def g():
    e()
"""


def changes(repo, *revisions):
    def place(unit):
        return unit and (unit["path"], unit["start_line"])

    found = repo.json("diff", *revisions, "-j", "1")["changes"]
    return [(each["change"], place(each["old"]), place(each["new"])) for each in found]


def test_each_kind_of_change(repo):
    old = repo.commit({"a.py": OLD, "b.py": "x = 1\n"})
    new = (
        OLD.replace("    # twin\n", "", 1)
        .replace("three", "five")
        .replace("    # Goes elsewhere.\n", "")
        .replace("    e()", "    # Goes\n    # elsewhere.\n    e()  # Fresh.")
        .replace("# Prices are kept in cents.\n", "\n")
    )
    repo.write({"a.py": new, "b.py": "# Prices are kept in cents.\nx = 1\n"})
    expected = [
        ("removed", ("a.py", 24), None),
        ("reworded", ("a.py", 28), ("a.py", 27)),
        ("moved", ("a.py", 30), ("a.py", 32)),
        ("added", None, ("a.py", 34)),
        ("moved", ("a.py", 1), ("b.py", 1)),
    ]
    assert changes(repo, "HEAD") == expected
    assert changes(repo, old, repo.commit()) == expected
    done = repo.run("diff", old)
    assert "+ # Retry five times" in done.stdout
    assert "1 added, 1 removed, 1 reworded, 2 moved" in done.stderr


@pytest.mark.parametrize("stage", ["mv", "add", "commit"])
def test_a_renamed_file_is_followed(repo, stage):
    old = repo.commit({"a.py": OLD})
    repo.git("config", "diff.renames", "false")
    (repo.path / "a.py").unlink()
    repo.write({"é/z.py": OLD.replace("three", "five")})
    if stage != "mv":
        repo.git("add", "--all")
    revisions = [old, repo.commit()] if stage == "commit" else [old]
    assert changes(repo, *revisions) == [("reworded", ("a.py", 28), ("é/z.py", 28))]


def test_other_words_are_a_rewording_only_in_the_same_place(repo):
    repo.commit({"a.py": "# Sum it up.\nx = 1\n# The first comment.\ny = 2\nz = 3\n"})
    repo.write({"a.py": "# Needed by billing.\nx = 1\ny = 2\n# Guards an overflow.\nz = 3\n"})
    assert [change for change, *_ in changes(repo, "HEAD")] == ["reworded", "removed", "added"]


def test_a_deleted_file_loses_its_units_and_a_skipped_one_does_not(repo):
    repo.commit({"a.py": "# a\n", "b.yaml": "# b\nk: 1\n"})
    (repo.path / "a.py").unlink()
    repo.write({"b.yaml": "# b\n" + "- " * 300})
    document = repo.json("diff", "HEAD")
    assert [(c["change"], c["old"]["path"]) for c in document["changes"]] == [("removed", "a.py")]


def test_a_file_outside_a_sparse_checkout_is_not_gone(repo):
    old = repo.commit({"in/a.py": "# a\n", "out/b.py": "# b\nx = 1\n", "out/c.py": "# c\n"})
    repo.commit({"out/b.py": "# b\nx = 1  # New.\n", "out/d.py": "# d\n"})
    repo.git("sparse-checkout", "set", "in")
    assert not (repo.path / "out").exists()
    assert changes(repo, old) == [
        ("added", None, ("out/b.py", 2)),
        ("added", None, ("out/d.py", 1)),
    ]


def test_a_bad_revision_is_an_error(repo):
    repo.commit()
    assert "names no commit" in repo.run("diff", "--since=--output=x", status=1).stderr
