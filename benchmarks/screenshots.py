"""Draws the manual's pictures of pages in Chromium: `python -m benchmarks.screenshots [NAME]...`"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
_POINTS, _WIDTH = 10, 1100
_ENGINE = "#folder/engine/commentree"
_SOURCES = {
    "money.ts": """\
/** Converts an amount to cents. */
export function toCents(amount: number): number {
  return Math.round(amount * 100); // round, since 19.99 * 100 is 1998.99…
}
""",
    "retry.py": """\
import time

# We used exponential backoff until the gateway began to queue requests.
PAUSE = 2
ATTEMPTS = 5


def send_with_retries(gateway, invoice):
    # Loop over the attempts.
    for attempt in range(ATTEMPTS):
        # A timeout may still have been delivered, so reuse the key.
        if gateway.send(invoice, key=invoice.id):
            return attempt
        time.sleep(PAUSE)
""",
}
_JUDGEMENTS = {
    "money.ts:1": ("regenerable", "--basis", "the name toCents and its signature say it"),
    "money.ts:3": ("keep", "--basis", "line 2 does not show that a product can be inexact"),
    "retry.py:3": ("adr", "--title", "Pause for a fixed time"),
    "retry.py:9": ("regenerable", "--basis", "the for on line 10 says it"),
    "retry.py:11": ("keep", "--basis", "line 12 does not show that a send may repeat"),
}
_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull} | {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "a"), ("EMAIL", "a@example.com"))
}


class _View(NamedTuple):
    last: str
    """The selector of the lowest element in the picture."""
    place: str = ""
    """The end of the page's address."""


def _run(folder: Path, *command: str | Path) -> str:
    environment = os.environ | _ENVIRONMENT
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def _commentree(folder: Path, *arguments: str | Path) -> str:
    return _run(folder, sys.executable, "-m", "commentree_cli", *arguments)


def _coverage(folder: Path, page: Path) -> _View:
    """This repository, with tags at even steps, since it is too young for a trend by month."""
    _run(folder, "git", "clone", "--quiet", "--no-tags", ROOT, ".")
    commits = _run(folder, "git", "rev-list", "--first-parent", "HEAD").split()
    for back in range(0, len(commits), len(commits) // (_POINTS + 1))[:_POINTS]:
        _run(folder, "git", "tag", f"commit-{len(commits) - back}", commits[back])
    _commentree(folder, "count", "--history", str(_POINTS), "--every", "tag", "-o", page)
    return _View("#map", _ENGINE)


def _ledger(folder: Path, page: Path) -> _View:
    """This repository, after a pass that keeps every comment of a few folders."""
    _run(folder, "git", "clone", "--quiet", ROOT, ".")
    scope = [f"engine/commentree/{name}" for name in ("git", "proof/guard", "passes/gates")]
    _commentree(folder, "start", "--scope", *scope)
    units = json.loads(_commentree(folder, "show", "--pending", "--format", "json"))["units"]
    judgements = page.with_name("judgements.json")
    kept = [{"id": unit["id"], "disposition": "keep", "basis": "see README.md:1"} for unit in units]
    judgements.write_text(json.dumps(kept), "utf-8")
    _commentree(folder, "judge", "--from", judgements)
    _commentree(folder, "apply", "--commit")
    _commentree(folder, "ledger", "-o", page)
    return _View("#map", _ENGINE)


def _review(folder: Path, page: Path) -> _View:
    (folder / "billing").mkdir()
    for name, source in _SOURCES.items():
        (folder / "billing" / name).write_text(source, "utf-8")
    (folder / ".consolidation.json").write_text('{"intake_path": "docs/escalations.md"}', "utf-8")
    for step in ("init -qb main", "add .", "commit -qm Begin"):
        _run(folder, "git", *step.split())
    _commentree(folder, "start", "--scope", "billing")
    for place, judgement in _JUDGEMENTS.items():
        _commentree(folder, "judge", f"billing/{place}", "--disposition", *judgement)
    _commentree(folder, "apply", "--commit")
    _commentree(folder, "review", "-o", page)
    return _View("#removed")


_PAGES: dict[str, Callable[[Path, Path], _View]] = {
    "coverage": _coverage,
    "ledger": _ledger,
    "review": _review,
}
"""Each writes a page with the help of an empty folder."""


def draw(name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, file = Path(scratch, "commentree"), Path(scratch, "page.html")
        folder.mkdir()
        view = _PAGES[name](folder, file)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        page = browser.new_page(viewport={"width": _WIDTH, "height": 600}, device_scale_factor=1.25)
        page.goto(file.as_uri() + view.place)
        height = page.locator(view.last).evaluate(
            "element => element.getBoundingClientRect().bottom"
        )
        page.screenshot(
            path=ROOT / f"docs/{name}.png",
            full_page=True,
            clip={"x": 0, "y": 0, "width": _WIDTH, "height": height + 16},
        )


if __name__ == "__main__":
    for wanted in sys.argv[1:] or _PAGES:
        draw(wanted)
