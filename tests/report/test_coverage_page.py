import json
import re
import subprocess

import pytest

from commentree.report.coverage import places
from commentree.report.coverage.chart import chart
from tests.authoring import ask, invoke
from tests.browser import PHONE, brightness, overflow
from tests.support import COMMAND

ODD = "<img src=x> #%+é\u202e"
SHOWN = ODD.replace("\u202e", "\\u202e")


def functions(documented, bare):
    return "".join(
        [f'def done{n}():\n    """Does."""\n' for n in range(documented)]
        + [f"def bare{n}():\n    pass  # Why.\n" for n in range(bare)]
    )


def written(folder, *arguments):
    file = folder.path.parent / "coverage.html"
    invoke("count", "-o", file, *arguments, cwd=folder.path)
    return file


@pytest.fixture
def project(repo, monkeypatch):
    """Three months, in the last of which a file goes, and a folder gets another owner."""
    owners = "/api/ @web\n/core/ @core @web\n"
    months = [
        {"api/a.py": functions(1, 3), "core/old.py": functions(0, 2), "CODEOWNERS": owners},
        {"core/deep/b.py": functions(6, 2), f"{ODD}/{'long' * 40}.py": functions(0, 1)},
        {
            "api/a.py": functions(2, 8),
            "api/c.js": "export function c() {}\n",
            "tests/test_a.py": functions(0, 5),
            "CODEOWNERS": owners.replace("/api/ @web", "/api/ @api"),
        },
    ]
    for month, files in enumerate(months, 1):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2020-0{month}-10T12:00Z")
        if month == 3:
            repo.git("rm", "--quiet", "core/old.py")
        repo.commit(files)
    return repo


