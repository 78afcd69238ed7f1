"""The commands and programs that the manual shows really run."""

import re
import shlex
import shutil
import subprocess

import pytest

from tests.support import ROOT

APP = "import time\n" + "\n" * 10 + "# Wait 5 seconds\ntime.sleep(30)\n"


def blocks(page):
    """Each fenced block of a page, as its language and its text."""
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (ROOT / page).read_text("utf-8"))


def commands(block):
    lines = [line for line in block.splitlines() if line.startswith("commentree ")]
    return [shlex.split(line, comments=True)[1:] for line in lines]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_the_pass_runs_and_prints_what_the_page_says(folder):
    printed, removed = "", []
    for kind, block in blocks("docs/pass.md"):
        if kind == "text":
            assert block.strip() in printed
        elif commands(block):
            printed = "".join(folder.run(*command).stdout for command in commands(block))
            removed.append("# Loop" not in folder.read("retry.py"))
        else:
            subprocess.run(["sh", "-ec", block], cwd=folder.path, check=True)
    assert any(removed) and not removed[-1]
    (page,) = (folder.path / ".git/commentree").glob("review-*.html")
    assert "<del># Loop over the attempts.</del>" in page.read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/check.md", "docs/count.md", "docs/setup.md"])
def test_the_commands_run(repo, page):
    trims = re.findall(r'`(\{"id": .*\})`', (ROOT / page).read_text("utf-8"))
    repo.commit({"src/app.py": APP, "trims.jsonl": "\n".join(trims)})
    repo.git("switch", "--quiet", "--create", "work")
    for kind, block in blocks(page):
        for command in commands(block) if kind == "sh" else ():
            done = repo.run(*command, status=None)
            assert done.returncode in (0, 1) and "error:" not in done.stderr, (command, done.stderr)
            if command[0] == "init":
                repo.git("clean", "-fdq")
        repo.write({"src/app.py": APP})


def test_the_configs_are_accepted_and_each_recipe_passes_its_examples(folder):
    configs = [config for _, config in blocks("docs/config.md")]
    folder.write({f"{n}/commentree.toml": config for n, config in enumerate(configs)})
    recipes = max(configs, key=len).split("\n\n")
    assert all(len(recipe.splitlines()) < 10 and "invalid = " in recipe for recipe in recipes)
    tested = folder.json("lanes", "--test")
    assert tested["examples"] > len(recipes) and tested["misses"] == tested["warnings"] == []


def test_the_api_example_runs(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.write({"src/a.py": '"""Doc."""\n'}).path)
    exec(blocks("docs/count.md")[-1][1], {})
    assert capsys.readouterr().out == "1 trailing # why\n[]\n1\nclean 0\n"
