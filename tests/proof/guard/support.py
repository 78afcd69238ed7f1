"""Reads the cases in `cases/`, and asks the guard about a project's files.

In a `.txt` file, `=== TOOL PATH` starts a case and `--- file PATH` adds another file to it. A text
in «» must stay: all of it is protected or guarded. A text in ⟦⟧ must be free to go.
"""

import json
import re
from pathlib import Path

from commentree.config.governing import Config
from commentree.corpus.workspace import Workspace
from commentree.proof.guard import guards

CASES = Path(__file__).with_name("cases")
_MARKED = re.compile(r"«(.*?)»|⟦(.*?)⟧", re.DOTALL)


def marked_files(name):
    """The marked text of each file of a set of cases. Each case has a folder of its own."""
    text, files = (CASES / name).read_text("utf-8"), {}
    if name.endswith(".json"):
        for case in json.loads(text):
            either = "|".join(map(re.escape, sorted(case["must_stay"], key=len, reverse=True)))
            files[f"{case['name']}/{case['filename']}"] = re.sub(either, r"«\g<0>»", case["source"])
        return files
    for case in re.split(r"(?m)^=== ", text)[1:]:
        tool, _, rest = case.partition(" ")
        for part in re.split(r"(?m)^--- file ", rest):
            path, _, source = part.partition("\n")
            assert f"{tool}/{path}" not in files
            files[f"{tool}/{path}"] = source
    return files


def unmarked(text):
    return re.sub("[«»⟦⟧]", "", text)


INDEX = "index"


def ask(project, paths, commit=None, **options):
    """Each file's units, with their guards."""
    config = Config()
    rule = config.rule("exact")
    with Workspace(str(project.path), jobs=1) as workspace:
        files = workspace.reader.whole(workspace.at(None, config), paths, rule)
        found = guards(
            workspace.reader,
            files.values(),
            workspace.at(None).staged() if commit == INDEX else workspace.at(commit),
            **options,
        )
    return {path: [(u, found.get(u.id)) for u in file.units] for path, file in files.items()}


def mistakes(project, files):
    """Each marked text that the guard gets wrong, with its path."""
    project.write({path: unmarked(text) for path, text in files.items()})
    wrong = []
    for path, judged in ask(project, files).items():
        for match in _MARKED.finditer(files[path]):
            start = len(unmarked(files[path][: match.start()]).encode())
            end = start + len(match[match.lastindex].encode())
            touched = [(u, g) for u, g in judged if u.start_byte < end and start < u.end_byte]
            stays = [bool(unit.protected or guard) for unit, guard in touched]
            if not stays:
                wrong.append((path, match[0], "it is no comment"))
            elif stays != [match[1] is not None] * len(stays):
                wrong.append((path, match[0], [guard and guard.reason for _, guard in touched]))
    return wrong
