"""CODEOWNERS, as the manuals of GitHub and GitLab describe it."""

import csv

import pytest

import commentree
from commentree.corpus.counting.owners import Owners

GITHUB = r"""
# Comment @nobody
*       @all @All2
*.js    @js #Inline, by @nobody
*.go dev@example.com
/build/logs/ @logs
docs/* @docs
apps/ @apps
**/trace @trace
/apps/free
/lib/**/gen?.c @gen
/pkg/** @ALL
a\ b/ @space
/routes/[id]/ @literal
/pages/\[id\]/ @escaped
!*.md @nobody
*.txt nobody
"""
GITLAB = r"""
* @admin
!*.lock
/kept.lock @late
\#hash @hash
[Docs][2] @docs @@maintainer
docs/
internal/README.md @team/sub/group malformed
lib
^[Go] @go
*.go
!/gen/**/*.go
/cmd/** @cmd
[Broken
v[12].c @range
[DOCS]
docs/secret/
"""
OWNED = {
    GITHUB: {
        "x.c": "@All2 @all",
        "README.md": "@All2 @all",
        "x.txt": "@All2 @all",
        "deep/.x.js": "@js",
        "x.JS": "@All2 @all",
        "x.go": "dev@example.com",
        "build/logs/a/b.js": "@logs",
        "x/build/logs/b.js": "@js",
        "docs/a.js": "@docs",
        "docs/deeper/a.js": "@js",
        "x/docs/a.js": "@js",
        "x/apps/y/a.js": "@apps",
        "x/apps": "@All2 @all",
        "x/y/trace/z/a.js": "@trace",
        "apps/free/a.js": "",
        "apps/freedom.js": "@apps",
        "lib/gen1.c": "@gen",
        "lib/a/b/gen2.c": "@gen",
        "pkg/a.js": "@all",
        "pkg/a/b.js": "@all",
        "a b/c.js": "@space",
        "routes/[id]/a.js": "@literal",
        "routes/i/a.js": "@js",
        "pages/[id]/a.js": "@escaped",
    },
    GITLAB: {
        "x.c": "@admin",
        "kept.lock": "",
        "#hash": "@hash",
        "a/docs/b/c.md": "@@maintainer @admin @docs",
        "docs/a.lock": "@@maintainer @docs",
        "docs/internal/README.md": "@admin @team/sub/group",
        "docs/secret/a.md": "@admin",
        "lib/a.c": "@admin",
        "a/lib": "@@maintainer @admin @docs",
        "a.go": "@admin @go",
        "gen/a.go": "@admin",
        "cmd/a.go": "@admin @cmd",
        "cmd/deeper/a.go": "@admin @go",
        "v1.c": "@admin @range",
    },
}


@pytest.mark.parametrize("text", OWNED, ids=["github", "gitlab"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_host_s_rules(text, encoding):
    saved = text.strip() if encoding == "utf-8" else text.strip().replace("\n", " \r\n")
    path = ".github/CODEOWNERS" if text == GITHUB else "CODEOWNERS"
    owners = Owners(path, saved.encode(encoding))
    assert {path: " ".join(owners.of(path)) for path in OWNED[text]} == OWNED[text]
    assert owners.skipped == ([15, 16] if text == GITHUB else [13])


def test_a_pattern_of_many_stars_is_quick():
    owners = Owners("CODEOWNERS", b"**/a/" * 30 + b"*a" * 30 + b"b @x")
    assert owners.of("a/" * 60 + "a" * 200) == ()


def test_rows_by_owner(repo):
    code = dict.fromkeys(("a.py", "src/b.py", "src/c.rb", "x/src/c.rb"), "# One.\n")
    repo.commit(code)
    assert "has none of .github/CODEOWNERS" in repo.run("count", "--by=owner").stderr

    def files(*more):
        counted = repo.json("count", "--by=owner", *more)
        assert counted["total"]["files"] == 4
        return {row["key"]: row["files"] for row in counted["rows"]}

    assert files() == {"(unowned)": 4}
    repo.commit({".gitlab/CODEOWNERS": "src/*.rb @lab"})
    repo.write({"docs/CODEOWNERS": "src/*.rb @hub"})
    assert files() == {"@hub": 1, "(unowned)": 3}
    assert files("--rev=HEAD") == {"@lab": 2, "(unowned)": 2}

    repo.write({".github/CODEOWNERS": "/src/ @a @b\n"})
    assert list(files().items()) == [("@a", 2), ("@b", 2), ("(unowned)", 2)]
    assert "once in the total" in repo.run("count", "--by=owner").stderr
    pairs = commentree.count(repo.path, by=["owner", "language"]).rows
    assert (pairs[0].key, pairs[0].keys) == ("@a / python", {"owner": "@a", "language": "python"})
    printed = repo.run("count", "--by=owner", "--by=language", "--format=csv").stdout
    rows = list(csv.DictReader(printed.splitlines()))
    assert [(row["owner"], row["language"], row["units"]) for row in rows[1:5:3]] == [
        ("'@a", "ruby", "1"),
        ("(unowned)", "python", "1"),
    ]
