import os
import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commentree.errors import CommentreeError
from commentree.proof.editing.patches import changed_lines, patch
from commentree.proof.editing.writing import Write
from commentree.service.editing import named, stripping
from commentree.service.editing.fixing import fix_check
from commentree.service.scanning import ScanRequest

NOISY = "def f(user):\n    # Save the user\n    user.save()\n"
FIXED = "def f(user):\n    user.save()\n"
ANYONE = 2**32 - 1
ACL = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHI", *entry)
    for entry in [(1, 6, ANYONE), (2, 6, 1234), (4, 0, ANYONE), (16, 6, ANYONE), (32, 0, ANYONE)]
)


def metadata(path):
    found = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return found.st_uid, found.st_gid, found.st_mode, attributes


def test_acls_attributes_owner_and_mode_stay(folder):
    paths = [folder.write({name: NOISY}).path / name for name in ("a.py", "b.py")]
    try:
        os.setxattr(paths[0], "system.posix_acl_access", ACL)
        os.setxattr(paths[0], "user.origin", b"vendor")
        os.setxattr(folder.path, "system.posix_acl_default", ACL)
    except (AttributeError, OSError):
        pytest.skip("needs a file system with ACLs and extended attributes")
    if os.geteuid() == 0:
        os.chown(paths[1], 1234, 1234)
    paths[1].chmod(0o2750)
    before = list(map(metadata, paths))
    named.remove(["a.py:2", "b.py:2"], folder=str(folder.path))
    assert list(map(metadata, paths)) == before
    assert [path.read_text() for path in paths] == [FIXED, FIXED]


def test_a_file_with_a_hard_link_is_refused(folder):
    folder.write({"a.py": NOISY, "b.py": NOISY})
    os.link(folder.path / "b.py", folder.path / "other")
    with pytest.raises(CommentreeError, match=r"b\.py: it would lose its hard link"):
        named.remove(["a.py:2", "b.py:2"], folder=str(folder.path))
    assert (folder.read("a.py"), folder.read("b.py")) == (NOISY, NOISY)
    assert (folder.path / "b.py").samefile(folder.path / "other")


def test_strip_follows_no_link_out_of_the_repository(repo, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "a.py").write_text(NOISY)
    (repo.path / "file.py").symlink_to(outside)
    (repo.path / "folder").symlink_to(outside.parent)
    for path in ("file.py", "folder", "folder/a.py", str(repo.path / "file.py")):
        with pytest.raises(CommentreeError, match="symbolic link"):
            stripping.strip(ScanRequest([path], str(repo.path)), write=True)
    stripping.strip(ScanRequest(["."], str(repo.path)), write=True)
    assert outside.read_text() == NOISY


def test_strip_keeps_each_kind_of_todo_and_of_documentation(folder):
    kept = {
        "a.js": "// TODO处理空列表\nf();\n// 先这样FIXME。\nf();\n// todo：あとで\nf();\n",  # noqa: RUF001
        "a.py": "#: The most rows.\nA = 3\nB = 4  #: The least.\n# LATER: drop\nC = 5\n",
        "A.hs": "-- | The limit.\nlimit :: Int\nlimit = 3\ndata A = A Int -- ^ The size.\n",
        "a.erl": "%% @doc Adds one.\nf(X) -> X + 1.\n",
        "a.f90": "integer :: n !< The size.\nend\n",
        "a.ps1": "<#\n.SYNOPSIS\nGreets.\n#>\n\n\nWrite-Host a\n",
    }
    folder.write(kept | {"b.py": "# Each todo has an owner.\nx = 1\n"})
    folder.write({".consolidation.json": '{"todo_tags": ["LATER"]}'})
    assert stripping.strip(ScanRequest(["."], str(folder.path)), write=True).files == ["b.py"]


def test_the_flags_of_a_staged_file_stay(repo):
    names = ["-both.py", "plain.py", "skipped.py", "unchanged.py"]
    repo.write(dict.fromkeys(names, NOISY)).git("add", ".")
    repo.git("update-index", "--skip-worktree", "--", "-both.py", "skipped.py")
    repo.git("update-index", "--assume-unchanged", "--", "-both.py", "unchanged.py")
    flags = repo.git("ls-files", "-v")
    repo.write({"skipped.py": NOISY + "local = 1\n"})
    fix_check(folder=str(repo.path), staged=True)
    assert repo.git("ls-files", "-v") == flags
    assert {repo.git("show", f":{name}") for name in names} == {FIXED.strip()}
    assert repo.read("skipped.py") == FIXED + "local = 1\n"


def test_an_unstaged_twin_stays_and_the_staged_comment_goes_from_both(repo):
    above = "def f(user):\n    # Save the user\n    other.save()\n"
    unstaged = NOISY.replace("f(", "g(")
    repo.write({"a.py": NOISY, "b.py": NOISY}).git("add", ".")
    repo.write({"a.py": unstaged + NOISY, "b.py": NOISY.replace("def f(user):\n", above)})
    fix_check(folder=str(repo.path), staged=True)
    assert [repo.git("show", name) for name in (":a.py", ":b.py")] == [FIXED.strip()] * 2
    assert (repo.read("a.py"), repo.read("b.py")) == (unstaged + FIXED, above + "    user.save()\n")


@pytest.mark.parametrize("how", ["a.py", "--all"])
def test_a_fix_in_the_hook_leaves_nothing_staged_after_the_commit(repo, how):
    repo.commit({"a.py": "x = 1\n"})
    hook = f'#!/bin/sh\n"{sys.executable}" -m commentree_cli check --staged --fix\n'
    repo.write({"a.py": NOISY, ".git/hooks/pre-commit": hook})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    repo.git("commit", "-m", "Save", how)
    assert (repo.git("status", "--porcelain"), repo.read("a.py")) == ("", FIXED)


def test_git_applies_the_patch_whatever_the_names(repo):
    names = ["t\tab.py", "line\nbreak.py", 'a "b".py', "back\\slash.py", "é ü.py", "end ", "cr\r"]
    old, new = (f"{side}\n" + "a\n" * 9 + side * 2 for side in ("# old", "# new"))
    repo.write(dict.fromkeys(names, old))
    writes = [Write(name, old.encode(), new.encode()) for name in names]
    text = patch([*writes, Write("new", None, b"x\n")], exact=True)
    subprocess.run(["git", "apply"], input=text.encode(), cwd=repo.path, check=True)
    assert [repo.read(name) for name in (*names, "new")] == [new] * len(names) + ["x\n"]


@settings(derandomize=True, max_examples=150)
@given(st.text("abc", max_size=12), st.text("abcd", max_size=12), st.randoms())
def test_the_changed_lines_lead_from_old_to_new_and_a_removal_adds_none(old, new, random):
    lines = list(old)
    for change in reversed(list(changed_lines(old, new))):
        lines[change.old.start : change.old.stop] = [new[number] for number in change.new]
    assert lines == list(new)
    fewer = "".join(line for line in old if random.random() < 0.6)
    assert not any(change.new for change in changed_lines(old, fewer))


def test_a_staged_fix_reaches_a_file_that_git_holds_in_another_encoding(repo):
    repo.commit({".gitattributes": "*.js working-tree-encoding=UTF-16\n"})
    noisy = "function f(user) {\n  // Save the user\n  user.save();\n}\n"
    (repo.path / "a.js").write_text(noisy, "utf-16")
    repo.git("add", "a.js")
    repo.run("check", "--staged", "--fix")
    assert (repo.path / "a.js").read_text("utf-16") == noisy.replace("  // Save the user\n", "")
    assert repo.git("diff") == ""
