import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from commentree.corpus.change import Change, Pairing
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision
from commentree.errors import CommentreeError
from commentree.git import Repository, renames
from commentree.git.blame import line_times
from tests.support import COMMAND, Project

NOISY = "def f(user):\n    # Save the user\n    user.save()\n"


@pytest.fixture
def reader():
    with Reader(Options(jobs=1)) as opened:
        yield opened


def disk_of(repo):
    return Revision.around(str(repo.path))


def since_head(repo):
    disk = disk_of(repo)
    return Change(disk.at(repo.git("rev-parse", "HEAD")), disk)


def use_gzip_filter(repo):
    repo.git("config", "filter.z.clean", "gzip -n")
    repo.git("config", "filter.z.smudge", "gunzip")
    repo.write({".gitattributes": "z*.py filter=z\n"})


def test_every_revision_lists_reads_and_searches_the_same_files(repo, reader):
    use_gzip_filter(repo)
    tracked = ["plain.py", "ignored.py", "far/sparse.py", "assumed.py", "z.py", "gone.py", "é :.py"]
    head = repo.commit({path: f"# old {path}\n" for path in tracked})
    repo.git("update-index", "--skip-worktree", "far/sparse.py")
    repo.git("update-index", "--assume-unchanged", "assumed.py")
    shutil.rmtree(repo.path / "far")
    (repo.path / "gone.py").unlink()
    repo.write({"staged.py": "# new\n", "z.py": "# new\n", ".gitignore": "ignored.py\nsecret*\n"})
    repo.git("add", "staged.py", "z.py")
    repo.write(dict.fromkeys(("assumed.py", "untracked.py", "secret.py"), "# new\n"))
    disk = disk_of(repo)
    buffers = {"plain.py": None, "é :.py": b"# new\n", "secret2.py": b"# new\n"}
    old_on_disk = {"plain.py", "ignored.py", "far/sparse.py", "é :.py"}
    new_on_disk = {"assumed.py", "z.py", "staged.py", "untracked.py"}
    for revision, old, new in (
        (disk.at(None), set(), set()),
        (disk.at(head), set(tracked), set()),
        (disk.staged(), set(tracked) - {"z.py"}, {"staged.py", "z.py"}),
        (disk, old_on_disk, new_on_disk),
        (disk.with_buffers(buffers), old_on_disk - {*buffers}, new_on_disk | {"é :.py"}),
    ):
        texts = {path: f"# old {path}" for path in old} | dict.fromkeys(new, "# new")
        assert {path for path in revision.paths() if path.endswith(".py")} == texts.keys()
        assert {path: revision.read(path).decode().strip() for path in texts} == texts
        assert (revision.holding([b"# old"]), revision.holding([b"# new"])) == (old, new)
        assert sorted(revision.search("^# (old|new)", ["*.py"])) == sorted(texts.items())
        assert revision.search("#", [":!*.py"]) == []
        files = reader.files(revision, texts)
        assert {path: file.units[0].text for path, file in files.items()} == texts
        assert not revision.exists("never.py")
        if revision.kind != "empty":
            change = Change(disk.at(head), revision)
            assert change.paths - {".gitignore"} == set(tracked) - old | new
            assert change.deleted == set(tracked) - old - new


