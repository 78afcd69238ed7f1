"""The default branch, and where the current work forked from it or merged it in."""

import os
from typing import NamedTuple

from commentree.git.repository import Repository

_USUAL_NAMES = ("main", "master", "trunk")


class Branches(NamedTuple):
    current: str | None
    """The branch that is checked out, unless HEAD is detached or has no commit."""
    head: str | None
    default: str | None
    """The default branch's name, without a remote."""
    default_tips: list[str]
    """The default branch's commit here and on each remote."""


def read(repository: Repository) -> Branches:
    """The branches. The default one is a remote's HEAD, or has a usual or a configured name."""
    remote = [f"refs/remotes/*/{name}" for name in ("HEAD", *_USUAL_NAMES)]
    form = "--format=%(HEAD) %(objectname) %(refname) %(symref)"
    current = head = None
    tips: dict[str, list[str]] = {}
    named: dict[str, str] = {}
    listed = os.fsdecode(repository.run("for-each-ref", form, "refs/heads", *remote))
    for line in listed.split("\n")[:-1]:
        oid, ref, target = line[2:].split(" ")
        name = (target or ref).split("/", 2 if (target or ref).startswith("refs/heads/") else 3)[-1]
        if line[0] == "*":
            current, head = name, oid
        if target and ref.startswith("refs/remotes/"):
            named[ref.split("/")[2]] = name
        tips.setdefault(name, []).append(oid)
        repository.known_commits.add(oid)
    candidates = [named.get("origin"), *named.values(), *_USUAL_NAMES]
    default = next((name for name in candidates if name in tips), None)
    if default is None:
        usual = repository.attempt("config", "init.defaultBranch").stdout.decode().strip()
        default = usual if usual in tips else None
    return Branches(
        current, head or repository.resolve("HEAD"), default, tips.get(default or "", [])
    )


def fork_point(repository: Repository, tip: str, others: list[str]) -> str | None:
    """The latest commit that `tip` shares with any of the others."""
    if tip in others:
        return tip
    return repository.attempt("merge-base", tip, *others).stdout.decode().strip() or None


def merging(repository: Repository) -> list[str]:
    """The commits that a merge in progress brings in."""
    path = os.path.join(repository.root, ".git", "MERGE_HEAD")
    if not os.path.isdir(os.path.dirname(path)):
        path = repository.private_path("MERGE_HEAD")
    try:
        with open(path, encoding="ascii") as file:
            return file.read().split()
    except FileNotFoundError:
        return []


def merged_from(repository: Repository, base: str, tip: str, others: list[str]) -> str | None:
    """The latest commit of the `others` that a merge of the tip's own brought in after `base`."""
    others = [oid for oid in others if oid != tip]
    own = ("rev-list", "--merges", "-1", tip, *(f"^{oid}" for oid in (base, *others)), "--")
    fork = fork_point(repository, tip, others) if others and repository.run(*own) else None
    line = repository.run("rev-list", "--first-parent", tip, f"^{base}", "--") if fork else b""
    return fork if fork and fork != base and fork.encode() not in line else None


def start_of_own_work(repository: Repository, start: str, tip: str, is_push: bool) -> str:
    """The commit after which the range from `start` to `tip` holds nobody else's work.

    After a rebase the range also has what the branch was rebased on. That is on the default
    branch, or for a push on any remote's branch.
    """
    fork, default_tips = repository.merge_base(start, tip), read(repository).default_tips
    others = ["--remotes"] if is_push else []
    if fork != repository.commit(start):
        others += [oid for oid in default_tips if fork_point(repository, tip, [oid]) != tip]
    walk = ("rev-list", "--first-parent", "--parents", tip, "--not", fork, *others, "--")
    own = [line.split() for line in repository.run(*walk).decode().splitlines()]
    if not own:
        return repository.commit(tip)
    _, *parents = own[-1]
    is_later = parents and fork_point(repository, parents[0], [fork]) == fork
    return parents[0] if is_later else fork


def pushed_already(repository: Repository, start: str, tip: str) -> list[str]:
    """The latest commits of the remotes' branches that merges brought in after `start`."""
    walk = ("rev-list", "--boundary", tip, "--not", start, "--remotes", "--")
    edge = [line[1:] for line in repository.run(*walk).decode().split() if line.startswith("-")]
    return [commit for commit in edge if fork_point(repository, commit, [start]) != commit]


def shared_with_others(repository: Repository, tip: str) -> list[str]:
    """The latest commits of `tip`, which is HEAD, that some other branch has too.

    This branch's copy on a remote counts as another branch if someone else has committed to it.
    """
    form = "--format=%(HEAD) %(objectname) %(refname)"
    listed = repository.run("for-each-ref", form, "refs/heads", "refs/remotes").splitlines()
    own = next((line.split(b"/", 2)[2] for line in listed if line.startswith(b"*")), None)
    refs = [line.split() for line in listed if not line.startswith(b"*")]
    copies = {oid for oid, ref in refs if ref.split(b"/", 3)[1::2] == [b"remotes", own]}
    others = {oid for oid, ref in refs if ref.split(b"/", 3)[1::2] != [b"remotes", own]}

    def walk(option: str, excluded: set[bytes]) -> list[bytes]:
        stdin = b"".join(b"^%s\n" % oid for oid in excluded)
        return repository.run("rev-list", option, tip, "--stdin", "--", stdin=stdin).splitlines()

    if copies:
        me = repository.attempt("var", "GIT_AUTHOR_IDENT").stdout.rpartition(b">")[0] + b">"
        authors = {line for line in walk("--format=%an <%ae>", others) if line.endswith(b">")}
        others |= copies if authors - {me} else set()
    walked = walk("--boundary", others)
    return [line[1:].decode() for line in walked if line.startswith(b"-")] if walked else [tip]
