import json
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from commentree.corpus.workspace import Workspace
from commentree.passes import open_record
from commentree.passes import record as records
from commentree.passes.gates import combined
from commentree.passes.review import gathering, sample
from commentree.report import review_markdown
from tests.authoring import invoke
from tests.passes.support import (
    CLEANED,
    FREEZE,
    KEEP,
    SOURCE,
    apply,
    begin,
    consolidate,
    judge,
    typed,
)
from tests.reviewing import BASIS, REMOVED_LINES, make_pass, review
from tests.support import FIXTURES


def reviewed(repo, *arguments, **options):
    return json.loads(review(repo, "--format", "json", *arguments, **options))


def gathered(repo):
    with Workspace(str(repo.path), jobs=1) as workspace:
        request = combined.Request(intake=str(repo.path.parent / "intake.md"))
        return gathering.review(workspace, open_record.find(workspace), request)


@pytest.mark.parametrize("channel", ["file", "message"])
def test_json_has_every_part_of_a_pass(repo, channel):
    make_pass(repo, channel=channel)
    found = reviewed(repo)
    assert (found["blocked"], found["commit"]) == (False, repo.git("rev-parse", "HEAD"))
    assert [unit["start_line"] for unit in found["removed"]] == [3, 11, 16, 17, 1]
    moved, _, hostile, dead, _ = found["removed"]
    assert [each["path"] for each in moved["relocations"]] == [
        "docs/adr/0001-pause-for-a-fixed-time.md"
    ]
    assert moved["text"] in moved["relocations"][0]["text"]
    assert (hostile["disposition"], hostile["basis"]) == ("regenerable → delete", BASIS)
    assert [finding["check"] for finding in dead["evidence"]] == ["commented-out-code"]
    assert [unit["start_line"] for unit in found["frozen"]] == [6]
    assert [entry["reference"] for entry in found["escalations"]] == ["shop.py:6"]
    assert [(cap["used"], cap["cap"]) for cap in found["caps"]] == [(5, 30), (8, 200)]
    assert (len(found["sample"]), found["additions"], found["retained"]) == (2, [], [])
    for missing in ("author chose", "LINE_CAP is not set", "no second opinion on 5 of 5"):
        assert " ".join(found["missing_controls"]).count(missing) == 1


def test_a_removal_that_was_never_judged_blocks_and_is_shown(repo):
    baseline = repo.commit({"a.py": SOURCE})
    consolidate(repo, baseline, entries=(KEEP, FREEZE))
    found = reviewed(repo, status=1)
    assert found["blocked"]
    assert [(u["start_line"], u["disposition"]) for u in found["removed"]] == [(3, None)]
    text = review(repo, "--format", "markdown", status=1)
    assert text.startswith("## The gate failed: this review is blocked")
    assert "not in the record" in text


def test_a_record_that_cannot_be_read_still_gives_a_blocked_page(repo):
    consolidate(repo, repo.commit({"a.py": SOURCE}), floor="guess")
    for form in ("html", "markdown"):
        text = review(repo, "--format", form, status=1)
        assert "this review is blocked" in text
        assert "guess" in text


def test_too_early_a_review_names_the_step_that_is_missing(repo):
    begin(repo, regenerable="Adds")
    assert reviewed(repo, status=1)["next"] == "commentree apply --commit"
    repo.run("reject", judge(repo, "regenerable", "Adds")[0], "--reason", "It matters.")
    assert reviewed(repo, status=1)["next"] == "commentree judge"


def test_what_the_gate_allows_unread_is_shown(repo):
    baseline = repo.commit({"a.py": SOURCE, "README.md": "# A\n"})
    consolidate(repo, baseline, {"README.md": "# A\nRun this as root.\n"})
    found = reviewed(repo)
    assert found["additions"] == [{"path": "README.md", "text": "Run this as root."}]
    assert (found["removed"], [unit["start_line"] for unit in found["retained"]]) == ([], [3])
    for form in ("html", "markdown"):
        text = review(repo, "--format", form)
        assert "Run this as root." in text
        assert "the record removes it, but no commit has" in text


