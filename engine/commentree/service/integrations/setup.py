"""`init`: sets a repository up, and leaves alone whatever it has already."""

import contextlib
import glob
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from commentree import files
from commentree.config import config_file, governing
from commentree.corpus.workspace import Workspace
from commentree.errors import CommentreeError
from commentree.git import worktree
from commentree.passes.intake import file as intakes
from commentree.regexes import compiled
from commentree.service.integrations import merging
from commentree.service.passes import skill
from commentree.syntax.decoding import Source

_INTAKES = ("docs/escalations.md", "docs/comment-escalations.md")
_INTAKE_TEXT = """\
# Escalations

Comments that need a person's ruling. `commentree intake list` shows them.

"""
_HOOK_CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")
"""pre-commit reads the first. prek reads only one of them, and prefers the last."""
_GIT_HOOK = {
    "id": "commentree-check",
    "name": "commentree check",
    "entry": "commentree check --pre-commit",
    "language": "system",
    "stages": ["pre-commit", "pre-push", "manual"],
    "always_run": True,
    "require_serial": True,
    "verbose": True,
}
_WORKFLOW = ".github/workflows/commentree.yml"
_WORKFLOW_TEXT = """\
name: Comments
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  comments:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          ref: ${{{{ github.event.pull_request.head.sha }}}}
      - uses: {action}
        with:
          check: errors
"""
_SOME_ACTION = "YOUR_ACCOUNT/commentree@main"
"""No public account has an underscore in its name, so nobody can take this one."""
_HOOKS = {
    "claude": (".claude/settings.json", "Edit|MultiEdit|Write"),
    "codex": (".codex/hooks.json", "apply_patch"),
}
AGENTS = tuple(_HOOKS)

State = Literal["created", "updated", "unchanged"]


class SetUp(Struct):
    root: str
    written: bool
    """False for a dry run."""
    files: dict[str, State]
    notes: list[str]
    """What is left for the user to do."""


class _Plan:
    """The files' new contents. Nothing is written until all of them are known."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.notes = workspace, list[str]()
        self.old: dict[str, bytes | None] = {}
        self.new: dict[str, bytes] = {}

    def data(self, path: str) -> bytes | None:
        if path not in self.old:
            full = self.workspace.full(path)
            if self.workspace.inside(os.path.realpath(full)) is None:
                raise CommentreeError(
                    f"{path} leads out of the repository", "Nothing was written. Remove the link."
                )
            if in_the_way := [p for p in Path(full).parents if p.is_file()]:
                raise CommentreeError(
                    f"{path} cannot be made, since {in_the_way[0].name} is a file",
                    "Nothing was written. Move that file.",
                )
            self.old[path] = self.read(path)
        return self.old[path]

    def read(self, path: str) -> bytes | None:
        """A file that a sparse checkout keeps off the disk exists all the same."""
        data = self.workspace.at(None).load(path)
        return worktree.read_absent(self.workspace.full(path)) if data is None else data

    def text(self, path: str) -> str:
        data = self.data(path) or b""
        return data.decode(Source(data).encoding)

    def put(self, path: str, text: str) -> None:
        self.new[path] = text.encode(Source(self.data(path) or b"").encoding)

    def state(self, path: str) -> State:
        if self.new.get(path, self.old[path]) == self.old[path]:
            return "unchanged"
        return "created" if self.old[path] is None else "updated"

    def write(self, path: str) -> None:
        full = self.workspace.full(path)
        with files.locked(full):
            if self.read(path) not in (self.old[path], self.new[path]):
                raise CommentreeError(f"{path} changed during the run", "Run it again.")
            files.replace(full, self.new[path])


@contextlib.contextmanager
def _adding(path: str, what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise CommentreeError(
            f"cannot add to {path}: {error}",
            f"Nothing was written. Mend it, or add {what} by hand.",
        ) from error


def _is_free_for_intake(plan: _Plan, path: str) -> bool:
    """Whether a file is missing, empty or an intake, and so is no page about something else."""
    data = plan.read(path) or b""
    is_new = Source(data).view.split() in ([], _INTAKE_TEXT.encode().split())
    return is_new or bool(intakes.Intake(path, data).entries)


def _gather(plan: _Plan, intake: str) -> None:
    """Copy the escalations made so far into the new intake, which takes their file's place."""
    for path, entries in intakes.default_entries(plan.workspace).items():
        if not entries:
            continue
        data = plan.new.get(intake) or plan.data(intake) or _INTAKE_TEXT.encode()
        tracked = intakes.Intake(intake, data)
        known = {entry.line for entry in tracked.entries}
        lines = [entry.line for entry in entries if entry.line not in known]
        for line in lines:
            tracked.append(line)
        plan.new[intake] = tracked.data
        plan.notes.append(
            f"{intake} gets {len(lines):,} of the entries in {path}; "
            "copy any other that is about this repository"
        )


