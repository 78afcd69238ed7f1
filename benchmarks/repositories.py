"""Throwaway git repositories, for commands that behave differently inside one."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.programs import run

_SETTINGS = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")


def git(repository: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    env = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return run(["git", *_SETTINGS, *arguments], stdin=stdin, cwd=repository, env=env).stdout


def commit_everything(folder: Path) -> None:
    """Ignored files too: Debian's kernel ignores its whole top level."""
    git(folder, "init")
    git(folder, "-c", "core.compression=1", "add", "--all", "--force")
    git(folder, "-c", "gc.auto=0", "commit", "--quiet", "--message=Add the corpus")


def declare_lanes(repository: Path) -> None:
    """Commit a config with all of the manual's recipes, which are over ten lanes."""
    manual = (Path(__file__).parent.parent / "docs/config.md").read_text("utf-8")
    recipes = manual.partition("### Recipes\n\n```toml\n")[2].partition("```")[0]
    assert recipes.count("[lanes.") >= 10
    (repository / "commentree.toml").write_text(recipes, "utf-8")
    git(repository, "add", "--force", "commentree.toml")
    git(repository, "-c", "gc.auto=0", "commit", "--quiet", "--message=Declare lanes")


@contextmanager
def committed_copy(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporary:
        repository = Path(shutil.copytree(folder, Path(temporary, folder.name)))
        commit_everything(repository)
        yield repository
