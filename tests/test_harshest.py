"""The benchmark of the harshest pass, on a little real code."""

import shutil
import sysconfig
from pathlib import Path

import pytest

from benchmarks import harshest
from benchmarks.meanings import JUDGES

LIBRARY = Path(sysconfig.get_path("stdlib"))


def test_no_program_changes_when_every_comment_goes(folder):
    for name in ("json", "html", "wsgiref"):
        target = folder.path / "lib" / name
        shutil.copytree(LIBRARY / name, target, ignore=shutil.ignore_patterns("__pycache__"))
    result = harshest.measure(folder.path, "python")
    assert result.sweep.units > 200
    assert result.passed, result


@pytest.mark.parametrize(
    ("language", "program", "old", "same", "other"),
    [
        ("python", "git", "'a'\nx = 1 # b\n", "x = 1\n", "x = 2\n"),
        ("c", "cpp", "#define F/* a */(x)\n", "#define F (x)\n", "#define F(x)\n"),
        ("go", "go", "a /*\n*/ b\n", "a\nb\n", "a b\n"),
        ("ruby", "ruby", "a # b\nc\n", "a\nc\n", "a c\n"),
    ],
)
def test_a_judge_sees_code_and_no_comment(folder, language, program, old, same, other):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    folder.write({"old": old, "same": same, "other": other})
    digests = JUDGES[language].digests([folder.path / n for n in ("old", "same", "other")])
    assert digests[0] == digests[1] != digests[2]
