import pytest

import commentree
from commentree import CommentreeError

CONFIG = ".consolidation.json"


def test_a_repository_adds_protection(repo):
    repo.write({"a.py": "# a\n# KEEP: b\n\n# from\n# to\n# c\n"})
    assert len(list(commentree.scan(repo.path))) == 2
    repo.write({CONFIG: {"protect": ["^# KEEP:", r"from\n# to"]}})
    protected = [unit.text for unit in commentree.scan(repo.path) if unit.protected]
    assert protected == ["# KEEP: b", "# from\n# to"]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("{", "line 1"),
        ("[]", "object"),
        ('{"exclude": [], "exclude": []}', "twice"),
        ({"exclude": "a"}, "exclude"),
        ({"protect": ["("]}, "no regex"),
        ({"languages": {"*.x": "pyton"}}, "python"),
        ({"unit_rule": "nope"}, "nope"),
        ({"unit_rules": {"exact": {}}}, "built-in"),
        ({"unit_rules": {"a": {"extends": "b"}, "b": {"extends": "a"}}}, "extends"),
        ({"unit_rules": {"a": {"kinds": ["lines"]}}}, "kinds"),
        ({"unit_rules": {"a": {"queries": {"python": "missing.scm"}}}}, "does not exist"),
        ({"unit_rules": {"a": {"queries": {"python": "bad.scm"}}}}, "unusable"),
        ({"unit_rules": {"a": {"queries": {"python": "other.scm"}}}}, "@scope"),
    ],
)
def test_a_bad_config_names_its_fault(repo, config, cause):
    repo.write({CONFIG: config, "bad.scm": "(nope) @scope", "other.scm": "(block) @b"})
    with pytest.raises(CommentreeError, match=cause):
        list(commentree.scan(repo.path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_unknown_key_is_a_warning_in_any_encoding(repo, encoding):
    repo.write({CONFIG: '{"exclued": [],\r\n"unit_rule": "atomic"}'.encode(encoding)})
    done = repo.run("count", "--format", "json")
    assert "did you mean 'exclude'" in done.stderr
    assert '"rule": "atomic"' in done.stdout


def test_the_order_of_paths_does_not_choose_the_config(repo):
    repo.write(
        {"a/.consolidation.json": {"unit_rule": "atomic"}, "a/a.py": "", "a/b.py": "", "c.py": ""}
    )
    named = (["a", "c.py"], ["c.py", "a"], ["a/a.py", "a/b.py"])
    assert [repo.json("scan", *paths)["rule"] for paths in named] == [
        "atomic, exact",
        "atomic, exact",
        "atomic",
    ]


def test_a_config_in_a_subfolder_matches_from_there(repo):
    repo.write({f"sub/{CONFIG}": {"exclude": ["/b.py"]}, "sub/a.py": "# a", "sub/b.py": "# b"})
    assert [unit.path for unit in commentree.scan(repo.path / "sub")] == ["sub/a.py"]
