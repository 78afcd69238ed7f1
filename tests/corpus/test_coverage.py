"""What is public and documented, in `count --documented` and the lane `undocumented`."""

import re
from collections import Counter
from pathlib import Path

import commentree
from commentree.corpus.coverage.public import public_definitions
from commentree.corpus.options import Options
from commentree.corpus.reader import Reader
from commentree.corpus.revision import Revision

_PARTS = re.split(r"(?m)^--- (.*)\n", Path(__file__).with_name("coverage_cases.txt").read_text())
FILES = dict(zip(_PARTS[1::2], _PARTS[2::2], strict=True))
GAPS = [
    (path, number)
    for path, text in FILES.items()
    for number, line in enumerate(text.split("\n"), 1)
    if re.search("[gG]ap", line) and not line.endswith("ok")
]


def reported(repo, *arguments):
    report = repo.json(*arguments, "--lanes", "undocumented", status=None)
    sites = (finding["sites"][0] for finding in report["findings"])
    return sorted((site["path"], site["start_line"]) for site in sites)


def test_the_lane_and_the_count_find_the_gaps_whichever_files_are_named(repo):
    commit = repo.commit(FILES)
    assert reported(repo, "audit") == sorted(GAPS)

    counted = repo.json("count", "--documented", "--by", "file", "--rev", "HEAD")
    lacking = {row["key"]: row["definitions"] - row["documented"] for row in counted["rows"]}
    assert +Counter(lacking) == Counter(path for path, _ in GAPS)

    with Reader(Options()) as reader:
        revision = Revision.around(str(repo.path)).at(commit)
        interfaces = reader.interfaces(revision, FILES)
        together = public_definitions(reader, revision, interfaces)
        for path, interface in interfaces.items():
            alone = public_definitions(reader, revision, {path: interface})
            assert alone.get(path, []) == together.get(path, []), path


def test_check_sees_the_files_that_a_change_left_alone(repo):
    repo.commit({
        "src/lib.rs": "mod a;\npub use a::{old, new};\n",
        "src/a.rs": "pub fn old() {}\n",
        "box.h": "/** Opens it. */\nint box_open(void);\n",
    })  # fmt: skip
    repo.write({
        "src/a.rs": "pub fn old() {}\npub fn helper() {}\npub fn new() {}\n",
        "box.c": '#include "box.h"\nint box_open(void) { return 0; }\n',
    })  # fmt: skip
    assert reported(repo, "check") == [("src/a.rs", 3)]


def test_a_header_finds_its_source_among_many(repo):
    others = {f"src/{n}.c": f"static int n = {n};\n" for n in range(70)}
    source = '#include "a.h"\n/** Opens it. */\nint a_open(void) { return 0; }\n'
    repo.commit({"include/a.h": "int a_open(void);\nint gap(void);\n", "src/a.c": source, **others})
    assert reported(repo, "audit", "include") == [("include/a.h", 2)]


def test_the_lane_names_the_languages_that_were_not_compared_with_their_tool(repo):
    repo.commit()
    repo.write({"a.py": "def f(): ...\n", "a.rb": "# Does it.\ndef f; end\n"})
    for command in ("audit", "check"):
        assert (
            "own tool for Ruby\n" in repo.run(command, "--lanes=undocumented", status=None).stderr
        )
        run = getattr(commentree, command)
        assert run(repo.path, lanes="undocumented").lanes["undocumented"].not_compared == ["ruby"]
    alone = commentree.audit(repo.path / "a.py", lanes="undocumented")
    assert not alone.lanes["undocumented"].not_compared


def test_the_count_names_the_languages_that_were_not_compared_with_their_tool(folder):
    folder.write({"a.py": "def f(): ...\n", "a.rb": "def f; end\n", "a.yml": "a: 1\n"})
    assert folder.json("count", "--documented")["not_compared"] == ["ruby"]
    assert "own tool for Ruby\n" in folder.run("count", "--documented").stderr
    assert "own tool" not in folder.run("count", "--documented", "a.py").stderr
