"""The short list of comments that a change may have made false."""

from commentree.service.check import check
from tests.checking.test_change_lanes import DEFINITIONS, comment

FEED = """\
def latest(posts):
    # Newest first.
    return sorted(posts, key=by_date, reverse=True)
"""
STEPS = "".join(f"    step({n})\n" for n in range(20))

# Each is a file, the text to replace in it, its replacement, and the reason that is given.
FALSIFIED = {
    "feed.py": (FEED, ", reverse=True", "", "`reverse` left line 3"),
    "docstring.py": (
        'def latest(posts):\n    """Newest first."""\n    shown = visible(posts)\n'
        "    shown.sort(key=by_date, reverse=True)\n    return shown\n",
        ", reverse=True",
        "",
        "`reverse` left line 4",
    ),
    "far.py": (
        f'def find(name):\n    """Returns None if there is none."""\n{STEPS}    return None\n',
        "return None",
        "raise KeyError(name)",
        "`None` left line 23",
    ),
    "doctest.py": (
        'def half(x):\n    """Rounds down.\n\n    >>> half(4)\n    2\n    """\n    return x // 2\n',
        "x // 2",
        "-(-x // 2)",
        "The code at line 7 changed",
    ),
    "order.rb": (
        "# Deletes the file, and then the record.\ndef purge\n  delete\n  destroy\nend\n",
        "  delete\n  destroy\n",
        "  destroy\n  delete\n",
        "`de",
    ),
    "value.go": (
        f"package a\n\n// Open keeps 30 idle sockets.\nfunc Open() {{\n}}\n\nfunc b() {{\n{STEPS}}}"
        "\n\nvar idleSockets = 30\n",
        "= 30",
        "= 64",
        "`30` left line 30",
    ),
    "todo.js": (
        "function get(url) {\n  // TODO: give up at some point\n  const it = open(url);\n}\n",
        "open(url);\n",
        "open(url);\n  it.abortAfter(LIMIT);\n",
        "`abortAfter` is new at line 4",
    ),
    "bumped.yml": ("# Pinned.\n- uses: a/b@v4\n", "@v4", "@v5", "`v4` left line 2"),
    "crlf.py": (
        "\ufeff" + FEED.replace("\n", "\r\n"),
        ", reverse=True",
        "",
        "`reverse` left line 3",
    ),
}


def listed(repo, lanes=("drift",), **options):
    findings = check(folder=str(repo.path), lanes=lanes, **options).findings
    return [finding for finding in findings if finding.check == "drift"]


def places(repo, **options):
    return [(f.sites[0].path, f.sites[0].start_line) for f in listed(repo, **options)]


def test_an_edit_lists_its_comment_and_says_why(repo):
    repo.commit({path: text for path, (text, *_) in FALSIFIED.items()})
    for path, (text, old, new, reason) in FALSIFIED.items():
        (finding,) = listed(repo, buffers={path: text.replace(old, new).encode()})
        assert (finding.sites[0].path, finding.fixable) == (path, False)
        assert finding.message.startswith(reason)


def test_each_language(repo):
    files = {f"a.{e}": comment(e, "Adds one.") + code for e, code in DEFINITIONS.items()}
    repo.commit(files)
    for path, text in files.items():
        assert places(repo, buffers={path: text.replace("+ 1", "- 1").encode()}) == [(path, 1)]


def test_reformatted_moved_and_reworded_code_is_not_listed(repo):
    one, two = "# One.\ndef one():\n    return 1\n\n\n", "# Two.\ndef two():\n    return 2\n\n\n"
    three = "# Three.\ndef three():\n    # Sums up.\n    return add_up(1, 2)\n"
    pairs = {
        "reworded.py": ("# One.\nx = 1\n", "# Two.\nx = 2\n"),
        "layout.py": ("# Why.\nx = f('a', 1)\n", '\n# Why.\nx = f(\n    "a",\n    1,\n)\n'),
        "continued.py": ("# Why.\nx = a + \\\n    b\n", "# Why.\nx = (a\n    + b)\n"),
        "chain.js": ("a.b().c(1); // Why.\n", "a.b()\n  .c(1) // Why.\n"),
        "braces.c": (
            "void f() {\n// Why.\nif (a) b();\n}\n",
            "void f()\n{\n// Why.\nif (a) {\nb();\n}\n}\n",
        ),
        "imports.py": ("# Why.\nimport b\nimport a\n", "# Why.\nimport a\nimport b\n"),
        "swapped.py": (
            f'"""Numbers."""\n{one}{two}{three}',
            f'"""Numbers."""\nfrom moved import three\n{two}{one}',
        ),
        "moved.py": (
            "x = 1\n",
            "x = 1\n" + three.replace("1, 2", "\n        1,\n        2,\n    "),
        ),
        "directive.py": ("y = 1  # noqa\n", "y = 2  # noqa\n"),
    }
    repo.commit({path: old for path, (old, _) in pairs.items()})
    for paths in (["swapped.py", "moved.py"], *([p] for p in pairs.keys() - {"swapped.py"})):
        buffers = {path: pairs[path][1].encode() for path in paths}
        assert listed(repo, buffers=buffers, shortlist="long") == [], paths


