import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from commentree.workers import launching
from tests import launcher
from tests.support import ROOT, Project

pytest_plugins = ["tests.browser", "tests.skips"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would each command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--update-fixtures", action="store_true", help="rewrite the .expected files")
    parser.addoption("--no-fork", action="store_true", help="start Python afresh for each command")


def pytest_configure(config):
    launcher.may_fork &= not config.getoption("--no-fork")


@pytest.fixture(autouse=True, scope="session")
def forking():
    """Workers fork from the tests' process too, although pytest's plugins leave threads in it."""
    if launcher.may_fork and os.environ.get("COMMENTREE_START_METHOD") != "spawn":
        launcher.preload()
        launching.MOST_THREADS = sys.maxsize


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's home, cache or git settings."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(("GIT_", "COMMENTREE_MAX_", "COMMENTREE_ASK")) or name in (
            "COMMENTREE_TIMEOUT",
            "NO_COLOR",
            "FORCE_COLOR",
            "XDG_CONFIG_HOME",
        ):
            monkeypatch.delenv(name)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("COMMENTREE_DEBUG", "1")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("COMMENTREE_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TEST_FSYNC", "0")
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'maintenance.auto=false'")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT / "engine"), str(ROOT / "cli")]))


@pytest.fixture
def folder(tmp_path):
    """A folder outside git."""
    return Project(tmp_path / "folder")


@pytest.fixture
def repo(tmp_path):
    """A git repository with no commits."""
    return Project(tmp_path / "repo").init()