def test_a_change_says_why_each_file_was_not_read(repo, reader, tmp_path, monkeypatch):
    inner = Project(tmp_path / "inner").init()
    inner.commit({"s.py": "x = 1\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner.path, "sub")
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    config = {"exclude": ["skip/"]}
    repo.commit({".gitignore": "out/\n", ".consolidation.json": config, "lfs.py": pointer})
    repo.write(dict.fromkeys(("a.py", "lfs.py", "sub/s.py", "out/o.py", "skip/k.py"), NOISY))
    repo.write({"vendor/v.py": NOISY, "nul.py": f"{NOISY}\0", "big.py": NOISY * 100})
    repo.write({"made.py": "# @generated\n", "notes.txt": "x", "named.txt": "x"})
    monkeypatch.setenv("COMMENTREE_MAX_SIZE", "0.002")
    named = ["sub/s.py", "out/o.py", "named.txt"]
    pairing = Pairing(Reader(Options(), reader), since_head(repo), named=named)
    assert list(pairing.later) == ["a.py"]
    assert {file.path: file.left_out for file in pairing.unread} == {
        "big.py": None,
        "lfs.py": "Git LFS pointer",
        "made.py": "generated",
        "named.txt": "unknown language",
        "nul.py": "binary",
        "out/o.py": "ignored by git",
        "skip/k.py": "excluded",
        "sub": "nested repository",
        "sub/s.py": "nested repository",
        "vendor/v.py": "vendored",
    }
    assert [(p.path, "size limit" in p.reason) for p in pairing.problems] == [("big.py", True)]


def test_a_folder_that_cannot_be_opened_is_a_problem_unless_it_is_left_out(repo):
    repo.commit({".consolidation.json": {"exclude": ["data/"]}, "src/a.py": "", "data/b.py": ""})
    for name in ("src", "data"):
        (repo.path / name).chmod(0)
    # Root opens any folder until it gives up these rights.
    rights = "-dac_override,-dac_read_search"
    plain = [] if os.getuid() else ["setpriv", "--bounding-set", rights, "--inh-caps", rights]
    if plain and not (
        shutil.which("setpriv")
        and not subprocess.call([*plain, "test", "!", "-r", repo.path / "src"])
    ):
        pytest.skip("setpriv is not installed")
    for named, expected in (([], ["src"]), (["src/a.py"], ["src/a.py"])):
        command = [*plain, *COMMAND, "check", "--format", "json", *named]
        report = json.loads(subprocess.run(command, cwd=repo.path, capture_output=True).stdout)
        assert [problem["path"] for problem in report["problems"]] == expected
    for name in ("src", "data"):
        (repo.path / name).chmod(0o755)


def test_given_contents_reach_neither_git_nor_the_cache_when_ignored(repo, reader):
    repo.commit({".gitignore": "secret.py\nkept.py\n"})
    repo.write({"secret.py": "# hunter2\n", "kept.py": "# b\n"}).git("add", "--force", "kept.py")
    objects, disk = repo.git("count-objects"), disk_of(repo)
    before = disk.with_buffers({"secret.py": b"# hunter1\n", "kept.py": b"# a\n"})
    pairing = Pairing(reader, Change(before, disk))
    assert [unit.text for unit in (*pairing.dropped, *pairing.written)] == ["# a", "# b"]
    assert [file.left_out for file in pairing.unread] == ["ignored by git"]
    assert repo.git("count-objects") == objects
    with open(os.path.join(os.environ["COMMENTREE_CACHE_DIR"], "cache.sqlite3"), "rb") as cache:
        assert b"hunter" not in cache.read()


def test_a_file_gives_only_the_bytes_that_its_units_were_made_on(repo, reader):
    repo.write({"a.py": "# a\n"})
    file = reader.files(disk_of(repo), ["a.py"])["a.py"]
    repo.write({"a.py": "# other\n"})
    try:
        assert file.data == b"# a\n"
    except CommentreeError as error:
        assert error.cause == "a.py changed during the run"


def test_comments_behind_a_filter_are_old_and_stay_behind_it(repo):
    use_gzip_filter(repo)
    repo.commit({"z.py": NOISY})
    repo.write({"z.py": f"{NOISY}y = 2\n"})
    assert repo.json("check")["findings"] == []
    repo.write({"z.py": NOISY + NOISY.replace("user", "order")}).git("add", "z.py")
    repo.run("check", "--staged", "--fix")
    assert [line.strip() for line in repo.read("z.py").split("\n") if "#" in line] == [
        "# Save the user"
    ]
    assert repo.git("diff", "--name-only") == ""
    assert repo.git("rev-parse", ":z.py") == repo.git("hash-object", "z.py")


def test_a_big_data_file_costs_no_memory(repo):
    repo.commit({"tracked.csv": "", "assumed.csv": "", "store.py": "def load_all():\n    pass\n"})
    repo.write({"a.py": f"# Safe after load_all.\n{NOISY}", "store.py": "", "data.csv": ""})
    repo.git("update-index", "--assume-unchanged", "assumed.csv")
    for name in ("data.csv", "tracked.csv", "assumed.csv"):
        os.truncate(repo.path / name, 1 << 30)

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (800 << 20, 800 << 20))

    done = subprocess.run(
        [*COMMAND, "check"], cwd=repo.path, preexec_fn=limit, capture_output=True, text=True
    )
    assert ("dead-reference" in done.stdout, "[fixable]" in done.stdout) == (True, True), done


def test_each_moved_file_is_compared_with_few_others(monkeypatch):
    def lines(number, *more):
        return frozenset([b"import os", b"}", *(b"%d %d" % (number, n) for n in range(4)), *more])

    gone = {f"old/{n}.py": lines(n) for n in range(500)}
    added = {f"new/{n}_.py": lines(n, b"more") for n in range(500)}
    gone |= {f"old/{name}": frozenset([b"same"]) for name in "ab"}
    added |= {"new/b": frozenset([b"same"]), "z/a": frozenset([b"same"])}
    compared, likeness = [], renames._likeness
    monkeypatch.setattr(renames, "_likeness", lambda *two: compared.append(1) or likeness(*two))
    expected = {f"old/{n}.py": f"new/{n}_.py" for n in range(500)}
    assert renames.by_lines(gone, added) == expected | {"old/a": "z/a", "old/b": "new/b"}
    assert len(compared) <= 8 * 500


def test_a_user_s_git_settings_do_not_get_in_the_way(repo, tmp_path):
    repo.commit({"a.py": "# a\n"})
    repo.git("clone", "--quiet", "--bare", ".", tmp_path / "bare.git")
    repo.git("config", "--global", "safe.bareRepository", "explicit")
    repo.git("config", "--global", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    assert repo.json("count", tmp_path / "bare.git", "--rev", "HEAD")["total"]["units"] == 1
    assert list(line_times(Repository(str(repo.path)), None, "a.py", [1])) == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_an_old_git_is_named_as_the_cause(repo, tmp_path, monkeypatch):
    old = '#!/bin/sh\ncase "$*" in *version) echo "git version 2.17.1";; *) exit 129;; esac\n'
    Project(tmp_path / "bin").write({"git": old}).path.joinpath("git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    said = repo.run("check", status=1).stderr
    assert "git 2.17 is too old" in said
    assert "2.25" in said
