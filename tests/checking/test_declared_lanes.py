"""A lane that a config declares is a lane like any other, and blames only new text."""

import json
import os

import pytest

from commentree.errors import CommentreeError
from commentree.report.audit import markdown
from commentree.service.check import check
from tests.support import audited

CONFIG = """\
[lanes]
noise = "error"
essay = { level = "error", max_words = 40 }

[lanes.todo-needs-ticket]
level = "error"
message = "Give the TODO a ticket."
match = '\\bTODO\\b'
unless = '[A-Z]+-\\d+|#\\d+'
invalid = ["# TODO: later"]
valid = ["# TODO(PAY-12): later"]

[lanes.why-unsafe]
message = "Say why this is sound."
needs_comment.rust = "(unsafe_block) @node"
unless = "SAFETY:"
"""
TICKET = "todo-needs-ticket"


def found(repo, *lanes):
    findings = check(folder=str(repo.path), lanes=lanes, jobs=1).findings
    return [(each.sites[0].path, each.sites[0].start_line) for each in findings]


def prose(count, word="w", marker="#", width=10):
    words = [f"{word}{n}" for n in range(count)]
    return "".join(f"{marker} {' '.join(words[n : n + width])}\n" for n in range(0, count, width))


def blamed(repo, lane, extension, changes):
    """Each change is a file's text before and after, and the lines that are to be reported."""
    repo.commit({"commentree.toml": CONFIG} | {k + extension: v[0] for k, v in changes.items()})
    repo.write({name + extension: change[1] for name, change in changes.items()})
    wanted = [(name + extension, line) for name, change in changes.items() for line in change[2]]
    assert found(repo, lane) == sorted(wanted)


def test_a_declared_lane_works_in_every_command(repo):
    repo.commit({"commentree.toml": b"\xef\xbb\xbf" + CONFIG.replace("\n", "\r\n").encode()})
    repo.write({"a.py": 's = "# TODO"\nx = 1  # TODO: a\n# TODO: b,\n# PAY-1\ny = 2\n'})
    (finding,) = repo.json("check", status=1)["findings"]
    assert (finding["check"], finding["message"]) == (TICKET, "Give the TODO a ticket.")
    assert [f.id for f in audited(repo).findings] == [finding["id"]]
    sarif = json.loads(repo.run("check", "--lanes", TICKET, "--format=sarif", status=1).stdout)
    (rule,) = sarif["runs"][0]["tool"]["driver"]["rules"]
    assert rule["shortDescription"]["text"] == finding["message"]
    assert "declared in commentree" in "".join(markdown(audited(repo)))
    explained = repo.run("lanes", TICKET).stdout
    assert f"[lanes.{TICKET}]" in explained and "# TODO(PAY-12): later" in explained
    assert "2 of 2 examples passed" in repo.run("lanes", "--test").stdout
    edit = {"file_path": str(repo.path / "a.py"), "content": repo.read("a.py")}
    payload = {"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": edit}
    told = repo.run("check", "--hook=claude", input=json.dumps(payload | {"cwd": str(repo.path)}))
    assert finding["message"] in told.stdout
    repo.run("suppress", finding["id"], "--reason", "Agreed")
    repo.commit({"commentree.toml": CONFIG.replace("Give the", "Give this"), "b.py": "# TODO: c\n"})
    assert [f.message for f in audited(repo).findings] == ["Give this TODO a ticket."]
    repo.run("start", "--from-audit", "--lanes", TICKET)
    assert "TODO: c" in repo.run("show").stdout


def test_a_match_is_blamed_only_on_a_line_that_the_change_wrote(repo):
    blamed(repo, TICKET, ".py", {
        "new": ("", "# TODO: a\n", [1]),
        "from": ("# TODO: moves\nx = 1\n", "x = 1\n", []),
        "to": ("", "if x:\n    # TODO: moves\n    y = 1\n", []),
        "rewrapped": ("# TODO: b c\n# d\n", "# TODO: b\n# c d\n", []),
        "extended": ("# TODO: e\n", "# TODO: e\n# Another remark.\n", []),
        "second": ("# TODO: f\n", "# TODO: f\n# TODO: g\n", [1]),
        "unserved": ("# TODO(A-1): k\n", "# TODO(A-1): k\n# TODO: l\n", [1]),
        "served": ("# TODO: m\n", "# TODO: m\n# TODO: n,\n# see A-2\n", []),
        "one-note": ("", "# For A-3:\n# TODO: o, and drop this TODO\n", []),
        "swapped": ("# TODO: h\n", "x = 1\n# TODO: i\n", [2]),
        "protected": ("", "import a  # noqa: F401 TODO: j\n", [1]),
    })  # fmt: skip


