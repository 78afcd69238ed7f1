"""The gates as commands: their flags, their words and their exit codes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commentree.config import config_file
from commentree.config.governing import Config
from commentree.errors import CommentreeError
from commentree.passes import targets
from tests.passes.support import CLEANED, SOURCE, consolidate, typed
from tests.support import ROOT

RECORD = ("--record", "pass.record")


def test_the_subcommands_of_the_regex_script_pass_an_honest_pass(repo):
    graph = {"knowledge_graph": [sys.executable, "-c", "print('a.py'); print('bare.py')"]}
    baseline = repo.commit({"a.py": SOURCE, "bare.py": "x = 1\n", ".consolidation.json": graph})
    listed = repo.run("target-set").stdout
    assert listed.splitlines() == [
        "# floor: graph",
        f"# floor_observed: {baseline}",
        "# unit_rule: comment",
        "a.py\t3-4\t# Adds one # to n.",
        "a.py\t6-7\t# The caller holds the lock, # so never take it here.",
        "a.py\t10-11\t# Must comply with # PCI-DSS req 3.4",
        "bare.py",
    ]
    header = {"format": None, "unit_rule": "comment", "floor": "graph", "scope": "a.py,bare.py"}
    repo.write({"targets.txt": listed, "pass.record": typed(baseline, **header), "a.py": CLEANED})
    assert "uncommitted" in repo.run("removal-authorization-check", *RECORD).stdout
    repo.commit(message="consolidation: a.py")
    for command in (
        ("record-check", *RECORD),
        ("coverage-check", *RECORD, "--baseline", baseline),
        ("scope-cross-check", *RECORD, "--target-set", "targets.txt"),
        ("floor-staleness-check", *RECORD),
        ("baseline-ancestry-check", "--baseline", baseline[:8], "--unit-gate"),
        ("bound-check", *RECORD, "--judgement", "--project-lines", "--measured"),
    ):
        assert repo.run(*command).stdout.startswith("ok ")
    verdict = repo.json("gate", *RECORD, "--run-graph", "--strict")
    assert (verdict["verdict"], verdict["commit"]) == ("advisory", repo.git("rev-parse", "HEAD"))


def test_advisories_and_their_exit_codes(repo):
    baseline = repo.commit({"a.py": "# c\nx = 1\n" * 31})
    entries = [("a.py", 2 * n + 1, "regenerable", f"line {2 * n + 2}") for n in range(31)]
    repo.write({"pass.record": typed(baseline, entries), "t": "# floor: self-report\na.py\n"})
    for command, status in (
        (("scope-cross-check", "--target-set", "t"), 0),
        (("floor-staleness-check",), 2),
        (("bound-check",), 2),
    ):
        assert repo.run(*command, *RECORD, status=status).stdout.startswith("ADVISORY: ")
    assert "spot-check 8 of 31" in repo.run("gate", "--pre", *RECORD).stdout
    assert "FAIL bound-check" in repo.run("gate", "--pre", "--strict", *RECORD, status=1).stdout


def test_base_with_a_flag_for_one_record_is_a_usage_error_and_no_verdict(repo):
    assert "own records" in repo.run("gate", "--base", "main", "--pre", status=2).stderr


def test_target_set_says_what_it_leaves_out(repo):
    repo.commit({"gone.py": "", "same.py": "# c\n", ".consolidation.json": {"exclude": ["x.py"]}})
    repo.git("rm", "--quiet", "gone.py")
    repo.commit({"src/a.py": "#!/bin/python\n", "#b.py": "# c\n", "x.py": "", "notes.zzz": ""})
    lines = repo.run("target-set", "--since", "HEAD~", "--rule", "exact", cwd="src").stdout
    assert lines.splitlines()[4:] == [
        '"#b.py"\t1-1\t# c',
        "src/a.py",
        "# left out: gone.py (deleted)",
        "# left out: notes.zzz (unknown language)",
        "# left out: x.py (excluded)",
        "# left out: src/a.py:1-1 (protected: directive)",
    ]
    assert targets.parse(lines.encode()).paths == {"#b.py", "src/a.py"}
    named = repo.json("target-set", "--scope", ".", "../x.py", cwd="src")
    assert (named["floor"], named["files"]) == ("self-report", ["src/a.py", "x.py"])
    assert "typo.py does not exist" in repo.run("target-set", "--scope", "typo.py").stderr
    assert "knowledge_graph" in repo.run("target-set", status=1).stderr


@given(st.binary() | st.text('"\\#:\t\n floor').map(str.encode))
def test_any_text_reads_as_a_target_set(data):
    assert all(targets.parse(data).paths)


def test_self_test_passes_and_writes_nothing_in_the_home_folder(folder):
    lines = folder.run("self-test").stdout.splitlines()
    assert len(lines) > 5
    assert all(line.startswith("ok ") for line in lines)
    assert list(Path(os.environ["HOME"]).iterdir()) == []


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_action_annotates_a_failure_and_obeys_no_file_name(repo, tmp_path):
    baseline = repo.commit({"a.py": SOURCE})
    consolidate(repo, baseline, {"a.py": CLEANED, "x,\n::stop-commands::y ##[a].py": ""})
    program = tmp_path / "commentree/bin/commentree"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nexec {json.dumps(sys.executable)} -m commentree_cli "$@"\n')
    program.chmod(0o755)
    script = (ROOT / "action.yml").read_text().rpartition("run: |")[2]
    env = os.environ | {"BASE": baseline, "STRICT": "true", "RUNNER_TEMP": str(tmp_path)}
    done = subprocess.run(["bash", "-ec", script], cwd=repo.path, env=env, capture_output=True)
    assert done.returncode == 1
    assert b"::error file=x%2C%0A%3A%3Astop-commands%3A%3Ay" in done.stdout
    assert all(re.match(rb"ok |::(error|warning|notice) ", x) for x in done.stdout.splitlines())


KEYS = st.sampled_from(
    [*config_file.Values.__struct_encode_fields__, "extends", "queries", "python"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.binary() | st.dictionaries(KEYS, VALUES, max_size=2).map(json.dumps).map(str.encode))
def test_any_text_is_a_config_or_an_error_that_names_the_file(data):
    try:
        assert (
            "exact"
            in Config(
                (config_file.parse(data, "", ".consolidation.json", lambda path: None),)
            ).rules
        )
    except CommentreeError as error:
        assert error.cause.startswith(".consolidation.json is invalid: ")
