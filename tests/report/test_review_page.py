import shlex

import pytest

from commentree.errors import CommentreeError
from tests.authoring import invoke
from tests.browser import DESKTOP, PHONE, brightness, overflow
from tests.passes.support import SOURCE, apply, begin, consolidate, judge
from tests.reviewing import BASIS, FILES, REMOVED_LINES, make_pass, review


def written(repo, **options):
    file = repo.path.parent / "review.html"
    review(repo, "-o", file, **options)
    return file


def test_the_page_shows_a_whole_pass_as_text(visit, repo):
    make_pass(repo)
    file = written(repo)
    for scripts in (True, False):
        page = visit(file, java_script_enabled=scripts)
        assert page.locator("#removed del").all_text_contents() == REMOVED_LINES
        assert page.locator("h1, h2").all_text_contents() == [
            "The gate passed",
            "5 comments removed from 2 files",
            "Spot check: 2 of 7 units",
            "Frozen",
            "Escalations",
            "Rulings used",
            "Caps",
            "Missing controls",
            "This pass",
        ]
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert repo.git("rev-parse", "HEAD")[:7] in page.inner_text("header")
    moved, plain, hostile, dead, _ = page.locator("#removed article").all()
    assert REMOVED_LINES[0] in moved.locator(".gained").inner_text()
    assert "for" in plain.locator(".keyword").all_text_contents()
    assert BASIS in hostile.locator("aside").inner_text()
    assert "commented-out-code" in dead.locator("aside").inner_text()
    assert page.locator("#frozen mark").all_text_contents() == [
        "# The vendor allows five attempts."
    ]


def test_the_first_removal_is_on_the_first_screen_in_every_setting(visit, repo):
    make_pass(repo)
    file = written(repo)
    light, dark = (visit(file, color_scheme=scheme) for scheme in ("light", "dark"))
    assert brightness(light) > 200 > 60 > brightness(dark)
    phone = visit(file, PHONE)
    for page in (light, phone):
        assert page.locator("del").first.bounding_box()["y"] < page.viewport_size["height"] * 0.7
        for summary in page.locator("summary").all():
            summary.click()
        assert overflow(page) <= 0
        clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
        assert page.locator("article, .code").evaluate_all(clipped) == 0


def test_a_reviewer_takes_a_removal_back_by_keyboard_alone(visit, repo):
    make_pass(repo)
    page = visit(written(repo), permissions=["clipboard-read", "clipboard-write"])
    card = page.locator("article:focus")
    page.keyboard.type("jjjk")
    assert card.get_attribute("aria-label") == "shop.py:11"
    assert "PAUSE = 2" not in card.inner_text()
    page.keyboard.press("m")
    assert "PAUSE = 2" in card.inner_text()
    assert not page.is_visible("footer")
    page.keyboard.type("rit's `jk` $HOME\n")
    assert card.get_attribute("aria-label") == "shop.py:11"
    page.locator("footer button").press("Enter")
    page.get_by_text("Copied").wait_for()
    _, *command = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert command[-1] == "it's `jk` $HOME"
    repo.run(*command)
    judge(repo, "keep")
    apply(repo, commit=True)
    assert REMOVED_LINES[1] in repo.read("shop.py") != FILES["shop.py"]
    assert REMOVED_LINES[1] not in visit(written(repo)).locator("del").all_text_contents()


def test_a_failed_gate_says_so_before_anything_else(visit, repo):
    consolidate(repo, repo.commit({"a.py": SOURCE}), {"a.py": SOURCE.replace("n + 1", "n + 2")})
    page = visit(written(repo, status=1), PHONE)
    assert page.title().startswith("Blocked")
    assert page.inner_text("main").startswith("The gate failed: this review is blocked")
    assert page.locator("header li").first.inner_text().startswith("FAIL a.py:8")
    assert overflow(page) <= 0


def test_a_pass_that_removes_nothing_has_a_page(visit, repo):
    begin(repo, {"a.py": "# Why.\nx = 1\n"})
    apply(repo, commit=True)
    page = visit(written(repo))
    page.keyboard.type("kjrm")
    assert page.inner_text("#removed") == "Nothing was removed"
    assert page.locator("#sample article:focus mark").all_text_contents() == ["# Why."]


def reasons(page, count):
    """The typed reasons. The page restores them just after it has loaded, so this waits."""
    page.wait_for_function(
        "n => [...document.querySelectorAll('input')].filter(i => i.checkVisibility()).length == n",
        arg=count,
    )
    return [field.input_value() for field in page.locator("input:visible").all()]


