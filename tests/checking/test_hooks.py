"""The hooks under the real pre-commit tool, and the Action's step for `check`."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from commentree.service import pre_commit as hooks
from tests.checking.test_check import JOBS, NOISY, STORE, WRONG
from tests.passes.support import SOURCE
from tests.support import COMMAND, ROOT

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
MANIFEST = ROOT / ".pre-commit-hooks.yaml"


def pre_commit(repo, *arguments):
    command = [sys.executable, "-m", "pre_commit", *arguments]
    return subprocess.run(command, cwd=repo.path, capture_output=True, text=True)


def commit(repo, *arguments):
    command = ["git", "commit", "--message=Change", *arguments]
    return subprocess.run(command, cwd=repo.path, capture_output=True, text=True)


def use_hooks(repo, *ids, **settings):
    """The manifest's hooks, run by this Python so that nothing has to be installed."""
    hooks = [
        hook
        | settings
        | {"language": "system", "entry": hook["entry"].replace("commentree", shlex.join(COMMAND))}
        for hook in yaml.safe_load(MANIFEST.read_text())
        if hook["id"] in ids
    ]
    repo.commit({".pre-commit-config.yaml": {"repos": [{"repo": "local", "hooks": hooks}]}})


def test_the_check_hook_on_commits_ranges_and_all_files(repo):
    use_hooks(repo, "commentree-check")
    first = repo.commit({"store.py": STORE, "jobs.py": JOBS})
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"mine.py": "x = 1\n"})
    repo.git("switch", "--quiet", "main")
    repo.commit({"theirs.py": WRONG})
    for arguments in (["--all-files"], ["--from-ref", first, "--to-ref", "HEAD"]):
        done = pre_commit(repo, "run", "commentree-check", *arguments)
        assert done.returncode == 1 and "theirs.py:2-5  error" in done.stdout
    repo.git("switch", "--quiet", "topic")
    repo.git("merge", "--no-commit", "main")
    pre_commit(repo, "install")
    repo.write({"untracked.py": WRONG.replace("send", "mail")})
    assert commit(repo).returncode == 0
    (repo.path / "store.py").unlink()
    refused = commit(repo, "--all")
    assert refused.returncode and refused.stderr.count("jobs.py:1  error  dead-reference") == 1


def test_the_fixing_hook_stops_the_commit_and_keeps_unstaged_edits(repo):
    use_hooks(repo, "commentree-check", args=["--fix"])
    pre_commit(repo, "install")
    staged, later = f"{NOISY}\n\n{STORE}", "\n\nUNSTAGED = 1\n"
    fixed = staged.replace("    # Increment counter\n", "")
    repo.write({"a.py": staged}).git("add", "a.py")
    repo.write({"a.py": staged + later})
    assert commit(repo).returncode == 1
    assert (repo.path / "a.py").read_text() == fixed + later
    assert commit(repo, "--all").returncode == 0
    assert repo.git("show", "HEAD:a.py").strip() == (fixed + later).strip()


def test_the_verify_hook_admits_a_pass_and_checks_ranges(repo):
    use_hooks(repo, "commentree-verify")
    first = repo.commit({"a.py": SOURCE})
    pre_commit(repo, "install")
    repo.run("start", "--scope", "a.py")
    units = zip(repo.json("show")["units"], ("regenerable", "adr", "keep"), strict=True)
    lines = [json.dumps({"id": u["id"], "disposition": d, "basis": "line 8"}) for u, d in units]
    repo.run("judge", "--from=-", input="\n".join(lines))
    repo.run("apply", "--commit")
    assert "docs/adr/" in repo.git("show", "--name-only")
    done = pre_commit(repo, "run", "--from-ref", first, "--to-ref", "HEAD")
    assert done.returncode == 1 and "docs/adr/" in done.stdout


@pytest.mark.parametrize("taking", ["rebase", "merge"])
def test_a_push_answers_only_for_its_own_commits(repo, folder, taking):
    use_hooks(repo, "commentree-check")
    folder.git("init", "--quiet", "--bare")
    repo.git("remote", "add", "origin", str(folder.path))
    repo.git("branch", "develop")
    repo.git("switch", "--quiet", "--create", "topic")
    repo.commit({"mine.py": "x = 1\n"})
    repo.git("switch", "--quiet", "develop")
    repo.commit({"theirs.py": WRONG})
    repo.git("push", "--quiet", "--all", "origin")
    repo.git("switch", "--quiet", "topic")
    repo.git(taking, "--quiet", "develop")
    pre_commit(repo, "install", "--hook-type=pre-push")
    repo.commit({"wrong.py": WRONG.replace("send", "mail")})
    push = ["git", "push", "--force", "origin", "topic"]
    done = subprocess.run(push, cwd=repo.path, capture_output=True, text=True)
    assert done.returncode and "wrong.py:2" in done.stdout and "theirs.py" not in done.stdout


def test_a_nested_project_of_prek_is_checked_from_its_folder(repo, monkeypatch):
    repo.commit({"app/store.py": STORE, "app/jobs.py": JOBS, "other/a.py": "x = 1\n"})
    repo.write({"app/a.py": WRONG, "other/a.py": WRONG.replace("send", "mail")})
    (repo.path / "app/store.py").unlink()
    repo.git("add", "--all")

    def found():
        report = hooks.check(["a.py"], str(repo.path / "app"))
        return [finding.sites[0].path for finding in report.findings]

    with monkeypatch.context() as hook:
        hook.chdir(repo.path / "app")
        hook.setenv("GIT_INDEX_FILE", ".git/index")
        assert found() == ["app/a.py", "app/jobs.py"]
    repo.commit()
    assert found() == ["app/a.py"]


def test_the_action_annotates_the_heads_lines_and_fails_on_a_fault(repo, tmp_path):
    padding = "".join(f"x{n} = {n}\n" for n in range(9))
    repo.commit({"a.py": padding})
    repo.git("switch", "--quiet", "--create", "topic")
    head = repo.commit({"a.py": padding + NOISY, "##[error]z.py": NOISY})
    repo.git("switch", "--quiet", "main")
    repo.commit({"a.py": "import os\n" + padding})
    repo.git("switch", "--quiet", "--detach")
    repo.git("merge", "--quiet", "--no-edit", "topic")
    program, summary = tmp_path / "commentree/bin/commentree", tmp_path / "summary"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    program.chmod(0o755)
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == "Check")

    def run(check):
        env = {"BASE": "main", "PROPOSED": head, "CHECK": check, "RUNNER_TEMP": str(tmp_path)}
        env = os.environ | env | {"GITHUB_STEP_SUMMARY": str(summary)}
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=repo.path, env=env, capture_output=True, text=True)

    done, line = run("warnings"), (padding + NOISY).split("#")[0].count("\n") + 1
    assert done.returncode == 1 and f"::warning file=a.py,line={line}," in done.stdout
    assert "##[" not in done.stdout + done.stderr
    assert "# Increment counter" in summary.read_text()
    assert run("none").returncode == 0
    repo.write({".consolidation.json": "{"})
    assert run("none").returncode == 1
