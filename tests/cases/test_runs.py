"""Commands on small repositories: each case in this folder's JSON files that has `args`.

`files` are committed on `main`, and `then` is written over them. `expect` has any of `exit`,
`stdout_has`, `stdout_lacks`, `file_has`, `file_lacks`, and `json` (a dotted path and its value).
"""

import json
from pathlib import Path

import pytest

EXPECTATIONS = {"exit", "stdout_has", "stdout_lacks", "file_has", "file_lacks", "json"}
CASES = [
    pytest.param(case, id=f"{path.stem}/{case['name']}")
    for path in sorted(Path(__file__).parent.glob("*.json"))
    for case in json.loads(path.read_bytes())
    if "args" in case
]


def value_at(document, dotted_path):
    for key in dotted_path.split("."):
        document = document[int(key) if isinstance(document, list) else key]
    return document


@pytest.mark.parametrize("case", CASES)
def test_a_command_gives_the_expected_result(repo, case):
    expect, why = case["expect"], case["why"]
    assert expect and expect.keys() <= EXPECTATIONS
    repo.commit(case["files"])
    repo.write(case.get("then", {}))

    stdout = repo.run(*case["args"], status=expect.get("exit")).stdout

    for text in expect.get("stdout_has", []):
        assert text in stdout, why
    for text in expect.get("stdout_lacks", []):
        assert text not in stdout, why
    for name, texts in expect.get("file_has", {}).items():
        assert [text for text in texts if text not in repo.read(name)] == [], why
    for name, texts in expect.get("file_lacks", {}).items():
        assert [text for text in texts if text in repo.read(name)] == [], why
    for dotted_path, value in expect.get("json", {}).items():
        assert value_at(json.loads(stdout), dotted_path) == value, why
