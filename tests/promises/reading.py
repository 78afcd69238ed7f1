"""Open what the release stored, and reduce an answer to the part that is promised."""

import csv
import json
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path

import click

from tests.support import ROOT

FIRST = Path(__file__).parent / "released"
RELEASES = [FIRST, FIRST.with_name("released-94d3d94")]
FIXTURES = ROOT / "tests/fixtures"


def stored(name, release=FIRST):
    return json.loads((release / name).read_bytes())


def digest(data):
    return sha256(data).hexdigest()[:16]


def restore(repo, name, release=FIRST):
    stream = (release / name / "history.txt").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.path, input=stream, check=True)
    repo.git("reset", "--quiet", "--hard", "main")
    if (loose := release / name / "loose").exists():
        shutil.copytree(loose, repo.path, dirs_exist_ok=True)


def nodes(value, path=""):
    """Each nested path of a JSON value, such as `units[].id`, with what it holds."""
    if path:
        yield path, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from nodes(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from nodes(inner, f"{path}[]")


def answer(output, form):
    """The keys of an output, and the plain values under each."""
    if form == "csv":
        header, *_ = csv.reader(output.splitlines())
        return set(header), {"header": header}
    lines = output.splitlines()
    document = [json.loads(line) for line in lines] if form == "jsonl" else json.loads(output)
    keys = {path for path, _ in nodes(document) if not path.endswith("[]")}
    if isinstance(document, dict) and "findings" in document:
        # A gate may gain checks that pass, and notes.
        found = document["findings"]
        document["findings"] = [f for f in found if f.get("level") not in ("ok", "note")]
    values = {}
    for path, value in nodes(document):
        if not isinstance(value, dict | list):
            values.setdefault(path, []).append(value)
    return keys, values


def open_findings(output, key):
    """Each open finding as `VALUE PATH:LINE`, with its value for this key."""
    findings = json.loads(output)["findings"]
    return {f"{f[key]} {s['path']}:{s['start_line']}" for f in findings for s in f["sites"]}


def unit_lines(project, names, rule):
    """For each of these fixtures, a line for each unit: its id, fingerprint and symbol."""
    project.write({name: (FIXTURES / name).read_bytes() for name in names})
    lines = {name: [] for name in names}
    for unit in project.json("scan", "--all", "--rule", rule)["units"]:
        line = f"{unit['id']} {unit['fingerprint']} {unit['symbol'] or ''}"
        lines[unit["path"]].append(line.rstrip())
    return lines


def subcommand(root, words):
    """Hidden or not; None if there is no such command."""
    for word in words:
        is_group = isinstance(root, click.Group)
        root = root.get_command(click.Context(root), word) if is_group else None
    return root


def parameters(command):
    """Each spelling of each flag, and each argument by its position."""
    described, position = {}, 0
    for parameter in command.get_params(click.Context(command)):
        names = parameter.opts + parameter.secondary_opts
        if isinstance(parameter, click.Argument):
            position += 1
            names = [f"argument {position}"]
        for name in names:
            described[name] = {
                "flag": bool(getattr(parameter, "is_flag", False)),
                "many": parameter.multiple or parameter.nargs == -1,
                "required": parameter.required,
                "choices": list(getattr(parameter.type, "choices", ())),
            }
    return described
