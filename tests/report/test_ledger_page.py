import re
import shlex

import pytest

from commentree.errors import CommentreeError
from tests.authoring import ask, invoke
from tests.browser import PHONE, brightness, overflow
from tests.passes.support import apply, begin, judge

ODD = "<img src=x> #%+é"


def comments(count):
    return "".join(f"# Reason {n}.\nx{n} = 1\n\n" for n in range(count))


def written(repo, *arguments):
    file = repo.path.parent / "ledger.html"
    invoke("ledger", "-o", file, *arguments, cwd=repo.path)
    return file


@pytest.fixture
def judged(repo):
    begin(repo, {"done/a.py": comments(40), "half/deep/a.py": comments(10)})
    apply(repo, commit=True)
    repo.commit({"half/b.py": comments(10), f"{ODD}/{'long' * 40}.py": comments(20)})
    return repo


def names(page):
    return page.locator("tbody td:first-child").all_text_contents()


def started(repo, command):
    return ask(*shlex.split(command)[1:], cwd=repo.path)["entries"]


def area(tile):
    box = tile.bounding_box()
    return box["width"] * box["height"]


def test_area_is_units_and_colour_is_coverage(visit, judged):
    file = written(judged)
    for scheme, direction in (("light", -1), ("dark", 1)):
        page = visit(file, color_scheme=scheme)
        assert page.inner_text("h1") == "50 of 80 units examined"
        tiles = [f'.tile[title^="{name}:"]' for name in (ODD, "half", "done")]
        shares = [area(page.locator(tile)) / area(page.locator("#map")) for tile in tiles]
        assert shares == pytest.approx([0.25, 0.25, 0.5], abs=0.01)
        none, half, whole = (direction * brightness(page, tile) for tile in tiles)
        assert none < half < whole
    assert page.locator("img").count() == 0


def test_a_click_or_a_key_zooms_in_and_out(visit, judged):
    page = visit(written(judged), PHONE)
    page.click('.tile[title^="half:"]')
    page.locator("nav b", has_text="half").wait_for()
    assert sorted(names(page)) == ["b.py", "deep/"]
    assert page.locator(".tile").count() == 2
    page.keyboard.press("Escape")
    page.get_by_role("link", name=ODD).press("Enter")
    page.locator("nav b", has_text=ODD).wait_for()
    assert names(page) == [f"{'long' * 40}.py"]
    page.click("text=Next:")
    assert overflow(page) <= 0
    page.go_back()
    page.locator("nav b", has_text="repo").wait_for()
    assert len(names(page)) == 3


def test_a_repository_with_no_units_has_a_page(visit, repo):
    page = visit(written(repo, "--depth", 1))
    assert page.inner_text("h1") == "0 of 0 units examined"
    assert "Backlog: 0 open escalations" in page.inner_text("header")


def test_the_page_has_the_terminal_s_figures_and_commands_for_the_root(visit, judged):
    def on_page():
        return [row.split("\t") for row in page.locator("tbody tr, tfoot tr").all_inner_texts()]

    def in_terminal(*arguments):
        lines = invoke("ledger", *arguments, cwd=judged.path).splitlines()
        return [re.split("  +", line) for line in lines if re.search("[0-9]%", line)]

    file = judged.path.parent / "ledger.html"
    invoke("ledger", "..", "-o", file, cwd=judged.path / "done")
    page = visit(file)
    assert judged.git("rev-parse", "HEAD")[:7] in page.inner_text("header")
    assert on_page() == in_terminal()
    assert names(page) == [f"{ODD}/", "half/", "done/"]
    for column, expected in (("Covered", "done/"), ("Covered", f"{ODD}/"), ("Units", "done/")):
        page.get_by_role("button", name=column).click()
        assert names(page)[0] == expected
    page.get_by_role("link", name="half/").click()
    page.locator("nav b", has_text="half").wait_for()
    inside = in_terminal("half")
    assert [row[0] for row in inside] == ["half/ (files here)", "half/deep/", "total"]
    assert sorted(row[1:] for row in on_page()) == sorted(row[1:] for row in inside)
    commands = page.locator("code.whole").all_text_contents()
    assert [started(judged, command) for command in commands] == [20, 10]
    assert on_page()[-1][4] == "10"


def test_a_ledger_of_some_paths_says_so_and_starts_what_it_has_to_judge(visit, judged):
    half = judged.read("half/deep/a.py").replace("x3 = 1", "x3 = 2") + "# New.\ny = 1\n"
    judged.commit({"half/deep/a.py": half, "half/it's.py": comments(3)})
    paths = ("half/deep", "half/it's.py", "done/a.py")
    said = invoke("ledger", *paths, cwd=judged.path)
    assert "Only for done/a.py, half/deep, half/it's.py" in said
    assert re.search(r"half/ \(part\) +14 +9 +1 +5 ", said)
    page = visit(written(judged, *paths))
    assert page.locator(".limit code").all_text_contents() == sorted(paths)
    assert names(page) == ["half/ (part)", "done/ (part)"]
    for link, title, to_judge in (("half/ (part)", "half (part)", 5), ("deep/", "deep", 2)):
        page.get_by_role("link", name=link).click()
        page.locator("nav b").get_by_text(title, exact=True).wait_for()
        assert page.locator("tfoot td").nth(4).inner_text() == str(to_judge)
        assert started(judged, page.inner_text("#start code")) == to_judge
    judge(judged, "keep")
    apply(judged, commit=True)
    invoke("gate", cwd=judged.path)
    page = visit(written(judged, "half/deep"))
    assert (page.inner_text("h1"), page.is_visible("#start")) == ("11 of 11 units examined", False)
    with pytest.raises(CommentreeError, match="examined every unit"):
        started(judged, "commentree start --unexamined --scope half/deep")


@pytest.mark.parametrize("rule", ["exact", "atomic", "comment"])
def test_the_next_command_starts_what_there_is_to_judge_under_any_rule(repo, rule):
    begin(repo, {"a.c": "// One.\n// More.\nint a;\n\nint b; /* Two. */\n"})
    apply(repo, commit=True)
    more = repo.read("a.c").replace("Two. */", "Two. */ /* New. */") + "\n// NOLINT\nint c;\n"
    repo.commit({"a.c": more + "\n// Three.\n// Four.\nint d;\n"})
    found = ask("ledger", "--next", "--rule", rule, cwd=repo.path)
    (row,) = found["rows"]
    assert started(repo, found["next"]["command"]) == row["units"] - row["examined"] < row["units"]


def test_the_terminal_s_table_fits_a_screen(repo):
    repo.commit({f"top/f{n}/deep/a.py": comments(n) for n in range(1, 31)})
    lines = invoke("ledger", cwd=repo.path).splitlines()
    assert len(lines) < 20
    assert lines[4].split()[:2] == ["top/f30/", "30"]
    assert lines[-3].split()[:3] == ["19", "more", "190"]
    assert invoke("ledger", "--depth", 2, cwd=repo.path).count("top/") == 30