def table(page, name="#places"):
    """The cells of each row by its name, with a change written as the terminal writes it."""
    rows = page.locator(f"{name} :is(tbody, tfoot) tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )
    return {
        name.lower().rstrip("/"): [re.sub(r"^([+-]\S+) ", r"(\1) ", cell) for cell in cells[:6]]
        for name, *cells in rows
    }


def in_terminal(folder, *arguments):
    said = invoke("count", "--documented", "--format", "markdown", *arguments, cwd=folder.path)
    lines = [re.sub(r"[\\*]", "", line) for line in said.strip().split("\n\n")[-1].splitlines()]
    rows = [[cell.strip() for cell in line.split("|")[1:7]] for line in lines[2:]]
    return {name.lower(): cells for name, *cells in rows}


def without_gaps(rows):
    """The page has one column more than the terminal."""
    return {name.replace("\\", ""): cells[:4] + cells[5:] for name, cells in rows.items()}


def opened(page, name):
    page.locator("#trail b").get_by_text(name, exact=True).wait_for()


def gaps(page):
    return page.locator("#gaps li code:last-child").all_text_contents()


def test_its_figures_and_changes_are_the_terminal_s(visit, project):
    flags = ("--history", 3, "--against", "HEAD~")
    page = visit(written(project, *flags))
    assert page.inner_text("#share") == "40.0%"
    assert page.inner_text(".headline .change") == "-6.6 points"
    assert "own tool for JavaScript" in page.inner_text("#not-compared")
    assert without_gaps(table(page, "#rows")) == in_terminal(project, *flags)
    assert without_gaps(table(page)) == in_terminal(
        project, *flags, "--by", "directory", "--depth", 1
    )
    page.get_by_role("link", name="By owner").click()
    page.locator("#shared").wait_for()
    assert without_gaps(table(page)) == in_terminal(project, *flags, "--by", "owner")

    dots = page.locator("#trend circle")
    titles = ["2020-01-10: 16.6%", "2020-02-10: 46.6%", "2020-03-10: 40.0%"]
    assert dots.all_text_contents() == titles
    first, second, third = (float(dot.get_attribute("cy")[:-1]) for dot in dots.all())
    assert (first - second) / (third - second) == pytest.approx(30 / 6.6, rel=0.02)
    shares = [cells[-1] for cells in table(page, "#history").values()]
    assert shares == ["40.0%", "46.6%", "16.6%"]
    assert overflow(visit(written(project, *flags), PHONE)) <= 0


def test_the_keyboard_opens_a_place_and_its_gaps_on_a_phone(visit, project):
    page = visit(written(project), PHONE, color_scheme="dark")
    assert brightness(page) < 60
    assert page.inner_text("#gaps h2") == "12 undocumented definitions"
    for _ in range(6):
        page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == "api/"
    page.keyboard.press("Enter")
    opened(page, "api")
    assert page.inner_text("#gaps h2") == "9 undocumented definitions in api"
    page.get_by_role("button", name="Show 2 more").press("Enter")
    assert gaps(page) == [*(f"bare{n}" for n in range(8)), "c"]
    page.get_by_role("searchbox").fill("BARE7")
    assert page.locator("#gaps li code").all_text_contents() == ["19", "bare7"]
    page.get_by_role("searchbox").fill("")
    page.get_by_role("link", name="c.js").press("Enter")
    opened(page, "c.js")
    assert gaps(page) == ["c"]
    for name in ("api", "repo"):
        page.keyboard.press("Escape")
        opened(page, name)
    page.get_by_role("link", name=SHOWN).press("Enter")
    opened(page, SHOWN)
    page.reload()
    assert page.inner_text("#gaps h3 span") == f"{SHOWN}/{'long' * 40}.py"
    assert (page.locator("img").count(), max(overflow(page), 0)) == (0, 0)


def test_it_opens_by_owner_and_says_what_it_leaves_out(visit, project):
    page = visit(written(project, "core/deep", "api/a.py", "--by", "owner", "--tests", "exclude"))
    assert page.locator(".limit code").all_text_contents() == [
        "api/a.py",
        "core/deep",
        "--tests exclude",
    ]
    assert list(table(page)) == ["@api (part)", "@core (part)", "@web (part)", "total"]
    page.get_by_role("link", name="@core").click()
    opened(page, "@core (part)")
    assert gaps(page) == ["bare0", "bare1"]

    page = visit(written(project, "--tests", "only"))
    assert "no public definitions" in page.inner_text("#summary")
    assert table(page)["total"] == ["1", "5", "10", "0"]


def test_several_trees_also_outside_git(visit, project, folder):
    folder.write({"plain/a.py": functions(1, 1), "list": f"plain\n{project.path}\nmissing\n"})
    page = visit(written(folder, "--from", "list"))
    rows = without_gaps(table(page))
    assert (page.inner_text("h1"), list(rows)) == ("2 repositories", ["repo", "plain", "total"])
    assert rows["total"] == in_terminal(folder, "--from", "list")["total"]
    assert "missing" in page.text_content("#problems")


def test_a_large_tree_is_summed_up_and_keeps_its_figures(visit, project, monkeypatch):
    for name, most in {"MOST_FOLDERS": 4, "MOST_FILES": 1, "MOST_DEFINITIONS": 5}.items():
        monkeypatch.setattr(places, name, most)
    project.commit({"core/other/c.py": functions(1, 0)})
    page = visit(written(project))
    assert without_gaps(table(page)) == in_terminal(project, "--by", "directory", "--depth", 1)
    assert (len(gaps(page)), page.inner_text(".unlisted span")) == (5, "7")
    page.get_by_role("link", name="api/").click()
    opened(page, "api")
    assert list(table(page)) == ["a.py", "(other files)", "total"]


def test_a_page_written_into_the_tree_does_not_count_itself(project):
    with open(project.path / "page.html", "wb") as page:
        subprocess.run([*COMMAND, "count", "--format", "html"], cwd=project.path, stdout=page)
    data = json.loads(re.search('id="data">(.*?)</script>', project.read("page.html"))[1])
    assert len(data["leaves"]) == ask("count", cwd=project.path)["total"]["files"] == 5


@pytest.mark.parametrize("values", [[0], [1000, 1000], [None, 3, None], [999, 0, 1000], [7, 12345]])
def test_a_chart_holds_its_dots_between_a_few_lines(values):
    drawn = chart(values, 10)
    assert len(drawn.dots) == len(values) - values.count(None)
    assert all(0 <= dot.x <= 100 and 0 <= dot.y <= 100 for dot in drawn.dots)
    assert 2 <= len(drawn.ticks) <= 5
