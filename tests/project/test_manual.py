import re

import pytest

from benchmarks import picture
from docs import generate
from tests.support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "benchmarks/README.md"])


def test_what_is_generated_is_current():
    wanted = generate.generated()
    stale = [path for path in wanted if (ROOT / path).read_text("utf-8") != wanted[path]]
    assert stale == [], "run `python -m docs.generate`"


def test_the_table_of_languages_has_each_one_that_the_command_lists(folder):
    header, _, *rows = folder.run("languages", "--format", "markdown").stdout.splitlines()
    assert header == "| Name | Language | Tier | Files | Decided by | Why |"
    cells = [row.split("|")[2:4] for row in generate.languages_table().splitlines()[2:]]
    titles = [title.strip() for row in cells for cell in row for title in cell.split(",")]
    assert sorted(filter(None, titles)) == sorted(row.split(" | ")[1] for row in rows)
    assert f"reads {len(rows)} languages" in (ROOT / "docs/languages.md").read_text("utf-8")


def test_the_picture_shows_a_comment_made_false_and_a_house_rule():
    text = picture.transcript()
    assert "`reverse` left line 3" in text.plain and "error  todo-needs-ticket" in text.plain
    assert "@font-face" not in picture.svg(text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
