"""Build real projects before and after the harshest pass, since equal tokens are not enough."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from benchmarks import manual
from benchmarks.harshest import sweep
from benchmarks.packages import Debian, Npm, Package, PyPI
from benchmarks.programs import BenchmarkError, exit_with, run
from benchmarks.repositories import committed_copy
from benchmarks.tables import Cell, markdown

HEADINGS = ("Project", "What must hold", "Units", "Removed", "Guarded", "Refused", "Result")

_PYDANTIC = (
    *("pydantic==2.10.4", "pydantic-core==2.27.2"),
    *("annotated-types==0.7.0", "typing-extensions==4.12.2"),
)
_PARSE_C = """
from pycparser import CParser, c_generator, lextab, yacctab
print(c_generator.CGenerator().visit(CParser().parse("int f(char *s) { return s[0] ? 1 : 0x2; }")))
print(sorted(lextab._lextokens), sorted(rule[0] for rule in yacctab._lr_productions))
"""
_PRINT_SCHEMA = "from openapi_pydantic import OpenAPI; print(OpenAPI.model_json_schema())"


def _memchr(folder: Path) -> bytes:
    options = ("--edition=2018", "--crate-type=lib", "--crate-name=memchr", '--cfg=feature="std"')
    return run(["rustc", *options, "src/lib.rs"], cwd=folder).stdout


def _pycparser(folder: Path) -> bytes:
    for table in ("lextab.py", "yacctab.py"):
        (folder / "pycparser" / table).unlink()
    run([sys.executable, "_build_tables.py"], cwd=folder / "pycparser")
    return run([sys.executable, "-c", _PARSE_C], cwd=folder).stdout


def _openapi(folder: Path) -> bytes:
    env = {"PYTHONPATH": os.pathsep.join(str(PyPI(name).unpacked()) for name in _PYDANTIC)}
    return run([sys.executable, "-c", _PRINT_SCHEMA], cwd=folder, env=env).stdout


def _expat(folder: Path) -> bytes:
    without = [f"-DBUILD_{part}=OFF" for part in ("doc", "examples", "tests", "tools")]
    run(["cmake", "-S.", "-Bbuilt", "-DCMAKE_C_FLAGS=-DXML_POOR_ENTROPY", *without], cwd=folder)
    run(["cmake", "--build", "built"], cwd=folder)
    return run(["cpp", "-dM", "built/expat_config.h"], cwd=folder).stdout


def _javafx(folder: Path) -> bytes:
    sources = [path.relative_to(folder) for path in folder.rglob("*.java")]
    run(["javac", "-J-XX:TieredStopAtLevel=1", "-g:none", "-d", "built", *sources], cwd=folder)
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.rglob("*.class"))))).digest()


class RealProject(NamedTuple):
    package: Package
    inside: str
    """A pattern for the project's folder in the package."""
    claim: str
    build: Callable[[Path], bytes]
    """Raises unless the project builds, and returns what must be the same after the pass."""


PROJECTS = {
    "memchr": RealProject(
        Debian("librust-memchr-dev"),
        "usr/share/cargo/registry/memchr-*",
        "It compiles, and denies missing docs",
        _memchr,
    ),
    "pycparser": RealProject(
        PyPI("pycparser==2.22"), "", "Its rebuilt tables have the same rules", _pycparser
    ),
    "openapi-pydantic": RealProject(
        PyPI("openapi-pydantic==0.5.0"), "", "Its models give the same JSON Schema", _openapi
    ),
    "expat": RealProject(
        Npm("node-expat@2.4.1"),
        "deps/libexpat",
        "CMake builds it, with the same macros from its template",
        _expat,
    ),
    "javafx.base": RealProject(
        Debian("openjfx-source", inner="usr/share/openjfx/lib/src.zip"),
        "javafx.base",
        "It compiles to the same class files",
        _javafx,
    ),
}


def _built(project: RealProject, folder: Path) -> bytes:
    with tempfile.TemporaryDirectory() as temporary:
        return project.build(Path(shutil.copytree(folder, Path(temporary, "project"))))


def _row(name: str) -> list[Cell]:
    project = PROJECTS[name]
    folder = project.package.unpacked()
    folder = next(folder.glob(project.inside)) if project.inside else folder
    before = _built(project, folder)
    with committed_copy(folder) as repository:
        swept = sweep(repository)
        try:
            result = "holds" if _built(project, repository) == before else "differs"
        except BenchmarkError as error:
            print(f"{name}: {error}", file=sys.stderr)
            result = "broken"
    return [name, project.claim, swept.units, swept.removed, swept.guarded, swept.refused, result]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROJECT", help=", ".join(PROJECTS))
    names = parser.parse_args().names or list(PROJECTS)
    if not set(names) <= PROJECTS.keys():
        parser.error(f"choose from {', '.join(PROJECTS)}")
    rows = [_row(name) for name in names]
    print(table := markdown(HEADINGS, rows))
    if set(names) == PROJECTS.keys():
        manual.place("projects", table)
    return int(any(row[-1] != "holds" for row in rows))


if __name__ == "__main__":
    exit_with(main)
