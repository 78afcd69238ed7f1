"""Each lane is one declaration, from which the commands and the manual take all that they say."""

import re
import subprocess
import sys
from functools import cache

import pytest

from commentree.checking import lanes
from commentree.service.check import check
from tests.support import ROOT, Project, audited

PART = "restates-code"
SAVE = "def f(user):\n    # Save the user\n    user.save()\n"
EDIT = "def g(user):\n    # Updated to use the new API\n    user.send()\n"


def enact(folder, example):
    repo = Project(folder).init()
    repo.commit(example.files("before"))
    for name in example.files("before"):
        (repo.path / name).unlink()
    return repo.write(example.files("after"))


@pytest.mark.parametrize("lane", lanes.built_in().values(), ids=lanes.built_in())
def test_a_lane_reports_its_invalid_examples_and_not_its_valid_ones(lane, tmp_path):
    assert lane.invalid and lane.valid
    for number, example in enumerate([*lane.invalid, *lane.valid]):
        repo = enact(tmp_path / str(number), example)
        found = check(folder=str(repo.path), lanes=[lane.name], jobs=1).findings
        assert [f.check for f in found] == [lane.name] * (example in lane.invalid), example.text
        assert found == audited(repo, lane.name, since="HEAD", presented=True).findings


def test_a_declaration_loads_no_detector():
    script = "import sys, commentree.checking.lanes as l; l.built_in(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [
        name for name in loaded if re.search(r"\.lanes\.\w+\.|detector|tree_sitter", name)
    ] == []


def test_no_lane_s_name_is_a_string_outside_its_declaration():
    spelled = [
        (path.name, name)
        for top in ("engine", "cli")
        for path in (ROOT / top).rglob("*.py")
        for name in lanes.built_in()
        if f'"{name}"' in (text := path.read_text("utf-8")) and "LANE = Lane" not in text
        if "checking" in path.parts or "-" in name
    ]
    assert spelled == []


def test_the_command_lists_the_levels_of_the_folder_and_explains_a_lane(repo):
    config = {"lanes": {"noise": "error"}, "lanes_by_path": {"tests/": {"todo": "warning"}}}
    repo.write({".consolidation.json": config, "tests/a.py": ""})

    def levels(cwd):
        listed = repo.json("lanes", cwd=cwd)["lanes"]
        return {lane["name"]: (lane["level"], lane["audit"]) for lane in listed}

    assert levels(".")["restates-code"] == levels(".")["stale-value"] == ("error", "error")
    assert (levels(".")["todo"], levels("tests")["todo"]) == (("off",) * 2, ("warning",) * 2)
    assert all(name in repo.run("lanes").stdout for name in lanes.built_in())
    assert "# Wait 5 seconds\ntime.sleep(30)\n" in repo.run("lanes", "stale-value").stdout
    assert "Choose from" in repo.run("lanes", "nose", status=1).stderr


@pytest.mark.parametrize(
    ("levels", "checked", "audit_too"),
    [
        ({}, {PART: "warning", "noise": "warning"}, [PART]),
        ({PART: "error"}, {PART: "error", "noise": "warning"}, [PART]),
        ({"noise": "error"}, {PART: "error", "noise": "error"}, [PART, "noise"]),
        ({"noise": "off"}, {PART: "warning"}, [PART]),
        ({PART: "off"}, {"noise": "warning"}, []),
    ],
)
def test_check_and_audit_heed_the_same_levels(repo, levels, checked, audit_too):
    repo.write({".consolidation.json": {"lanes": levels}, "a.py": SAVE + EDIT})
    found = check(folder=str(repo.path), jobs=1).findings
    assert {finding.check: finding.level for finding in found} == checked
    assert audited(repo, presented=True).findings == [f for f in found if f.check in audit_too]


def test_a_nested_config_turns_a_lane_on_for_its_own_files(repo):
    files = {"a.py": "# TODO: a\n", "pkg/b.py": "# TODO: b\n"}
    repo.write(files | {"pkg/.consolidation.json": {"lanes": {"todo": "error"}}})
    for command in ("check", "audit"):
        (finding,) = repo.json(command, status=1)["findings"]
        assert (finding["sites"][0]["path"], finding["level"]) == ("pkg/b.py", "error")


def test_the_lane_on_the_contributing_page_is_one_module(tmp_path, monkeypatch):
    page = (ROOT / "docs/contributing.md").read_text("utf-8").partition("## Adding a lane")[2]
    (tmp_path / "shouting.py").write_text(re.findall(r"(?s)```python\n(.*?)```", page)[0])
    monkeypatch.setattr(lanes, "__path__", [*lanes.__path__, str(tmp_path)])
    monkeypatch.setattr(lanes, "built_in", cache(lanes.built_in.__wrapped__))
    monkeypatch.setenv("COMMENTREE_START_METHOD", "fork")
    lane = lanes.named("shouting")
    for example, expected in ((lane.invalid[0], ["shouting"]), (lane.valid[0], [])):
        repo = enact(tmp_path / str(len(expected)), example)
        assert [f.check for f in check(folder=str(repo.path)).findings] == expected


def test_files_that_a_lane_excludes_are_excluded_from_its_part(repo):
    config = '[lanes.noise]\nexclude = ["made/"]\n'
    repo.write({"commentree.toml": config, "a.py": SAVE, "made/b.py": SAVE + EDIT})
    assert [f.sites[0].path for f in check(folder=str(repo.path)).findings] == ["a.py"]
