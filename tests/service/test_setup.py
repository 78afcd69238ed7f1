import json
import tomllib

import pytest
import yaml
from pre_commit.clientlib import load_config

from commentree.errors import CommentreeError
from commentree.service.integrations import merging, setup
from commentree.service.passes import skill
from tests.support import ROOT

EVERYTHING = {"pre_commit": True, "workflow": True, "agents": ["claude", "codex"]}
BLACK = "-   repo: local  # ours\n    hooks: [{id: b, name: b, entry: b, language: system}]\n"


def init(repo, **asked):
    return setup.init(folder=str(repo.path), **asked)


def is_within(old, new):
    characters = iter(new)
    return all(character in characters for character in old)


def test_a_new_repository_is_set_up_and_a_second_run_changes_nothing(repo):
    assert set(init(repo, dry_run=True, **EVERYTHING).files.values()) == {"created"}
    assert repo.git("status", "--porcelain") == ""
    flags = ["--pre-commit", "--workflow", "--agent=claude", "--agent=codex"]
    assert repo.run("init", *flags).stdout.count("created ") == 7
    repo.commit()
    assert set(init(repo, **EVERYTHING).files.values()) == {"unchanged"}
    assert repo.git("status", "--porcelain") == ""
    assert repo.read(".agents/skills/commentree/SKILL.md").encode() == skill.text()
    (group,) = json.loads(repo.read(".codex/hooks.json"))["hooks"]["PostToolUse"]
    assert group["hooks"][0]["command"] == "commentree check --hook codex"
    (hook,) = load_config(str(repo.path / ".pre-commit-config.yaml"))["repos"][0]["hooks"]
    published = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    assert all(hook[key] == published[key] for key in ("id", "entry", "stages", "always_run"))
    init(repo, action="us/commentree@v1")
    workflow = yaml.safe_load(repo.read(".github/workflows/commentree.yml"))
    assert workflow["jobs"]["comments"]["steps"][1] == {
        "uses": "us/commentree@v1",
        "with": {"check": "errors"},
    }


def test_the_intake_is_made_on_request_or_at_the_first_escalation(repo):
    repo.commit({"a.py": "# Tries three times.\nx = 1\n"})
    assert init(repo).files == {"commentree.toml": "created"}
    assert "created docs/escalations.md" in repo.run("init", "--intake", "--dry-run").stdout
    repo.run("escalate", "a.py:1", "--kind", "suspected-defect", "--divergence", "It tries once.")
    assert "It tries once." in repo.read("docs/escalations.md")


def test_an_unrelated_page_is_not_taken_for_the_intake(repo):
    repo.commit({"docs/escalations.md": "# On-call escalations\n"})
    assert init(repo, intake=True).files["docs/comment-escalations.md"] == "created"
    assert "docs/comment-escalations.md" in repo.read("commentree.toml")
    assert repo.read("docs/escalations.md") == "# On-call escalations\n"


@pytest.mark.parametrize(
    ("encoding", "is_sparse"), [("utf-8", True), ("utf-8-sig", False), ("utf-16", False)]
)
def test_files_that_exist_keep_every_byte(repo, encoding, is_sparse):
    old = {
        ".consolidation.json": '{\r\n\t"protect": ["é"]\r\n}\r\n',
        ".claude/settings.json": '{"hooks": {"PostToolUse": [\r\n  {"matcher": "A"} // ours\r\n]}}',
        ".pre-commit-config.yaml": f"# Ours.\r\nrepos:\r\n{BLACK}fail_fast: true",
        ".claude/skills/commentree/SKILL.md": "Ours.",
        "docs/escalations.md": "Ours.\n- `a.py:1` Why? [state=open]\n",
    }
    repo.commit({path: text.encode(encoding) for path, text in old.items()})
    if is_sparse:
        repo.git("sparse-checkout", "set", "--no-cone", "/src/")
    assert any("SKILL.md differs" in note for note in init(repo, **EVERYTHING).notes)
    with pytest.raises(CommentreeError, match="may hold your edits"):
        skill.install(folder=str(repo.path), agent="claude")
    repo.git("sparse-checkout", "disable")
    new = {path: (repo.path / path).read_bytes().decode(encoding) for path in old}
    assert all(is_within(old[path], new[path]) for path in old)
    assert new[".consolidation.json"] == (
        '{\r\n\t"protect": ["é"],\r\n\t"intake_path": "docs/escalations.md"\r\n}\r\n'
    )
    settings = json.loads(new[".claude/settings.json"].replace("// ours", ""))
    assert [g["matcher"] for g in settings["hooks"]["PostToolUse"]] == ["A", "Edit|MultiEdit|Write"]
    assert len(yaml.safe_load(new[".pre-commit-config.yaml"])["repos"]) == 2
    assert set(init(repo, **EVERYTHING).files.values()) == {"unchanged"}