def test_typed_reasons_outlast_a_reload_back_and_a_closed_tab(visit, repo):
    make_pass(repo)
    file = written(repo)
    page = visit(file, permissions=["clipboard-read", "clipboard-write"])
    page.keyboard.type("jrfirst\njrsec")
    page.keyboard.press("Escape")
    page.keyboard.type("rond")
    page.keyboard.press("Escape")
    page.keyboard.type("jr")
    page.keyboard.press("Escape")
    assert "send them to the author" in page.inner_text("footer")
    assert reasons(page, 2) == ["first", "second"]
    page.reload()
    assert reasons(page, 2) == ["first", "second"]
    page.goto("about:blank")
    page.go_back()
    assert reasons(page, 2) == ["first", "second"]
    page.get_by_text("Withdraw").first.click()
    page.keyboard.press("c")
    page.get_by_text("Copied").wait_for()
    assert shlex.split(page.evaluate("navigator.clipboard.readText()"))[5:] == [
        "--reason",
        "second",
    ]

    page.close()
    page = page.context.new_page()
    page.goto(file.as_uri())
    assert reasons(page, 1) == ["second"]
    page.keyboard.type("jr")
    assert reasons(page, 2) == ["first", "second"]
    baseline = repo.git("rev-parse", "HEAD~")
    file.write_text(file.read_text("utf-8").replace(baseline, "another"), "utf-8")
    page.reload()
    assert reasons(page, 0) == []

    for viewport in ({"width": 375, "height": 667}, {"width": 1280, "height": 500}):
        page = visit(file, viewport)
        for card in page.locator("#removed article").all():
            card.evaluate("card => card.scrollIntoView(false)")
            card.locator(".reject").dispatch_event("click")
            page.keyboard.insert_text("a long reason " * 5)
            field = page.locator("input:focus").bounding_box()
            assert 0 < field["y"] + field["height"] <= page.locator("footer").bounding_box()["y"]


def test_typed_reasons_outlast_a_rebase_also_over_a_rename(visit, repo):
    repo.commit({"notes.txt": "Notes.\n"})
    begin(repo, {"a.py": SOURCE, "b.py": "# Adds two.\nb = 2\nc = 3\n"}, regenerable="Adds")
    apply(repo, commit=True)
    page = visit(written(repo))
    page.keyboard.type("jrfirst\njrsecond\n")
    repo.git("branch", "trunk", "main~")
    for old, new in (("notes.txt", "more.txt"), ("b.py", "c.py")):
        repo.git("switch", "--quiet", "trunk")
        repo.git("mv", old, new)
        repo.commit()
        repo.git("rebase", "--quiet", "trunk", "main")
        invoke("start", "--resume", cwd=repo.path)
        apply(repo, commit=True)
        written(repo)
        page.reload()
        assert reasons(page, 2) == ["first", "second"]
    assert "c.py" in page.inner_text("#removed")


def test_more_code_leaves_the_comment_and_its_button_on_the_screen(visit, repo):
    code = "".join(f"x{n} = 1\n\n" for n in range(60))
    begin(repo, {"a.py": f"{code}# Adds one.\ny = 1\n\n{code}"}, regenerable="Adds")
    apply(repo, commit=True)
    file = written(repo)
    for viewport in (DESKTOP, PHONE):
        page = visit(file, viewport)
        for key in "jmmmm":
            page.keyboard.press(key)
            for shown in (page.locator("del"), page.locator("#removed .more")):
                assert 0 <= shown.bounding_box()["y"] < viewport["height"] - 20
        assert page.locator("#removed [data-n]").count() > 120


@pytest.mark.parametrize("channel", ["file", "message"])
def test_a_rejection_names_its_pass_and_the_next_pages_follow_it(visit, repo, channel):
    begin(repo, {"a.py": SOURCE, "lib/b.js": "let a;\nlet cited;\n"})
    (unit,) = judge(repo, "regenerable", "Adds")
    basis = ("--basis", "lib/b.js:2 and line 8 say it")
    invoke("judge", unit, "--disposition", "regenerable", *basis, cwd=repo.path)
    apply(repo, commit=True, channel=channel)
    page = visit(written(repo))
    assert page.locator("#removed .elsewhere [data-n='2']").all_text_contents() == ["let cited;"]
    assert f"baseline {repo.git('rev-parse', 'HEAD~')[:7]}" in page.inner_text(".lead")
    page.keyboard.type("jrit helps\n")
    _, *command = shlex.split(page.inner_text("footer pre"))
    repo.git("switch", "--quiet", "--detach", "HEAD~")
    with pytest.raises(CommentreeError, match="there is no record"):
        invoke(*command, cwd=repo.path)
    repo.git("switch", "--quiet", "main")
    invoke(*command, cwd=repo.path / "lib")

    for step, outcome, act in (
        (f"judge {unit} ", "It waits", lambda: judge(repo, "keep")),
        ("apply --commit", "not yet back", lambda: apply(repo, commit=True)),
    ):
        written(repo, status=1)
        page.reload()
        assert page.inner_text("h1") == "1 removal was sent back"
        assert step in page.inner_text(".next")
        assert "FAIL" not in page.inner_text("header")
        assert outcome in page.inner_text("#rejected")
        assert not page.is_visible("footer")
        act()
    said = review(repo, "--format", "markdown")
    assert "### Rejected earlier\n\n- `a.py:3-4` “it helps” It is in its file" in said