def test_a_cap_is_blamed_where_a_comment_was_written_or_grew(repo):
    def change(word, before, after, lines):
        return f"{word}()\n{prose(before, word)}", f"{word}()\n{prose(after, word)}", lines

    blamed(repo, "essay", ".py", {
        "new": change("a", 0, 41, [2]),
        "within": change("b", 0, 40, []),
        "crossed": change("c", 39, 41, [2]),
        "grown": change("d", 60, 70, [2]),
        "touched": change("e", 60, 62, []),
        "shortened": change("f", 90, 50, []),
        "rewritten": (f"g()\n{prose(90, 'g')}h()\n", f"g()\n{prose(50, 'h')}h()\n", []),
        "rewrapped": (f"i()\n{prose(60, 'i')}", f"i()\n{prose(60, 'i', width=7)}", []),
        "joined": (f"j()\n{prose(30, 'j')}\n{prose(30, 'k')}",
                   f"j()\n{prose(30, 'j')}{prose(30, 'k')}", []),
        "from": change("l", 60, 0, []),
        "to": ("", f"m()\n{prose(61, 'l')}", []),
    })  # fmt: skip


def test_history_finds_a_line_number_that_points_into_its_file(repo):
    repo.write({"a.py": "# The same as line 42 above.\na()\n# The input fails at line 42.\nb()\n"})
    assert found(repo, "history") == [("a.py", 1)]


def test_documentation_and_headers_have_a_higher_cap(repo):
    files = {
        f"{name}{size}.go": text.format(prose(size, marker="//"))
        for size in (60, 160)
        for name, text in {
            "doc": "package a\n\n{}func F() {{}}\n",
            "header": "{}\npackage a\n",
            "inner": "package a\n\nfunc F() {{\n{}g()\n}}\n",
        }.items()
    }
    repo.write(files)
    reported = [path for path, _ in found(repo)]
    assert reported == ["doc160.go", "header160.go", "inner160.go", "inner60.go"]
    assert audited(repo).findings == []


def test_a_node_is_blamed_where_it_was_added_or_lost_its_comment(repo):
    def change(name, before, after, lines):
        return (*(f"fn {name}() {{\n{body}\n}}\n" for body in (before, after)), lines)

    safe = "// SAFETY: it holds.\n"
    blamed(repo, "why-unsafe", ".rs", {
        "new": change("a", "", "unsafe { a() }", [2]),
        "other-words": change("b", "", "// Fast.\nunsafe { b() }", [3]),
        "above": change("c", "", f"{safe}// More.\n#[allow(x)]\nlet c =\nunsafe {{ c() }};", []),
        "beside": change("d", "", f"unsafe {{ d() }}; {safe}unsafe {{ dd() }};", [3]),
        "edited": change("e", "unsafe { e(1) }", "x();\nunsafe { e(2) }", []),
        "bared": change("f", f"{safe}unsafe {{ f() }}", "unsafe { f() }", [2]),
        "trade": change("g", "unsafe { g() };", f"{safe}unsafe {{ g() }};\nunsafe {{ h() }};", [4]),
        "twin": change("i", "y();\nunsafe { i() };", "unsafe { i() };\ny();\nunsafe { i() };", [2]),
        "outer": change("j", "", f"{safe}if x {{\nunsafe {{ j() }}\n}}", [4]),
    })  # fmt: skip
    assert len(audited(repo, "why-unsafe").findings) == 9


def test_a_definition_may_have_a_docstring_and_a_clause_needs_its_own_comment(folder):
    query = "[(function_definition) (except_clause)] @node"
    text = '# Why.\n@cache\ndef a():\n  # Why.\n  try: b()\n  except: pass\ndef b():\n  "Why."\n'
    folder.write({"commentree.toml": f"lanes.why.needs_comment.python = '{query}'"})
    folder.write({"a.py": f"{text}def c(): pass\n"})
    assert [f.sites[0].start_line for f in audited(folder, "why").findings] == [6, 9]


def test_a_comment_may_stand_below_a_definitions_annotations(folder):
    methods = "@B\n// Why.\nvoid a() {}\n@B\nvoid b() {} // Why.\n@B\nvoid c() {}\n"
    folder.write({"commentree.toml": "lanes.why.needs_comment.java = '(method_declaration) @node'"})
    folder.write({"A.java": f"class A {{\n{methods}}}\n"})
    assert [f.sites[0].start_line for f in audited(folder, "why").findings] == [7]


def test_an_example_is_read_in_the_language_that_has_its_marker(folder):
    config = "[lanes.a]\nkinds = ['doc']\ninvalid = ['/// a', '/** a */']\nvalid = ['// a']"
    assert folder.write({"commentree.toml": config}).json("lanes", "--test")["examples"] == 3


def test_nested_configs_declare_and_change_lanes_for_their_own_files(repo):
    text = "a()  # one\nb()  # two\n"
    repo.write({f"{folder}a.py": text for folder in ("", "x/", "x/old/", "y/", "z/")})
    repo.write({
        "commentree.toml": "[lanes.word]\nmatch = 'one'\nexclude = ['z/']",
        "x/commentree.toml": "[lanes.word]\nmatch = 'two'\nexclude = ['/old/']",
        "y/.consolidation.json": {"lanes": {"word": "off", "own": {"match": "two"}}},
    })  # fmt: skip
    assert found(repo) == [("a.py", 1), ("x/a.py", 2), ("y/a.py", 2)]
    assert found(repo, "own") == [("y/a.py", 2)]
    repo.write({"commentree.toml": "[lanes.word]\nmatch = 'two'\ninclude = ['/a.py']"})
    assert found(repo, "word") == [("a.py", 2)]


