"""Real folders, real repositories and the real command, for tests."""

import json
import subprocess
import sys
from pathlib import Path

from commentree.checking.audit import Audit
from commentree.checking.levels import Levels
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.syntax.languages.detection import by_content, by_name, by_shebang, extension_of
from tests import launcher

ROOT = Path(__file__).parent.parent
FIXTURES = sorted(p for p in (ROOT / "tests/fixtures").glob("*/*") if p.suffix != ".expected")
COMMAND = [sys.executable, "-m", "commentree_cli"]


def detect(filename, data):
    name = by_name(filename)
    return by_content(name, extension_of(filename), data) if name else by_shebang(data)


def fixture_id(path):
    return f"{path.parent.name}/{path.name}"


class Project:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(content) if isinstance(content, dict) else content
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def init(self):
        self.git("init", "--quiet", "--initial-branch=main")
        return self

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments, cwd=".", status=0, **options):
        """Run commentree, and check its exit status unless that is None."""
        done = launcher.run([*COMMAND, *map(str, arguments)], self.path / cwd, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), (done.returncode, done.stdout, done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--format", "json", **options).stdout)


def audited(project, *lanes, presented=False, **options):
    """The report of an audit in this process."""
    scanner = Scanner([str(project.path)], Options(jobs=1, **options))
    levels = Levels("audit", lanes, has_change="since" in options)
    return Audit(scanner, levels).report("full" if presented else "bare")
