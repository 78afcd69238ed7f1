"""`--tests`, and which files are tests, examples or benchmarks."""

import pytest

import commentree
from commentree.config.governing import Config
from commentree.corpus.discovery.supporting import is_supporting, is_test

TESTS = [
    "tests/a.py",
    "a/test_a.py",
    "a/conftest.py",
    "a_test.go",
    "testdata/a.go",
    "a/b.spec.ts",
    "__tests__/a.js",
    "spec/a.rb",
    "src/test/java/A.java",
    "src/androidTest/A.kt",
    "App.Tests/A.cs",
    "AppTests/A.swift",
    "src/tests.rs",
    "a/BoxTest.php",
    "a_unittest.cc",
    "test/a_test.exs",
    "a_SUITE.erl",
    "t/a.t",
    "tests/x/src/main/A.java",
]
EXAMPLES = ["examples/a.rs", "example/a.dart", "benches/a.rs", "benchmarks/a.py", "a/B.stories.tsx"]
PRODUCT = [
    "latest/a.py",
    "contest.py",
    "numpy/testing/a.py",
    "test_util.go",
    "security/spec/A.java",
    "src/main/java/org/test/AssertTest.java",
    "com/example/A.java",
    "tokio-test/src/lib.rs",
    "attest.rs",
    "Latest.java",
    "src/example/a.py",
]

RUST = """\
// Why.
pub fn f() {} // Beside.

/// The tests.
#[allow(unused)]
#[cfg(test)]
mod tests {
    // Why.

    /* A block. */
    #[test]
    fn t() {}
}

// After.
#[cfg(not(test))]
fn g() {}
"""
FILES = {"src/lib.rs": RUST, "src/b.rs": "// B.\n", "tests/a.rs": RUST, "a.py": "# A.\n"}


def test_each_ecosystems_conventions():
    every = [*TESTS, *EXAMPLES, *PRODUCT]
    assert [path for path in every if is_test(path, Config())] == TESTS
    assert [path for path in every if is_supporting(path, Config())] == [*TESTS, *EXAMPLES]


def test_test_code_and_the_rest_add_up_and_keep_their_ids(folder):
    folder.write(FILES)
    choices = ("include", "exclude", "only")
    whole, rest, tests = (list(commentree.scan(folder.path, tests=each)) for each in choices)
    assert sorted(unit.id for unit in rest + tests) == sorted(unit.id for unit in whole)
    assert [unit.start_line for unit in tests if unit.path == "src/lib.rs"] == [4, 8, 10]
    assert {unit.path for unit in rest} == {"a.py", "src/b.rs", "src/lib.rs"}

    totals = [folder.json("count", "--tests", each)["total"] for each in choices]
    assert [total["units"] for total in totals] == [len(whole), len(rest), len(tests)]
    assert (totals[2]["files"], totals[2]["lines"]) == (2, 17 + 10)
    for key in ("lines", "code_lines", "comment_lines", "mixed_lines", "blank_lines"):
        assert totals[0][key] == totals[1][key] + totals[2][key]


def test_a_module_for_tests_is_followed_into_its_file(repo):
    def only(*paths, **options):
        counted = commentree.count(paths or repo.path, by="file", tests="only", **options)
        return [row.key for row in counted.rows if row.files]

    followed = ["src/aid.rs", "src/aid/deep.rs", "src/odd.rs"]
    modules = '#[cfg(test)]\nmod aid;\n#[cfg(test)]\n#[path = "odd.rs"]\nmod more;\nmod real;\n'
    repo.write({f"many/{n}.py": "# Enough for the cache to keep sums.\n" for n in range(200)})
    repo.write(dict.fromkeys([*followed, "src/real.rs"], "// Why.\n"))
    repo.commit({"src/lib.rs": "mod aid;\nmod real;\n", "src/aid.rs": "// Why.\nmod deep;\n"})
    assert only() == []
    repo.write({"src/lib.rs": modules})
    assert only() == only(cache=False) == sorted([*followed, "src/lib.rs"])
    assert only(repo.path / "src/aid") == ["src/aid/deep.rs"]
    assert [u.path for u in commentree.scan(repo.path / "src", tests="exclude")] == ["src/real.rs"]
    assert commentree.count(repo.path, tests="exclude", against="HEAD").total.change.units == -3


def test_the_config_amends_the_conventions(folder):
    code = "# A.\ndef f(): ...\n"
    folder.write(dict.fromkeys(("qa/a.py", "lib/test/a.py", "lib/test/test_a.py"), code))
    folder.write({
        ".consolidation.json": {"tests": ["qa/", "!lib/test/"]},
        "lib/.consolidation.json": {"tests": ["test_*.py"]},
    })  # fmt: skip
    tests = commentree.scan(folder.path, tests="only")
    assert [unit.path for unit in tests] == ["lib/test/test_a.py", "qa/a.py"]
    rows = commentree.count(folder.path, by="file", documented=True).rows
    assert [row.key for row in rows if row.definitions] == ["lib/test/a.py"]
    with pytest.raises(commentree.CommentreeError, match="include, exclude, only"):
        commentree.count(folder.path, tests="none")
