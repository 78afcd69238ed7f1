"""`diff --format markdown`, the page on which a trim is reviewed."""

import pytest

from commentree.report.losses import lost_facts

OLD = """\
# We must not retry more than 3 times, or `max_wait` | the proxy runs out.
# The story is at https://example.com/a_b. <b>
retry()
# Rounds down, as the bank does.
pay()
# Gone.
end()
"""


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("Calls fetchAll() and os.path, e.g. on a Monday", "Calls it", ["fetchAll()", "os.path"]),
        ("Set `size`, or max_size, or --dry-run", "Set max_size", ["size", "--dry-run"]),
        ("Use `a.b` and run()", "Use a.b and `run`", []),
        ("Wait 5 s, 1.5 s, 30ms or 1,000", "Wait 1.5 s, 50 s or 30 ms", ["5", "1,000"]),
        ("# 1. One\n# 2. Two", "# One and two", []),
        ("See #12, PAY-7 and https://a.io/b.", "See #123", ["#12", "PAY-7", "https://a.io/b"]),
        ("Never wait. It must not block", "It must block", ["Never", "must not"]),
        ("NEVER wait, and don't block", "# never wait, and do\n# not block", []),
    ],
)
def test_what_a_rewording_lost(old, new, lost):
    assert [fact.text for fact in lost_facts(old, new)] == lost


def test_the_page_has_the_totals_the_verdict_and_each_rewording(repo):
    repo.commit({"a.py": OLD})
    new = "# We retry, or the proxy runs out.\nretry()\n# Rounds as the bank does.\npay()\nend()\n"
    lines = repo.write({"a.py": new}).run("diff", "HEAD", "--format", "markdown").stdout.split("\n")
    assert [line for line in lines if line.startswith("**")] == [
        "**Comments:** 1 removed, 2 reworded",
        "**Words in them:** 27 before, 12 after",
        "**To check:** 1 rewording lost a name, number, link or rule",
        "**Only comments changed:** the code is proven the same in 1 file.",
    ]
    assert (
        "| a.py:1 | # We <b>must not</b> retry more than <b>3</b> times, or "
        r"\`<b>max\_wait</b>\` \| the proxy runs out.<br># The story is at "
        r"<b>https://example.com/a\_b</b>. \<b\> | # We retry, or the proxy runs out. | "
        "`must not`, `3`, `max_wait`, `https://example.com/a_b` |"
    ) in lines
    assert "| a.py:3 | # Rounds down, as the bank does. | # Rounds as the bank does. |  |" in lines
    repo.write({"a.py": new.replace("pay", "refund")})
    page = repo.run("diff", "--format", "markdown").stdout
    assert "**More than comments changed,** or may have, in 1 of 1 file:\n\n- a.py: code" in page


def test_a_long_page_is_cut_to_fit_a_comment_unless_the_whole_is_asked_for(repo):
    source = "".join(f"# {number} is {'very ' * 200}old.\nf({number})\n" for number in range(40))
    repo.commit({"a.py": source})
    repo.write({"a.py": source.replace("old", "new")})
    cut = repo.run("diff", "HEAD", "--format", "markdown").stdout
    assert len(cut) < 65_536 and f"and {40 - cut.count('| a.py:')} more" in cut
    assert repo.run("diff", "HEAD", "--format", "markdown", "--whole").stdout.count("| a.py:") == 40