def test_comments_in_other_files(repo):
    source = "int close_lock(int fd)\n{\n\troll_back(fd);\n\treturn -1;\n}\n"
    repo.commit(
        {
            "lock.c": source,
            "lock.h": "/* On failure it rolls back. */\nint close_lock(int fd);\n",
            "old_names.py": "x = 1\n",
            "notes.py": "# The table is in old_names.py.\ny = 1\n\n# Another matter.\nz = 1\n",
            "vendor/copy.h": "/* On failure it rolls back. */\nint close_lock(int fd);\n",
        }
    )
    repo.write({"lock.c": source.replace("\troll_back(fd);\n", "")})
    (finding,) = listed(repo)
    assert (finding.sites[0].path, finding.hunks[0].path) == ("lock.h", "lock.c")
    assert finding.message.startswith("`roll_back` left lock.c:3")
    assert places(repo, paths=["lock.c"]) == [("lock.h", 1)]
    assert places(repo, paths=["notes.py"]) == []
    repo.git("checkout", "lock.c")
    repo.git("rm", "-q", "old_names.py")
    assert [f.message.split(". ")[0] for f in listed(repo)] == ["`old_names.py` is gone"]
    assert listed(repo, ["default", "drift"]) == []


def test_it_follows_a_renamed_file(repo):
    old = f'def f():\n    """Ends with a flush."""\n{STEPS}    flush()\n'
    base = repo.commit({"a.py": old})
    repo.git("rm", "-q", "a.py")
    repo.commit({"b.py": old.replace("flush()", "close()")})
    assert places(repo, since=base) == [("b.py", 2)]


def test_five_places_and_a_suppressed_comment_takes_none(repo):
    text = "".join(
        f"# Worker {c} waits 30 seconds.\nwait_{c} = 30\nrun({c})\n" for c in "bcdefghjklmnpq"
    )
    repo.commit({"a.py": text})
    repo.write({"a.py": text.replace("= 30", "= 45")})
    short = listed(repo)
    assert [finding.rank for finding in short] == [1, 2, 3, 4, 5]
    assert [len(listed(repo, shortlist=size)) for size in ("long", "uncut")] == [12, 14]
    assert len(repo.json("check", "--lanes=drift", status=None)["findings"]) == 5
    repo.run("suppress", short[0].id, "--reason", "It holds.")
    assert [f.id for f in listed(repo)][:4] == [f.id for f in short[1:]]
    assert len(listed(repo)) == 5


def test_every_format_shows_the_change_and_a_plain_check_none(repo):
    filler = "".join(f"    # Remark number {n}.\n" for n in range(40))
    text = FEED.replace("    # Newest first.\n", f"{filler}    # In reverse.\n{filler}")
    repo.commit({"feed.py": text})
    repo.write({"feed.py": text.replace(", reverse=True", "")})
    assert repo.json("check")["findings"] == []
    (finding,) = repo.json("check", "--lanes=drift", status=None)["findings"]
    (hunk,) = finding["hunks"]
    old, new = (
        "    return sorted(posts, key=by_date, reverse=True)",
        "    return sorted(posts, key=by_date)",
    )
    assert (hunk["before"], hunk["after"]) == tuple([{"number": 83, "text": t}] for t in (old, new))
    shown = repo.run("check", "--lanes=drift").stdout
    assert f"   83 - {old}\n   83 + {new}\n" in shown
    assert "   42 >     # In reverse." in shown
    assert "   10 >" not in shown
    page = repo.run("check", "--lanes=drift", "--format=markdown").stdout
    assert page.index("<details>") < page.index(f"83 - {old}") < page.index("</details>")