def test_rulings_and_second_opinions_stand_beside_their_unit(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    intake = ("--intake", repo.path.parent / "intake.md")
    repo.commit({"a.py": SOURCE})
    kind = ("--kind", "unverifiable-statement", "--divergence", "cites a standard")
    invoke("escalate", "--file", "a.py", "--line", 10, *kind, *intake)
    invoke("intake", "rule", "a.py:10", "--remove", *intake)
    begin(repo, ruled="PCI")
    answer = json.loads(invoke("challenge", "export")) | {"verdict": "holds"}
    invoke("challenge", "import", "-", stdin=json.dumps(answer))
    apply(repo, commit=True)
    text = review(repo, "--format", "markdown")
    assert "- Ruling: cites a standard" in text
    assert "- Second opinion: reviewed (holds)" in text
    assert "cites a standard" in text.partition("### Rulings used")[2]
    assert "no second opinion" not in text


def test_head_describes_that_commit_whatever_came_later(repo):
    begin(repo, regenerable="Adds")
    apply(repo, commit=True)
    tip = repo.git("rev-parse", "HEAD")
    repo.commit({"a.py": CLEANED + "x = 1\n"})
    assert reviewed(repo, status=1)["commit"] != tip
    assert reviewed(repo, "--head", "HEAD~")["commit"] == tip


def test_a_page_never_dirties_the_tree_or_replaces_a_tracked_file(repo):
    begin(repo, regenerable="Adds")
    apply(repo, commit=True)
    written = repo.run("review").stdout.partition("wrote ")[2].splitlines()[0]
    assert "# Adds one" in repo.read(written)
    for _ in range(2):
        review(repo, "-o", "out/a [1].md")
    assert repo.read("out/a [1].md").startswith("## The gate passed")
    assert "is tracked" in repo.run("review", "-o", "a.py", status=1).stderr
    assert repo.git("status", "--porcelain") == ""


def test_no_text_breaks_out_of_the_markdown(repo):
    make_pass(repo)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = parser.parse(review(repo, "--format", "markdown"))
    assert [blocks[i + 1].content for i, b in enumerate(blocks) if b.type == "heading_open"] == [
        "The gate passed",
        "5 comments removed from 2 files",
        "Spot check",
        "Frozen",
        "Escalations",
        "Rulings used",
        "Caps",
        "Missing controls",
        "This pass",
    ]
    inline = [child for block in blocks for child in block.children or ()]
    assert not {"html_block", "html_inline", "link_open", "image"} & {
        token.type for token in blocks + inline
    }
    assert not [token for token in inline if token.type == "text" and "@" in token.content]
    assert BASIS in "".join(token.content for token in inline)
    lines = "".join(block.content for block in blocks if block.type == "fence").splitlines()
    removed = [line for line in lines if line.startswith("-")]
    assert all(map(str.endswith, removed, REMOVED_LINES))
    assert len(removed) == len(REMOVED_LINES)


@given(
    st.lists(st.sampled_from([*"`*_~<>[]()!@#&\\|$:.-a1 \n", "www.", "GH-", "```"])).map("".join)
)
def test_any_remark_stays_one_line_of_text(remark):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    _, line, _ = parser.parse(f"Basis: {review_markdown._text(remark)}")
    assert {token.type for token in line.children} <= {"text", "code_inline"}
    bare = "".join(token.content for token in line.children if token.type == "text")
    assert not re.search(r"[@#$]|www\.\w|GH-1", bare)


def test_markdown_tells_apart_two_removals_on_one_line(repo):
    begin(repo, {"a.c": "int a; /* one */ int b; // two\n"}, regenerable="o")
    apply(repo, commit=True)
    text = review_markdown.render(gathered(repo))
    assert re.findall("on its line: `(.*)`", text) == ["/* one */", "// two"]


def test_long_markdown_fits_a_pull_request_and_says_what_it_left_out(repo):
    code = "".join(f"# Gone {n} {'é' * 200}\nx{n} = {n}\n\n" for n in range(200))
    begin(repo, {"a.py": code}, regenerable="Gone")
    apply(repo, commit=True)
    text = review_markdown.render(gathered(repo))
    shown = text.count("```diff")
    assert 50_000 < len(text.encode()) < 65_536
    assert f"**{200 - shown} more did not fit here." in text
    assert "### Missing controls" in text


def test_the_sample_follows_the_record_and_leans_to_deletions():
    entries = [("a.py", n, ("keep", "regenerable")[n % 2], "line 1") for n in range(1, 41)]
    drafts = [records.parse(typed("abcd", entries, note=n).encode()) for n in range(50)]
    draws = [[entry.start for entry in sample.draw(record, 8)] for record in drafts]
    assert draws[0] == [entry.start for entry in sample.draw(drafts[0], 8)]
    assert len(set(map(tuple, draws))) == 50
    assert {len(set(draw)) for draw in draws} == {8}
    deleting = Counter(start % 2 for draw in draws for start in draw)
    assert deleting[1] > 3 * deleting[0] > 0


def test_exactly_the_removed_text_is_marked_however_a_file_is_saved(repo):
    code = "/* é gone */ int a; // ü gone\n\n/* two gone\n\n   😀 */\nint b /* in gone */ = 1;\n"
    forms = {
        "crlf.c": code.replace("\n", "\r\n").encode("utf-8-sig"),
        "cr.c": code.replace("\n", "\r").encode(),
        "wide.c": code.encode("utf-16"),
        "latin.c": code.encode("latin-1", "replace"),
        "minified.js": f"{'a;' * 400}/* {'gone ' * 200}*/{'b;' * 400}",
    }
    wanted = ("python", "go", "html", "ruby", "rust", "shell", "yaml", "vue")
    forms |= {
        f"{p.parent.name}/{p.name}": p.read_bytes() for p in FIXTURES if p.parent.name in wanted
    }
    begin(repo, forms, regenerable="")
    apply(repo, commit=True, skip_unsafe=True)
    found = gathered(repo)
    assert len({item.unit.path for item in found.removed}) > 10
    for item in found.removed:
        unit = item.unit
        lines = [found.listings[unit.path][number - 1] for number in item.shown]
        marked = " ".join("".join(p.text for p in line if p.unit == unit.id) for line in lines)
        assert marked.split() == unit.text.split()
