"""The lane that reads git's history: dead-reference."""

import random
import subprocess

import pytest

from commentree.checking.audit import audit
from commentree.checking.lanes.dead_reference import past
from commentree.checking.lanes.dead_reference.lost_words import lost_lines
from commentree.checking.words.mentions import mentions
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from tests.support import Project, audited

DEFINITIONS = {
    "py": "def NAME(x):\n    return x + 1\n",
    "js": "function NAME(x) {\n  return x + 1;\n}\n",
    "ts": "export function NAME(x: number): number {\n  return x + 1;\n}\n",
    "go": "func NAME(x int) int {\n\treturn x + 1\n}\n",
    "rs": "fn NAME(x: i32) -> i32 {\n    x + 1\n}\n",
    "java": "class A {\n  int NAME(int x) {\n    return x + 1;\n  }\n}\n",
    "c": "static int *NAME(int *x)\n{\n\treturn x + 1;\n}\n",
    "cpp": "int Box::NAME(int x) {\n  return x + 1;\n}\n",
    "cs": "class A\n{\n    public int NAME(int x)\n    {\n        return x + 1;\n    }\n}\n",
}


def comment(extension, text):
    return f"{'#' if extension == 'py' else '//'} {text}\n"


def dead(project, **options):
    findings = audited(project, "dead-reference", **options).findings
    return [(f.sites[0].path, f.details["name"]) for f in findings]


def test_a_rename_reports_the_comments_in_other_files(repo):
    def defining(name):
        return {f"lib.{e}": code.replace("NAME", f"{name}_{e}") for e, code in DEFINITIONS.items()}

    users = {f"user.{e}": comment(e, f"Call load_{e} first.") for e in DEFINITIONS}
    expected = sorted((f"user.{e}", f"load_{e}") for e in DEFINITIONS)
    base = repo.commit(defining("load") | users | {"NEWS.md": "load_py is gone"})
    assert dead(repo) == []
    repo.write(defining("read"))
    assert dead(repo, since=base) == dead(repo) == expected
    tip = repo.commit()
    assert dead(repo) == dead(repo, rev=tip, since=base) == expected
    assert dead(repo, since=tip) == []


def test_an_english_word_is_no_reference(repo):
    said = {
        "called.py": "# Runs after process() returns.\n",
        "quoted.py": "# See `process`.\n",
        "wide.py": "# See `process`.\n".encode("utf-16"),
        "word.py": "# We process the queue in a child process (or two).\n# Process them all.\n",
        "plural.py": "# Kill the process(es).\n",
        "protected.py": "x = 1  # noqa: see process()\n",
    }
    repo.commit({"lib.py": "def process():\n    pass\n"} | said)
    repo.write({"lib.py": "def handle():\n    pass\n"})
    expected = [("called.py", "process"), ("quoted.py", "process"), ("wide.py", "process")]
    assert dead(repo, since="HEAD") == dead(repo) == expected


def test_in_a_change_a_plain_word_counts_where_its_sentence_makes_it_a_name(repo):
    names = ["Call process first.", "See process.", "The process function is slow."]
    words = ["See process limits.", "A call to process them.", "The process calls us."]
    said = {f"{number}.py": f"# {text}\n" for number, text in enumerate(names + words)}
    repo.commit({"lib.py": "def process():\n    pass\n"} | said)
    repo.write({"lib.py": "def handle():\n    pass\n"})
    assert dead(repo, since="HEAD") == [(f"{number}.py", "process") for number in range(3)]


def test_a_comment_older_than_the_loss_cannot_be_looking_back(repo):
    said = {"a.py": "# Based on load_all.\n", "b.py": "# Call load_all();\n"}
    repo.commit({"lib.py": "def load_all():\n    pass\n"} | said)
    repo.commit({"lib.py": "", "c.py": said["a.py"], "d.py": "skip(4)  # load_all\n"})
    assert dead(repo) == [("a.py", "load_all"), ("b.py", "load_all")]


def test_only_what_the_code_defined_and_no_code_has_is_dead(repo):
    old = 'MAX_TRIES = 3\n\ndef moved_away():\n    """def in_docs(): x"""\n    os.outside_call()\n'
    said = "# MAX_TRIES, moved_away, in_docs, outside_call, never_was.\n"
    repo.commit({"old.py": old, "src/a.py": said, "src/b.py": "# Formerly MAX_TRIES.\n"})
    repo.commit({"old.py": "", "vendor/new.py": "def moved_away():\n    pass\n"})
    assert dead(repo) == [("src/a.py", "MAX_TRIES")]
    only = audit(Scanner([str(repo.path / "src/b.py")], Options(jobs=1)), ["dead-reference"])
    assert only.findings == []


