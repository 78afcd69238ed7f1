"""Clones and checkouts that hold less than the whole repository, or hold it elsewhere."""

import os

import pytest

from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.errors import CommentreeError
from tests.authoring import ask, invoke
from tests.passes.support import CLEANED, SOURCE, apply, assert_finished, begin, judge, record_path
from tests.support import Project

INTAKE = "notes/intake.md"


def sources(folder, more=""):
    return {f"{folder}/{n}.py": f"# Reason {n} of {folder}.\nx = {n}\n{more}" for n in range(4)}


def clone(repo, name, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--quiet", *options, repo.path.as_uri(), f"../{name}")
    return Project(repo.path.parent / name)


def fetches(project):
    """Each request leaves one pack."""
    return len(list(project.path.glob(".git/objects/pack/*.promisor")))


def missing(project, commit):
    listed = project.git("rev-list", "--objects", "--missing=print", "--no-walk", commit).split()
    rows = (row.split() for row in project.git("ls-tree", "-r", commit).splitlines())
    return {path for _, _, oid, path in rows if f"?{oid}" in listed}


def test_a_partial_clone_fetches_what_is_needed_in_one_request(repo):
    def version(n):
        files = sources("src", f"y = {n}\n") | {"logo.png": f"{n}", "vendor/v.py": f"v = {n}\n"}
        return files | sources("lib", f"y = {n // 2}\n")

    first, second, _ = (repo.commit(version(n)) for n in (0, 2, 3))
    part = clone(repo, "part", "--filter=blob:none")
    before = fetches(part)
    for arguments in (("diff", second, "HEAD"), ("count", "--rev", first)):
        assert ask(*arguments, cwd=part.path) == ask(*arguments, cwd=repo.path)
    assert fetches(part) == before + 2
    assert missing(part, first) == missing(part, second) == {"logo.png", "vendor/v.py"}

    cut_off = clone(repo, "cut", "--filter=blob:none")
    cut_off.git("remote", "set-url", "origin", (repo.path / "gone").as_uri())
    with pytest.raises(CommentreeError, match="this partial clone lacks 8 files"):
        invoke("diff", first, "HEAD", cwd=cut_off.path)


def test_a_pass_is_started_and_gated_in_a_partial_clone(repo):
    base = repo.commit(sources("lib") | {"logo.png": "1"})
    begin(repo, sources("src"), regenerable="of src")
    apply(repo, commit=True)
    repo.commit(sources("src", "z = 1\n") | {"logo.png": "2"})
    part = clone(repo, "part", "--filter=blob:none")
    before = fetches(part)
    assert "4 units removed" in invoke("gate", "--base", base, cwd=part.path)
    assert fetches(part) == before + 2, "one for the pass's files, and one for the guard's search"

    sparse = clone(repo, "sparse", "--filter=blob:none", "--sparse")
    sparse.git("sparse-checkout", "set", "src")
    before = fetches(sparse)
    invoke("start", "--scope", "src", cwd=sparse.path)
    assert fetches(sparse) == before
    assert missing(sparse, "HEAD") >= sources("lib").keys()


def test_a_pass_and_its_rework_are_committed_in_a_sparse_checkout(repo):
    config = {".consolidation.json": {"intake_path": INTAKE}}
    repo.commit({"in/a.py": SOURCE, "out/b.py": SOURCE, INTAKE: "# Ours\n"} | config)
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    invoke("start", "--scope", "in", cwd=repo.path)
    (moved,) = judge(repo, "adr", "Adds")
    judge(repo, "unverifiable", "PCI")
    judge(repo, "keep")
    invoke("apply", "--commit", cwd=repo.path)
    assert repo.read("in/a.py") == CLEANED
    assert repo.git("show", f"HEAD:{INTAKE}").startswith("# Ours\n")
    assert "in/a.py:10" in repo.git("show", f"HEAD:{INTAKE}")
    repo.git("sparse-checkout", "reapply")
    assert not (repo.path / ".consolidation").exists()
    invoke("gate", cwd=repo.path)

    invoke("reject", moved, "--reason", "it is needed", cwd=repo.path)
    judge(repo, "keep")
    assert "Widen the sparse checkout" in invoke("apply", "--commit", cwd=repo.path, status=1)
    repo.git("sparse-checkout", "add", "docs")
    invoke("apply", "--commit", cwd=repo.path)
    invoke("gate", cwd=repo.path)
    assert repo.read("in/a.py") == SOURCE
    assert repo.git("status", "--porcelain") == repo.git("ls-files", "docs") == ""
    assert not (repo.path / "out").exists()


def test_a_sparse_checkout_reads_and_keeps_the_suppressions_that_it_hides(repo):
    repo.commit({f"{name}/a.py": f"# x = {name}(1)\ny = 2\n" for name in ("inside", "outside")})
    first, second = (each["id"] for each in repo.json("audit", status=None)["findings"])
    repo.run("suppress", second, "--reason", "an example")
    repo.commit()
    repo.git("sparse-checkout", "set", "inside")
    assert not (repo.path / ".consolidation").exists()
    repo.run("suppress", first, "--reason", "another")
    assert all(id_ in repo.read(".consolidation/suppressions.json") for id_ in (first, second))
    repo.git("sparse-checkout", "disable")
    repo.commit()
    repo.git("sparse-checkout", "set", "inside")
    assert repo.json("audit")["findings"] == []


def test_lock_files_stay_out_of_the_tree(repo):
    repo.commit({INTAKE: ""})
    repo.git("worktree", "add", "--quiet", "../linked")
    for tree in (repo, Project(repo.path.parent / "linked")):
        baseline = begin(tree, regenerable="Adds", unverifiable="PCI")
        (left := tree.path / f"{record_path(baseline)}.lock").touch()
        apply(tree, commit=True, intake=INTAKE)
        left.unlink()
        invoke("gate", "--intake", INTAKE, cwd=tree.path)
        assert tree.git("status", "--porcelain", "--ignored") == ""
        assert "lock" not in tree.git("ls-files")


def test_a_pass_with_its_intake_on_another_drive(repo, monkeypatch):
    """Only `relpath` tells Windows' drives apart."""
    relpath = os.path.relpath

    def on_one_drive(path, start="."):
        if str(path).endswith("intake.md"):
            raise ValueError("path is on mount 'C:', start on mount 'D:'")
        return relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", on_one_drive)
    begin(repo, regenerable="Adds", unverifiable="PCI")
    apply(repo, commit=True)
    assert_finished(repo)
    assert "a.py:10" in (repo.path.parent / "intake.md").read_text()


def test_info_attributes_and_lfs_pointers_leave_files_out(repo):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12\n"
    repo.commit({"a.py": "# A.\n", "made.py": "# B.\n", "large.py": pointer})
    repo.write({".git/info/attributes": "made.py linguist-generated\n"})
    repo.git("worktree", "add", "--quiet", "../linked")
    for folder in (repo.path, repo.path.parent / "linked"):
        for rev in (None, "HEAD"):
            scanner = Scanner([str(folder)], Options(jobs=1, rev=rev))
            assert [each.path for each in scanner.files(with_units=False)] == ["a.py"]
            assert scanner.left_out == {"generated": 1, "Git LFS pointer": 1}
