"""Time the after-edit hook with the manual's recipes, beside comment-slop's and `import click`."""

import functools
import json
import sys
import tempfile
from itertools import count
from pathlib import Path

from benchmarks.catalogue import ACCURACY
from benchmarks.programs import COMMENTREE, BenchmarkError, run
from benchmarks.repositories import committed_copy, declare_lanes
from benchmarks.results import Goal, Result, Trial
from benchmarks.tables import markdown
from benchmarks.timing import Contender, race

HEADINGS = ("Edit", "Hook (s)", "Hook / import click", "comment-slop (s)", "Hook / comment-slop")
FUNCTION = "\n\ndef added_{0}(user):\n{1}    user.save()\n"
EDITS = {
    "Adds code": "",
    "Adds a good comment": "    # The peer gives up unless it hears from us first.\n",
    "Adds noise": "    # Save the user\n",
}
HOOK = (*COMMENTREE, "check", "--hook", "claude")


class Agent:
    """Appends to one file, so that each run meets content that no cache has."""

    def __init__(self, file: Path, repository: Path) -> None:
        self._file, self._repository, self._serial = file, repository, count()
        self._committed = file.read_text("utf-8")

    def edit(self, comment: str) -> bytes:
        """Make an edit, and return Claude Code's payload for it."""
        before = self._committed + FUNCTION.format(next(self._serial), "")
        added = FUNCTION.format(next(self._serial), comment)
        self._file.write_text(before + added, "utf-8")
        last = before[len(self._committed) :]
        given = {"file_path": str(self._file), "old_string": last, "new_string": last + added}
        payload = {
            "session_id": str(next(self._serial)),
            "cwd": str(self._repository),
            "hook_event_name": "PostToolUse",
            "tool_name": "Edit",
            "tool_input": given,
            "tool_response": {"originalFile": before},
        }
        return json.dumps(payload).encode()


def measure(trial: Trial) -> Result:
    rows, goals = [], []
    with (
        committed_copy(ACCURACY["python"].folder()) as root,
        tempfile.TemporaryDirectory() as cache,
    ):
        declare_lanes(root)
        sources = sorted(root.rglob("*.py"), key=lambda file: (file.stat().st_size, file))
        agent, env = Agent(sources[len(sources) // 2], root), {"COMMENTREE_CACHE_DIR": cache}
        # The hook exits with 0 after a fault too, which would pass for a quick run.
        said = run(HOOK, stdin=agent.edit(EDITS["Adds noise"]), env=env).stdout
        if b" restates-code " not in said:
            raise BenchmarkError("the hook did not report the noise")
        for name, comment in EDITS.items():
            edit = functools.partial(agent.edit, comment)
            own, peer, click = race(
                Contender(HOOK, root, env, feed=edit),
                Contender(["comment-slop", "--hook"], root, accept=(0, 2), feed=edit),
                Contender([sys.executable, "-c", "import click"]),
                rounds=trial.rounds,
            )
            rows.append((name, own.median, own.ratio_to(click), peer.median, own.ratio_to(peer)))
            goals.append(Goal(f"Hook / `import click`: {name.lower()}", own.over(click), 4))
    return Result({"hook": markdown(HEADINGS, rows)}, goals)