def test_paths(repo):
    said = "# See docs/setup.md, util.py, lib/util.py, lib/gone.py, out/made.h and a/never.py.\n"
    files = {"docs/setup.md": "a", "lib/util.py": "b", "lib/gone.py": "c", "out/made.h": "d"}
    base = repo.commit(files | {"a.py": said + "# Or https://example.com/docs/setup.md\n"})
    repo.git("rm", "-q", *files)
    repo.commit({"core/util.py": "b", ".gitignore": "out/\n"})
    expected = [("a.py", name) for name in ("docs/setup.md", "lib/gone.py", "lib/util.py")]
    assert dead(repo) == dead(repo, since=base) == expected


def test_a_name_that_came_and_went_within_the_change(repo):
    base = repo.commit()
    repo.commit({"a.py": "def first_try():\n    pass\n", "b.py": "# Needs first_try.\n"})
    repo.commit({"a.py": "def second_try():\n    pass\n"})
    assert dead(repo, since=base) == [("b.py", "first_try")]


def test_a_shallow_history_is_not_called_clean(repo, tmp_path):
    repo.commit({"a.py": "def old_name():\n    pass\n", "b.py": "# See old_name.\n"})
    repo.commit({"a.py": ""})
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), str(tmp_path / "shallow"))
    coverage = audited(Project(tmp_path / "shallow"), "dead-reference").lanes["dead-reference"]
    assert coverage.status == "partial" and "shallow" in coverage.not_examined[0]


def test_a_long_history_is_searched_for_the_very_name(repo, monkeypatch):
    def commit(number):
        name = "brief_name" if number == 101 else "early_name" if number < 300 else "late_name"
        texts = {"a.py": f"def {name}(): return {number}\n", "b.py": "# brief_name, early_name\n"}
        changes = (f"M 644 inline {path}\ndata {len(text)}\n{text}" for path, text in texts.items())
        return (
            f"commit refs/heads/main\ncommitter T <t@t> {number} +0000\ndata 0\n{''.join(changes)}"
        )

    stream = "".join(map(commit, range(1200)))
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=repo.path, input=stream.encode(), check=True
    )
    repo.git("reset", "--hard", "-q")
    assert dead(repo) == [("b.py", "brief_name"), ("b.py", "early_name")]
    monkeypatch.setattr(past, "_MOST_COMMITS", 1)
    report = audited(repo, "dead-reference", cache=False)
    assert report.findings == []
    assert "--full-history" in report.lanes["dead-reference"].not_examined[0]
    full = repo.json("audit", "--lanes=dead-reference", "--full-history", status=1)
    assert (len(full["findings"]), full["lanes"]["dead-reference"]["status"]) == (2, "examined")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Uses loadAll, HTTPServer and MAX_SIZE.", ["loadAll", "HTTPServer", "MAX_SIZE"]),
        ('{@link Parser} and <see cref="Reader"/>', ["Parser", "Reader"]),
        (":func:`store.flush` and Queue::drain", ["flush", "Queue", "drain"]),
        ("All curl_* and curl_easy_ calls, __eq__, a@b_c.org", []),
    ],
)
def test_mentions(text, names):
    assert [mention.text for mention in mentions(text) if mention.form == "name"] == names


def test_examples_labels_and_test_doubles_are_no_references(repo):
    said = (
        "// See old_name.\n",
        "// x = old_name(1);\n",
        "f(/* old_name = */ 1);\n",
        "// See fake_send.\n",
        "// As old_name(3) says.\n",
        "// this.old_name()\n",
        "// The factory used to wrap it in old_name.\n",
        "/** @param old_name the name */\n",
        "// The flag is used to call old_name.\n",
        "/** <b>old_name</b> */\n",
        "// function g() { old_name() }\n",
    )
    users = {f"{number}.js": text for number, text in enumerate(said)}
    defined = {"a.js": "function old_name() {}\n", "tests/a.js": "function fake_send() {}\n"}
    repo.commit(users | defined)
    repo.commit(dict.fromkeys(defined, ""))
    assert dead(repo) == [("0.js", "old_name"), ("8.js", "old_name")]


def test_an_example_in_a_docstring_defined_nothing(repo):
    said = '"""Usage.\n\n    some_option = 1\n\nMore on some_option.\n"""\n'
    repo.commit({"a.py": said})
    repo.commit({"a.py": said + "x = 1\n"})
    assert dead(repo) == []


def test_an_old_spelling_of_a_living_name_is_left_alone(repo):
    repo.commit(
        {
            "a.go": "func readAll() {}\nfunc openAll() {}\n",
            "b.go": "// readAll(), openAll()\n",
            "c.go": "// Then openAll it.\n",
        }
    )
    repo.commit({"a.go": "func ReadAll() {}\n"})
    assert dead(repo) == [("b.go", "openAll"), ("b.go", "readAll"), ("c.go", "openAll")]
    empty = "commit refs/heads/later\ncommitter T <t@t> 0 +0000\ndata 0\n"
    stream = f"{empty}from refs/heads/main\n{empty * 200}".encode()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.path, input=stream, check=True)
    repo.git("checkout", "-q", "later")
    assert dead(repo) == [("b.go", "openAll")]