def test_a_fix_obeys_all_that_any_fix_obeys(repo):
    old = "a()\n# The peer is slow.\nb()\n"
    repo.commit({"commentree.toml": "[lanes.zap]\nmatch = 'zap'\nfix = 'remove'", "old.py": old})
    staying = {
        "protected.py": "import a  # noqa: F401 zap\n",
        "doc.go": "package a\n\n// F does zap.\nfunc F() {}\n",
        "code.py": "def f(a):\n    # a = zap(a)\n    return a\n",
        "placeholder.py": "a()\n# ... existing zap code ...\nb()\n",
        "block.js": "try { a() } catch {\n  // zap\n}\n",
        "set.py": "a()\n# Step 1: zap\nb()\n\n# Step 2: because it is late\nc()\n",
        "sentence.js": "a()\n/* It goes on */\n// with zap\nb()\n",
        "old.py": old.replace("b()", "# zap\nb()"),
    }
    repo.write(staying | {"plain.py": "a()\n# zap this\n# and more\nb()\n"})
    repo.run("check", "--fix", "--lanes=zap")
    assert repo.read("plain.py") == "a()\nb()\n"
    assert {name: repo.read(name) for name in staying} == staying
    assert len(found(repo, "zap")) == len(staying)


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("[lanes.a]\nmatch = '('", r"`lanes.a.match`: '\(' is no regex"),
        ('[lanes.a]\nmatch = "\\bTODO"', "`lanes.a.match`.*backspace"),
        ("[lanes.a]\nmach = 'x'", "`lanes.a` has an unknown key 'mach'; did you mean 'match'"),
        ("[lanes.a]\nmax_words = 'x'", r"\$.lanes.a.max_words"),
        ("[lanes.a]\nlanguages = ['pyton']", "`lanes.a.languages`"),
        ("[lanes.a]\nneeds_comment.rust = '(nope) @node'", "`lanes.a.needs_comment.rust`"),
        ("[lanes.a]\nneeds_comment.go = '(block) @b'", "captures no @node"),
        ("[lanes.a]\nneeds_comment.go = '(block) @node'\nfix = 'remove'", "`lanes.a.fix`"),
        ("[lanes.noise]\nmatch = 'x'", "`lanes.noise.match`"),
        ("[lanes.nose]\nlevel = 'error'", "unknown lane, 'nose'"),
        ("[lanes.all]\nmatch = 'x'", "cannot be a lane's name"),
        ("[lanes]\n\nnoise = error", "line 3"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_place(folder, config, said):
    with pytest.raises(CommentreeError, match=f"commentree.toml .*{said}"):
        audited(folder.write({"commentree.toml": config, "a.py": ""}))


def test_two_configs_in_one_folder_are_refused(folder):
    folder.write({"commentree.toml": "", ".consolidation.json": {}})
    assert "two configs in one folder" in folder.run("count", status=1).stderr


def test_misses_are_named_and_an_endless_regex_is_stopped(repo):
    endless = f"# {'a' * 60}!"
    config = f"[lanes.a]\nmatch = '(a+)+$'\nvalid = ['// a', '{endless}']\ninvalid = ['# b', 'a']"
    repo.write({"pkg/commentree.toml": config, "pkg/a.py": endless})
    env = os.environ | {"COMMENTREE_TIMEOUT": "0.5"}
    misses = repo.json("lanes", "--test", status=1, env=env)["misses"]
    assert [miss["example"] for miss in misses] == ["# b", "a", "// a", endless]
    (problem,) = check(folder=str(repo.path), timeout=0.5).problems
    assert (
        problem.path == "pkg/a.py" and "limit" in problem.reason and "limit" in misses[3]["problem"]
    )


def test_a_unit_rule_has_the_keys_on_text_and_size(folder):
    config = "[unit_rules.long]\nmax_words = 2\nunless = 'c'"
    folder.write({"commentree.toml": config, "a.py": "# a b\n\n# a b c\n\n# a b d\n"})
    assert [unit["text"] for unit in folder.json("scan", "--rule=long")["units"]] == ["# a b d"]


def test_todo_lists_every_note_and_keeps_the_id_of_the_first(repo):
    text = "# TODO: a\n# FIXME: b\n# TODO: c\n# LATER: d\nx()  # noqa: E1  # TODO e\n\n# TODO处理\n"
    repo.write({"a.py": text, "commentree.toml": "todo_tags = ['LATER']"})
    notes = sorted((f.details["line"], f.claim) for f in audited(repo, "todo").findings)
    tags = {1: "TODO", 2: "FIXME", 3: "TODO (2)", 4: "LATER", 5: "TODO", 7: "TODO"}
    assert notes == [(line, f"marked {tag}") for line, tag in tags.items()]
