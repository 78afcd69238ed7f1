"""Compare three teams' own comment linters with the same rules as a config, comment by comment.

This runs each team's script from its clone, so read it first. Each difference goes to stderr.
"""

import argparse
import io
import json
import re
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import manual
from benchmarks.programs import COMMENTREE, exit_with, run
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown

HEADINGS = ("Project", "Both", "Only the script", "Only the config")
RULES = Path(__file__).with_name("rules")

Unit = dict[str, Any]


class Team(NamedTuple):
    repo: str
    tree: str
    """The commit before the team's clean-up, where there is something to find."""
    folders: tuple[str, ...]
    script: str
    """As `COMMIT:PATH`."""
    named: Callable[[Path, Path, list[Unit]], set[str]]
    """Runs the script in a tree. Gives the id of each unit that it names, or else the place."""


def _said(tree: Path, *command: str | Path) -> str:
    done = run(list(map(str, command)), cwd=tree, accept=(0, 1))
    return (done.stdout + done.stderr).decode()


def _on_lines(places: list[tuple[str, str]], units: list[Unit]) -> set[str]:
    at = {
        (unit["path"], str(line)): unit["id"]
        for unit in units
        for line in range(unit["start_line"], unit["end_line"] + 1)
    }
    return {at.get(place, ":".join(place)) for place in places}


def _fluux(tree: Path, script: Path, units: list[Unit]) -> set[str]:
    files = re.findall(r"(?m)^  (\S+)\n((?:    .*\n)+)", _said(tree, "node", script))
    places = [(path, line) for path, block in files for line in re.findall(r"    (\d+):", block)]
    return _on_lines(places, units)


def _nauro(tree: Path, script: Path, units: list[Unit]) -> set[str]:
    docstrings = (unit for unit in units if unit["kind"] == "docstring")
    at = {f"{unit['path']}::{unit['symbol'] or '<module>'}": unit["id"] for unit in docstrings}
    names = re.findall(r"(?m)^  (\S+): ", _said(tree, sys.executable, script, "packages"))
    return {at.get(name, name) for name in names}


def _pulp(tree: Path, script: Path, units: list[Unit]) -> set[str]:
    said = _said(tree, sys.executable, script, *sorted({unit["path"] for unit in units}))
    return _on_lines(re.findall(r"(?m)^  (\S+):(\d+): source-", said), units)


TEAMS = (
    Team(
        "processone/fluux-messenger",
        "4689c0017722fe7224e01f8dfcb4de36f20c20db~",
        ("packages/fluux-sdk/src",),
        "7c8ade075a9c707f059ebe04ace1033b9dd4b44e:scripts/check-comment-provenance.mjs",
        _fluux,
    ),
    Team(
        "Nauro-AI/nauro",
        "cb73b40a4fa0e0c8c5a55b76caf5b5d2ba20439b~",
        ("packages/nauro/src", "packages/nauro-core/src"),
        "1f25c40a33561bcfcc5e15261c396419c7821986:scripts/check_docstring_budget.py",
        _nauro,
    ),
    Team(
        "Generous-Corp/pulp",
        "57a869c2ff499c2cb369d730e047df281850b956~",
        ("core/view",),
        "f6fba69bcb0e714015c700db7af7f7845a3acaf5:tools/scripts/docs_noise_lint.py",
        _pulp,
    ),
)


def _compare(team: Team, clone: Path, tree: Path) -> list[Cell]:
    name = team.repo.partition("/")[2]
    with tarfile.open(fileobj=io.BytesIO(git(clone, "archive", team.tree, *team.folders))) as files:
        files.extractall(tree, filter="data")
    script = tree / team.script.partition(":")[2]
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_bytes(git(clone, "show", team.script))
    config = Path(shutil.copy(RULES / f"{name}.toml", tree / "commentree.toml"))
    lanes = ",".join(re.findall(r"(?m)^\[lanes\.(.*)\]", config.read_text("utf-8")))
    git(tree, "init")

    def answer(*words: str) -> Any:
        command = [*COMMENTREE, *words, "--format=json", "--no-cache", *team.folders]
        return json.loads(run(command, cwd=tree, accept=(0, 1)).stdout)

    units = answer("scan")["units"]
    ours = {each["sites"][0]["unit"] for each in answer("audit", f"--lanes={lanes}")["findings"]}
    theirs, by_id = team.named(tree, script, units), {unit["id"]: unit for unit in units}
    for key in sorted(ours ^ theirs):
        unit = by_id.get(key)
        place = f"{unit['path']}:{unit['start_line']} {unit['text']!r}" if unit else key
        print(name, "config" if key in ours else "script", place, file=sys.stderr)
    return [name, len(ours & theirs), len(theirs - ours), len(ours - theirs)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.teams", description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a git clone at each OWNER/NAME")
    parser.add_argument("--write", action="store_true", help="put the table into the manual")
    given, rows = parser.parse_args(), []
    for team in TEAMS:
        with tempfile.TemporaryDirectory() as tree:
            rows.append(_compare(team, given.clones / team.repo, Path(tree).resolve()))
    print(table := markdown(HEADINGS, rows))
    if given.write:
        manual.place("teams", table)
    return 0


if __name__ == "__main__":
    exit_with(main)