def _config(plan: _Plan, with_intake: bool) -> None:
    """Name the intake in the config. Unless it is asked for, the first escalation makes it."""
    is_json = plan.read(config_file.JSON_FILENAME) is not None
    workspace, path = plan.workspace, config_file.FILENAMES[is_json]
    plan.data(path)
    if (given := governing.find(plan.read).values.intake_path) is None:
        if not (given := next((p for p in _INTAKES if _is_free_for_intake(plan, p)), None)):
            raise CommentreeError(
                f"{' and '.join(_INTAKES)} are about something else",
                f"Nothing was written. Name another file as intake_path in {path}.",
            )
        with _adding(path, f'intake_path, set to "{given}"'):
            if is_json:
                plan.put(path, merging.with_json(plan.text(path), ["intake_path"], given))
            else:
                plan.put(path, merging.with_toml(plan.text(path), "intake_path", given))
        _gather(plan, given)
    intake = workspace.inside(os.path.realpath(workspace.full(os.path.expanduser(given))))
    if intake is None:
        plan.notes.append(f"intake_path names {given}, where the team cannot see it")
    elif with_intake and plan.data(intake) is None and intake not in plan.new:
        plan.put(intake, _INTAKE_TEXT)


def _has_git_hook(repos: list[Any]) -> bool:
    hooks = [hook for repo in repos if isinstance(repo, dict) for hook in repo.get("hooks") or ()]
    return any(isinstance(hook, dict) and hook.get("id") == _GIT_HOOK["id"] for hook in hooks)


def _pre_commit(plan: _Plan) -> None:
    present = [path for path in _HOOK_CONFIGS if plan.read(path) is not None]
    for path in present or _HOOK_CONFIGS[:1]:
        listed, with_item = merging.yaml_list, merging.with_yaml_item
        if path.endswith(".toml"):
            listed, with_item = merging.toml_list, merging.with_toml_item
        with _adding(path, "the hook commentree-check"):
            if not _has_git_hook(listed(text := plan.text(path), "repos")):
                plan.put(path, with_item(text, "repos", {"repo": "local", "hooks": [_GIT_HOOK]}))
                tool = "pre-commit" if path == _HOOK_CONFIGS[0] else "prek"
                plan.notes.append(f"run `{tool} install`; the hook needs commentree on the PATH")


def _workflow(plan: _Plan, action: str | None) -> None:
    if action is not None and not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+|\./[\w./-]*", action):
        raise CommentreeError(f"{action!r} names no action", "Write it as OWNER/REPOSITORY@REF.")
    named = action.encode() if action else b"commentree"
    step = rb"(?m)^[^#\n]*\buses:.*(?:commentree@|%b)" % re.escape(named)
    others = glob.glob(".github/workflows/*.y*ml", root_dir=plan.workspace.root)
    path = next(
        (p for p in sorted(others) if compiled(step).search(plan.read(p) or b"")), _WORKFLOW
    )
    with _adding(path, "the action"):
        text = plan.text(path) or _WORKFLOW_TEXT.format(action=_SOME_ACTION)
    plan.put(path, text := text.replace(_SOME_ACTION, action or _SOME_ACTION))
    if _SOME_ACTION in text:
        plan.notes.append(f"in {path}, replace {_SOME_ACTION} with where you host commentree")
    elif not compiled(step).search(text.encode()):
        plan.notes.append(f"{path} exists, so see that it runs commentree")


def _agent(plan: _Plan, agent: str) -> None:
    path, tools = _HOOKS[agent]
    hooks = [{"type": "command", "command": f"commentree check --hook {agent}", "timeout": 30}]
    groups: dict[str, dict[str, object]] = {
        "UserPromptSubmit": {"hooks": hooks},
        "PostToolUse": {"matcher": tools, "hooks": hooks},
        "Stop": {"hooks": hooks},
    }
    ours = rf"commentree.* check .*--hook[ =]{agent}"
    with _adding(path, json.dumps({"hooks": {e: [group] for e, group in groups.items()}})):
        text = old = plan.text(path) if plan.text(path).strip() else "{}\n"
        # The user may run the hook in a way of their own, such as from a virtual environment.
        if own := [
            each for each in merging.strings_at(old, ["hooks"]) if compiled(ours).search(each)
        ]:
            hooks[0]["command"] = own[0]
        for event, group in groups.items():
            if not set(own).intersection(merging.strings_at(old, ["hooks", event])):
                text = merging.with_json(text, ["hooks", event], [group])
        if text != old:
            plan.put(path, text)
            plan.notes.append(f"start {agent} again, and review the new hooks with /hooks")
    path = skill.path_in(skill.FOLDERS[agent])
    if plan.data(path) is None:
        plan.new[path] = skill.text()
    elif not skill.is_current(plan.data(path) or b""):
        plan.notes.append(f"{path} differs; `skill install --agent {agent} --force` replaces it")


def init(
    pre_commit: bool = False,
    workflow: bool = False,
    action: str | None = None,
    agents: Sequence[str] = (),
    dry_run: bool = False,
    folder: str = ".",
    intake: bool = False,
) -> SetUp:
    """Write a config at the root, and whatever else is asked for.

    `action` is where the workflow takes commentree from, and implies `workflow`.
    """
    with Workspace(folder) as workspace:
        plan = _Plan(workspace)
        _config(plan, intake)
        if pre_commit:
            _pre_commit(plan)
        if workflow or action is not None:
            _workflow(plan, action)
        for agent in dict.fromkeys(agents):
            _agent(plan, agent)
        states = {path: plan.state(path) for path in plan.old}
        changed = [path for path, state in states.items() if state != "unchanged"]
        for path in sorted(worktree.ignored(workspace.repository, changed)):
            plan.notes.append(f"git ignores {path}, so add it with `git add --force`")
        for path in () if dry_run else changed:
            plan.write(path)
    return SetUp(workspace.root, not dry_run, states, plan.notes)