@pytest.mark.parametrize(
    "old",
    [
        "",
        "# None.",
        "---\nrepos: [] # c\nci: {}\n",
        "repos:\n  # c\n  - b\n",
        "ci: {}\n",
        "repos:\nci: 1",
        "fail_fast: true\n...\n",
        "---\n",
        "  ci: {repos: 1}\n  'repos' : ~\n",
        "exclude: |\n  repos:\n# The end.\n",
        "\ufeffrepos:\r\n-   b\r\n",
    ],
)
def test_an_item_joins_a_yaml_list(old):
    before = yaml.safe_load(old) or {}
    after = yaml.safe_load(new := merging.with_yaml_item(old, "repos", {"a": 1, "b": 2}))
    assert all(line in new for line in old.splitlines() if line.lstrip().startswith("#"))
    assert after == before | {"repos": [{"a": 1, "b": 2}, *(before.get("repos") or ())]}


@pytest.mark.parametrize(
    "files",
    [
        {".claude/settings.json": '{"hooks": '},
        {".claude/settings.json": '{"hooks": []}'},
        {".codex/hooks.json": '{"hooks": {"PostToolUse": {}}}'},
        {".pre-commit-config.yaml": "repos: [{repo: meta}]\n"},
        {".pre-commit-config.yaml": '{"repos": []}'},
        {".consolidation.json": "[]"},
        {".claude": ""},
    ],
)
def test_a_file_that_cannot_be_merged_stops_everything(repo, files):
    repo.commit(files)
    with pytest.raises(CommentreeError, match=next(iter(files))):
        init(repo, **EVERYTHING)
    assert repo.git("status", "--porcelain") == ""


def test_the_skill_goes_where_the_repositorys_agent_looks(repo):
    folder = str(repo.write({".agents/notes.md": ""}).path)
    assert skill.install(folder=folder).path == f"{folder}/.agents/skills/commentree/SKILL.md"
    assert "/.claude/skills/" in skill.install(folder=folder, agent="claude").path


@pytest.mark.parametrize(
    "old",
    [
        "# Ours.\n",
        '# Ours.\r\n[[repos]]\r\nrepo = "builtin"\r\nhooks = [{ id = "check-toml" }]\r\n',
        '# Ours.\nrepos = [{ repo = "builtin", hooks = [] }]\n[priorities]\na = 1\n',
    ],
)
def test_the_hook_goes_where_prek_looks(repo, old):
    repo.write({"prek.toml": old.encode()})
    assert ".pre-commit-config.yaml" not in init(repo, pre_commit=True).files
    new = (repo.path / "prek.toml").read_bytes().decode()
    assert is_within(old, new)
    assert tomllib.loads(new)["repos"][-1]["hooks"][0]["id"] == "commentree-check"
    assert init(repo, pre_commit=True).files["prek.toml"] == "unchanged"


def test_json_is_read_as_its_standard_says():
    assert json.loads(merging.with_json('{"a": 1e+5}', ["b"], 1)) == {"a": 100_000, "b": 1}
    with pytest.raises(ValueError, match="line 2 has a trailing comma"):
        merging.with_json('{\n"a": 1,}', ["b"], 1)


def test_an_older_hook_gains_the_events_of_a_turn(repo):
    hooks = [{"type": "command", "command": "uv run commentree check --hook claude", "timeout": 30}]
    old = {"PostToolUse": [{"matcher": "Edit", "hooks": hooks}]}
    repo.write({".claude/settings.json": {"hooks": old}})
    init(repo, agents=["claude"])
    new = {event: [{"hooks": hooks}] for event in ("UserPromptSubmit", "Stop")}
    assert json.loads(repo.read(".claude/settings.json"))["hooks"] == old | new
