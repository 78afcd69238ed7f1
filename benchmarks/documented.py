"""Compare the lane `undocumented` with each language's own tool, in both directions."""

import argparse
import json
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.packages import Conda, Debian, Package, PyPI
from benchmarks.programs import COMMENTREE, BenchmarkError, exit_with, run, version_of
from benchmarks.repositories import git
from benchmarks.tables import Cell, markdown
from commentree.config.governing import Config
from commentree.corpus.discovery.supporting import is_supporting

TARGET = 0.95
_REVIVE = Conda("revive=1.15.0")


class Gap(NamedTuple):
    """The place of an undocumented definition's name."""

    path: str
    line: int


class Published(NamedTuple):
    package: Package
    glob: str = ""
    """For the project's folder in the package, if it has one."""

    @property
    def name(self) -> str:
        return self.package.name

    def copy_to(self, folder: Path, clones: Path) -> None:
        top = self.package.unpacked()
        source = min(p for p in top.glob(self.glob) if not p.is_symlink()) if self.glob else top
        shutil.copytree(source, folder, symlinks=True)


class Cloned(NamedTuple):
    name: str
    commit: str
    sources: str

    def copy_to(self, folder: Path, clones: Path) -> None:
        if not (clone := clones / self.name).is_dir():
            raise BenchmarkError(f"clone the GitHub repository {self.name} to {clone}")
        folder.mkdir()
        archive = git(clone, "archive", self.commit, self.sources)
        run(["tar", "-x"], stdin=archive, cwd=folder)


Project = Published | Cloned


def _ruff(folder: Path) -> Iterator[Gap]:
    """Classes, methods and functions, without modules, `__init__` and magic methods."""
    flags = ["--isolated", "--no-cache", "--select=D101,D102,D103,D106", "--output-format=json"]
    for found in json.loads(run(["ruff", "check", *flags], cwd=folder, accept=(0, 1)).stdout):
        yield Gap(Path(found["filename"]).relative_to(folder).as_posix(), found["location"]["row"])


def _rustc(folder: Path) -> Iterator[Gap]:
    """Without the crate, modules, fields and variants, and what a macro of the crate defines."""

    manifest = tomllib.loads((folder / "Cargo.toml").read_text())
    optional = manifest.get("dependencies", {})
    features = [
        f'--cfg=feature="{name}"'
        for name, needs in manifest.get("features", {}).items()
        if not re.search("nightly|unstable|dep-of-std", name)
        and all(need in manifest["features"] and need not in optional for need in needs)
    ]
    flags = [
        "--crate-type=lib",
        "--emit=metadata,dep-info=read.d",
        "--error-format=json",
        "--cap-lints=warn",
    ]
    edition = f"--edition={manifest['package'].get('edition', '2015')}"
    done = run(["rustc", *flags, edition, *features, "-Wmissing_docs", "src/lib.rs"], cwd=folder)
    for message in map(json.loads, done.stderr.splitlines()):
        is_gap = (message["code"] or {}).get("code") == "missing_docs"
        if is_gap and not re.search("crate|module|field|variant", message["message"]):
            (span,) = message["spans"]
            yield from [] if span["expansion"] else [Gap(span["file_name"], span["line_start"])]


def _revive(folder: Path) -> Iterator[Gap]:
    """Missing comments, and not those that are worded against its convention."""
    (folder / "revive.toml").write_text("[rule.exported]\n")
    command: list[str | Path] = [_REVIVE.unpacked() / "bin/revive", "-config=revive.toml"]
    # Given a folder, revive passes over the files that this system would not build.
    sources = [path.relative_to(folder) for path in folder.rglob("*.go")]
    said = run([*command, "-formatter=json", *sources], cwd=folder).stdout
    for found in json.loads(said) or ():
        if "should have comment" in found["Failure"]:
            yield Gap(found["Position"]["Start"]["Filename"], found["Position"]["Start"]["Line"])


def _javadoc(folder: Path) -> Iterator[Gap]:
    """Missing comments, without those of packages, enum constants and the serialized form."""
    sources = [path.relative_to(folder) for path in folder.rglob("*.java")]
    flags = ["-quiet", "-Xdoclint:missing", "-Xmaxwarns", "1000000", "-encoding", "ISO-8859-1"]
    named = [path for path in sources if path.name not in ("module-info.java", "package-info.java")]
    with tempfile.TemporaryDirectory() as pages:
        said = run(["javadoc", *flags, "-d", pages, *named], cwd=folder).stderr
    pattern = r"(?m)^(\S+\.java):(\d+): warning: no comment\n(.*)\n( *)\^"
    for path, line, text, indent in re.findall(pattern, said.decode(errors="replace")):
        is_serialized = re.search(r"\bprivate\b", text)
        if not (is_serialized or _is_enum_constant(text.expandtabs(), len(indent))):
            yield Gap(path, int(line))


def _is_enum_constant(line: str, column: int) -> bool:
    """No type stands before its name, and no modifier, as before a public constructor's."""
    before = re.sub(r"@\w+|/\*.*?\*/", "", line[:column]).strip()
    is_field = re.search(r"\b(?:public|protected)\b(?!.*\benum\b)", before)
    return bool(re.fullmatch(r"(?:.*[{,])?", before) and not is_field and line[column].isupper())


