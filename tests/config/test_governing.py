import pytest

from commentree.corpus.revision import Revision
from commentree.unit.rules import BUILT_IN
from tests.passes import support as passes

NOISY = "def f(user, order):\n    # Save the user\n    user.save()\n\n"
NOISY += "def g(order):\n    # Save the order\n    order.save()\n"
CONFIG = ".consolidation.json"


def test_protection_adds_up_for_every_command_from_every_folder(repo):
    repo.commit({CONFIG: {"protect": ["the user"]}, f"pkg/{CONFIG}": {"protect": ["the order"]}})
    repo.write({"pkg/a.py": NOISY})
    for cwd, path in ((".", "pkg/a.py"), ("pkg", "a.py")):
        assert repo.json("count", cwd=cwd)["total"]["protected"] == 2
        for arguments in (["check", "--fix"], ["audit", "--fix"], ["strip", "--write", "."]):
            repo.run(*arguments, cwd=cwd)
        for line in (2, 6):
            assert "protected" in repo.run("remove", f"{path}:{line}", cwd=cwd, status=1).stderr
        assert repo.read("pkg/a.py") == NOISY
    repo.commit()
    for words in ("user", "order"):
        repo.write({"pkg/a.py": NOISY.replace(f"    # Save the {words}\n", "")})
        assert [repo.json("verify", cwd=cwd, status=1)["ok"] for cwd in (".", "pkg")] == [False] * 2


def test_exclusions_add_up_and_otherwise_the_nearest_config_wins(repo):
    outer = {
        "exclude": ["x_*"],
        "unit_rule": "atomic",
        "languages": {"*.inc": "php", "*.cfg": "python"},
        "lanes": {"noise": "off", "todo": "error"},
        "lanes_by_path": {"tests/": {"todo": "off", "history": "error"}},
    }
    inner = {"exclude": ["/y.py", "!x_*"], "unit_rule": "exact", "languages": {"*.inc": "python"}}
    repo.write({CONFIG: outer, f"pkg/{CONFIG}": inner | {"lanes": {"todo": "warning"}}})
    repo.write({"x_inputs/.consolidation.json": "{", "x_inputs/a.py": "# a\n"})
    names = ("y.py", "x_a.py", "a.inc", "a.cfg")
    repo.write({f"{folder}{name}": "# a\n# b\n" for name in names for folder in ("", "pkg/")})

    def counts(*named, cwd="."):
        rows = repo.json("count", "--by", "file", *named, cwd=cwd)["rows"]
        return {row["key"]: row["units"] for row in rows if row["units"]}

    nested = {"pkg/a.inc": 1, "pkg/a.cfg": 1}
    assert counts() == {"y.py": 2, "a.cfg": 2} | nested
    assert counts("pkg") == counts(cwd="pkg") == nested
    config = Revision.around(str(repo.path)).config
    levels = {path: config.of(path).lanes_for(path) for path in ("tests/a.py", "pkg/tests/a.py")}
    assert levels == {
        "tests/a.py": {"noise": "off", "todo": "off", "history": "error"},
        "pkg/tests/a.py": {"noise": "off", "todo": "warning", "history": "error"},
    }


def test_an_unknown_key_stops_an_edit_of_the_files_that_it_governs(repo):
    repo.commit({f"pkg/{CONFIG}": {"protects": ["the user"]}})
    repo.write({"pkg/a.py": NOISY, "b.py": NOISY})
    for arguments in (
        ["check", "--fix"],
        ["strip", "--write", "."],
        ["remove", "b.py:2", "pkg/a.py:2"],
        ["reword", "pkg/a.py:2", "--text", "Other words."],
    ):
        assert "did you mean 'protect'" in repo.run(*arguments, status=1).stderr
    assert repo.read("pkg/a.py") == repo.read("b.py") == NOISY
    repo.run("remove", "b.py:2")


def test_a_pass_of_an_early_release_is_gated_under_the_one_config_that_it_read(repo):
    start = repo.commit({f"pkg/{CONFIG}": {"protect": ["Adds one"], "exclude": ["*.py"]}})
    header = "# Helpers for generated invoices; do not edit amounts.\n"
    baseline = repo.commit({"a.py": passes.SOURCE, "pkg/a.py": passes.SOURCE, "g.py": header})
    entries = [(path, *entry[1:]) for path in ("a.py", "pkg/a.py") for entry in passes.ENTRIES]
    early = {"floor": "git", "floor_since": start, "rule_digest": BUILT_IN["exact"].digest}
    repo.write({passes.record_path(baseline): passes.typed(baseline, entries, **early)})
    assert "protected by a config above it" in passes.said(passes.apply(repo))
    passes.consolidate(
        repo, baseline, {"pkg/a.py": passes.CLEANED, "a.py": passes.CLEANED}, entries, **early
    )
    verdict = passes.gate(repo)
    assert passes.said(verdict) == ""
    assert "pkg/a.py:3 this removal is protected" in passes.said(verdict, "advisory")
    assert "pkg/a.py:3" in passes.said(passes.gate(repo, base=baseline))
    repo.git("reset", "--hard", baseline)
    passes.consolidate(
        repo, baseline, {"pkg/a.py": passes.CLEANED, "a.py": passes.CLEANED}, entries
    )
    assert "pkg/a.py:3" in passes.said(passes.gate(repo))


@pytest.mark.parametrize(
    "header", [{}, {"format": None}, {"rule_digest": BUILT_IN["exact"].digest}]
)
@pytest.mark.parametrize("nested", [{"protect": ["holds the lock"]}, {"exclude": ["*.py"]}])
def test_a_stored_pass_that_kept_what_a_nested_config_protects_still_gates(repo, header, nested):
    start = repo.commit({f"pkg/{CONFIG}": nested})
    baseline = repo.commit({"a.py": passes.SOURCE, "pkg/a.py": passes.SOURCE})
    entries = [(path, *entry[1:]) for path in ("a.py", "pkg/a.py") for entry in passes.ENTRIES]
    files = {"pkg/a.py": passes.CLEANED, "a.py": passes.CLEANED}
    passes.consolidate(repo, baseline, files, entries, floor="git", floor_since=start, **header)
    assert passes.said(passes.gate(repo, base=baseline)) == ""


def test_a_backspace_in_protect_stops_an_edit(repo):
    source = "x = 1  # KEEP this\n"
    repo.write({"commentree.toml": r'protect = ["\bKEEP\b"]', "a.py": source})
    assert "backspace" in repo.run("count").stderr
    assert "backspace" in repo.run("strip", "--write", "a.py", status=1).stderr
    assert repo.read("a.py") == source