def test_a_name_that_went_long_ago_in_the_commit_that_moved_its_file_or_comment(repo, monkeypatch):
    monkeypatch.setattr(past, "_COMMITS_COUNTED_RECENT", 0)
    rest = "# Needs get_waker.\n" + "".join(f"step({number})\n" for number in range(20))
    said = "# Drained by serve_blocked_clients.\n"
    repo.commit({"list.py": f"{said}def serve_blocked_clients():\n    pass\n"})
    repo.commit({"list.py": "", "block.py": said})
    repo.commit({"thread.py": f"def get_waker():\n    pass\n{rest}"})
    repo.git("rm", "-q", "thread.py")
    repo.commit({"park.py": rest})
    assert dead(repo) == [("block.py", "serve_blocked_clients"), ("park.py", "get_waker")]


def test_a_name_of_another_package_is_not_dead(repo):
    said = {
        "app/a.py": "# See werkzeug.security.safe_join.\n",
        "app/b.py": "import paths\n# See paths.safe_join.\n",
        "app/c.py": "# See app.helpers.safe_join.\n",
    }
    repo.commit({"app/helpers.py": "def safe_join():\n    pass\n"} | said)
    repo.write({"app/helpers.py": ""})
    assert dead(repo) == dead(repo, since="HEAD") == [("app/c.py", "safe_join")]


def test_a_former_parameter_in_prose(repo):
    def files(name):
        go = "package p\n\n// Fill clears %s and returns.\nfunc Fill(%s []int) {}\n\nvar lbls int\n"
        py = 'def f(\n    %s,\n):\n    """Sorts `lbls` by `other`."""\n    g()\n\nlbls = 1\n'
        return {"a.go": go % ("all of lbls", name), "b.py": py % name}

    expected = [("a.go", "lbls"), ("b.py", "lbls")]
    repo.commit(files("lbls"))
    assert dead(repo) == []
    repo.write(files("rows"))
    assert dead(repo, since="HEAD") == expected
    repo.commit()
    assert dead(repo) == expected


def test_a_misspelled_name(repo):
    said = "# Call cloes_pipes, not close_pipe or close_pipes2.\n"
    repo.commit({"a.py": "# Call cloes_pipes.\ndef close_pipes():\n    pass\n", "b.py": said})
    (finding,) = audited(repo, "dead-reference").findings
    assert finding.details == {"name": "cloes_pipes", "meant": "close_pipes"}


def test_only_a_comment_that_the_change_made_false_is_a_fact(repo):
    repo.commit({"lib.py": "def load_all():\n    pass\n", "a.py": "# Needs load_all.\n"})
    repo.write({"lib.py": "", "b.py": "# Faster than load_all.\n"})
    findings = audited(repo, "dead-reference", since="HEAD").findings
    assert [finding.tier for finding in findings] == ["derived", "heuristic"]


def test_a_comment_that_denies_the_lost_name_is_no_fact(repo):
    repo.commit({"lib.py": "def load_all():\n    pass\n", "a.py": "# Needs no load_all.\n"})
    repo.write({"lib.py": ""})
    (finding,) = audited(repo, "dead-reference", since="HEAD").findings
    assert finding.tier == "heuristic"


def test_a_folder_that_the_program_makes_and_a_type_s_short_name(repo, monkeypatch):
    monkeypatch.setattr(past, "_COMMITS_COUNTED_RECENT", 0)
    said = "// Read the wal/ folder, then call free_page.\n"
    repo.commit({"wal/a.c": "int x;\n", "a.c": f"{said}int free_page(void) {{}}\n"})
    repo.git("rm", "-q", "wal/a.c")
    repo.commit({"a.c": said, "b.h.in": "typedef int free_page_t;\n"})
    only = audit(Scanner([str(repo.path / "a.c")], Options(jobs=1)), ["dead-reference"])
    assert only.findings == []


def test_the_quick_comparison_loses_the_lines_that_a_plain_one_does():
    chance = random.Random(1)
    for _ in range(200):
        old = [
            b"line %d of the file" % chance.randrange(5000) for _ in range(chance.randrange(3000))
        ]
        new, touched = old.copy(), set()
        for _ in range(chance.randrange(6)):
            start = chance.randrange(len(new) + 1)
            end = start + chance.choice([0, 1, 40])
            touched.update(new[start:end])
            new[start:end] = [b"line %d" % chance.randrange(9) for _ in range(chance.randrange(3))]
        lost = lost_lines(b"\n".join(old), b"\n".join(new))
        assert set(old) - set(new) <= lost <= touched | {b""}