def _wheels(*names: str) -> list[Project]:
    return [Published(PyPI(name)) for name in names]


def _crates(*names: str) -> list[Project]:
    return [
        Published(Debian(f"librust-{name}-dev"), "usr/share/cargo/registry/*") for name in names
    ]


def _modules(*names: str) -> list[Project]:
    glob = "usr/share/gocode/src/github.com/*/*"
    return [Published(Debian(f"golang-github-{name}-dev"), glob) for name in names]


TOOLS: dict[str, Callable[[Path], Iterator[Gap]]] = {
    "python": _ruff,
    "rust": _rustc,
    "go": _revive,
    "java": _javadoc,
}
TUNED_ON: dict[str, list[Project]] = {
    "python": _wheels("paramiko==3.5.0", "rich==13.9.4", "pydantic==2.10.4"),
    "rust": _crates(
        "anyhow", "json", "cassowary", "cookie-factory", "ttf-parser", "httparse", "unicode-bidi"
    ),
    "go": _modules("hashicorp-memberlist", "sirupsen-logrus", "spf13-afero"),
    "java": [
        Cloned("stleary/JSON-java", "1795e8cf2622", "src/main/java"),
        Cloned("hamcrest/JavaHamcrest", "3d58e993a5d1", "hamcrest/src/main/java"),
        Cloned("ralfstx/minimal-json", "c091e6985620", "com.eclipsesource.json/src/main/java"),
        Cloned("NanoHttpd/nanohttpd", "efb2ebf85a2b", "core/src/main/java"),
    ],
}
SET_ASIDE: dict[str, list[Project]] = {
    "python": _wheels("werkzeug==3.1.3", "tornado==6.4.2", "sphinx==8.1.3"),
    "rust": _crates("libm", "xml-rs", "ppv-lite86"),
    "go": _modules("miekg-dns", "go-git-go-git", "gin-gonic-gin"),
    "java": [
        Cloned("square/javapoet", "b9017a9503b7", "src/main/java"),
        Cloned("commonmark/commonmark-java", "b89e72fdb259", "commonmark/src/main/java"),
        Cloned("zxing/zxing", "7f129804e396", "core/src/main/java"),
    ],
}


def _ours(folder: Path, language: str) -> set[Gap]:
    flags = ["--lanes=undocumented", f"--language={language}", "--format=json"]
    flags += [] if language == "go" else ["--all"]  # Only revive passes over generated files.
    report = json.loads(run([*COMMENTREE, "audit", *flags], cwd=folder, accept=(0, 1)).stdout)
    sites = (finding["sites"][0] for finding in report["findings"])
    return {Gap(site["path"], site["start_line"]) for site in sites}


def _compare(project: Project, language: str, clones: Path, explain: bool) -> list[Cell]:
    """What a tool finds in tests and examples is left out, since it cannot tell them apart."""
    with tempfile.TemporaryDirectory() as temporary:
        project.copy_to(folder := Path(temporary, "project").resolve(), clones)
        ours = _ours(folder, language)
        theirs = {gap for gap in TOOLS[language](folder) if not is_supporting(gap.path, Config())}
        if language == "rust":  # rustc reads only the files of one set of features, on one system.
            compiled = (folder / "read.d").read_text().split()
            ours = {gap for gap in ours if gap.path in compiled}
        for gap in sorted(ours ^ theirs) if explain else ():
            text = (folder / gap.path).read_text(errors="replace").split("\n")[gap.line - 1]
            print("ours  " if gap in ours else "theirs", f"{gap.path}:{gap.line}", text.strip())
    both = len(ours & theirs)
    shares = [both / len(each) if each else 1.0 for each in (theirs, ours)]
    verdict = "met" if min(shares) >= TARGET else "missed"
    percents = [f"{int(1000 * share) / 10}%" for share in shares]
    return [language, project.name, len(theirs), len(ours), both, *percents, verdict]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.documented", description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a git clone at each OWNER/NAME")
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help=", ".join(TOOLS))
    parser.add_argument("--tuned", action="store_true", help="the projects that it was tuned on")
    parser.add_argument("--explain", action="store_true", help="list each difference")
    arguments = parser.parse_args()
    if not set(arguments.languages) <= TOOLS.keys():
        raise BenchmarkError(f"choose from {', '.join(TOOLS)}")
    rows = [
        _compare(project, language, arguments.clones, arguments.explain)
        for language in arguments.languages or TOOLS
        for project in (TUNED_ON if arguments.tuned else SET_ASIDE)[language]
    ]
    headings = ["Language", "Project", "Tool", "Ours", "Both", "Of the tool's", "Of ours", "95%"]
    print(markdown(headings, rows), end="\n\n")
    versions = [f"{tool} {version_of(tool)}" for tool in ("ruff", "rustc", "javadoc")]
    print(", ".join([*versions, _REVIVE.name.replace("=", " ")]))
    return any(row[-1] == "missed" for row in rows)


if __name__ == "__main__":
    exit_with(main)
