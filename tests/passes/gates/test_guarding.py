"""A guarded unit on its way through show, judge, apply, gate and review."""

import json
from pathlib import Path

import pytest

from commentree.passes.gates.verdict import strictly
from commentree.report import review_html, review_markdown
from commentree.service.passes import judging, review, rework
from commentree.service.passes.judging import Judgement
from commentree.service.passes.show import show
from tests.passes.support import apply, begin, consolidate, gate, judge, said

PROSE, READ = "// Adds one.\n", "//= require jquery\n"
SOURCE = f"{PROSE}let a = 1 + 1;\n\n{READ}let b = 2;\n"
WHY = "Sprockets <b>left</b> in 2019"
CASES = Path(__file__).parents[2] / "proof/guard/cases/tool-read.json"


def units(repo):
    return show(folder=str(repo.path)).units


def remove(repo, unit, unguard=None, short="regenerable"):
    given = Judgement(unit.id, short, "see line 2", unguard=unguard)
    return judging.judge([given], folder=str(repo.path)).cautions


def text(repo, path="a.js"):
    return (repo.path / path).read_text()


def test_a_guarded_unit_stays_until_it_has_a_reason(repo):
    begin(repo, {"a.js": SOURCE}, regenerable="Adds")
    prose, read = units(repo)
    assert (prose.guarded, read.unguard) == (None, None)
    assert remove(repo, prose) == []
    ((place, warning),) = remove(repo, read, " ")
    assert place == "a.js:4" and read.guarded in warning
    assert read.guarded in said(gate(repo, pre=True), "advisory")

    refusal = said(apply(repo, commit=True))
    assert read.guarded in refusal and "--unguard" in refusal and text(repo) == SOURCE
    apply(repo, commit=True, skip_unsafe=True)
    assert text(repo) == SOURCE.replace(PROSE, "")
    assert read.guarded in units(repo)[1].retained

    assert remove(repo, read, WHY) == []
    apply(repo, commit=True)
    assert text(repo) == "let a = 1 + 1;\n\nlet b = 2;\n"
    assert {f.level for f in strictly(gate(repo).findings) if f.gate == "guard-check"} == {"note"}

    found = review.review(folder=str(repo.path))
    listed = [(unit.guarded, unit.unguard) for unit in review.summary(found).removed]
    assert listed == [(read.guarded, WHY), (None, None)]
    for page in (review_html.render(found), review_markdown.render(found)):
        assert page.index("Guarded:") < page.index("Safe because:") < page.index(prose.id)
        assert "in 2019" in page and "Sprockets <b>" not in page

    rework.reject(read.id, "it is read", folder=str(repo.path))
    assert units(repo)[1].unguard is None


def test_a_new_judgement_replaces_the_reason(repo):
    begin(repo, {"a.js": SOURCE})
    read = units(repo)[1]
    for short, given, kept in ("obsolete", WHY, WHY), ("obsolete", None, None), ("keep", WHY, None):
        remove(repo, read, given, short)
        assert units(repo)[1].unguard == kept


@pytest.mark.parametrize("channel", ["file", "message"])
def test_the_reason_survives_resume_and_split(repo, channel):
    config = {"commentree.toml": "REMOVAL_JUDGEMENT_CAP = 1"}
    folder = str(repo.path)
    begin(repo, {"a.js": SOURCE, "b.js": SOURCE} | config)
    for unit in units(repo)[1::2]:
        remove(repo, unit, WHY)
    (repo.path / "a.js").write_text(f"let z;\n\n{SOURCE}")
    repo.git("commit", "-m", "Move it down", "a.js")
    judging.resume(folder=folder)
    assert judging.split(folder=folder).waiting
    assert said(apply(repo, commit=True, channel=channel)) == ""
    assert READ not in text(repo) and READ in text(repo, "b.js")
    assert WHY in said(gate(repo), "note")
    judging.resume(folder=folder)
    assert said(apply(repo, commit=True, channel=channel)) == ""
    assert READ not in text(repo, "b.js") and WHY in said(gate(repo), "note")


def test_an_earlier_pass_is_advised_on_by_its_baseline(repo):
    """The line that demands the docs is gone from the working tree, but the baseline has it."""
    documented = "/// Adds one.\npub fn f() {}\n"
    crate = {"Cargo.toml": '[package]\nname = "a"\n', "src/m.rs": documented}
    baseline = repo.commit(crate | {"src/lib.rs": "#![deny(missing_docs)]\npub mod m;\n"})
    entry = ("src/m.rs", "1", "regenerable", "line 2 says it")
    head = consolidate(repo, baseline, {"src/m.rs": "pub fn f() {}\n"}, [entry])
    repo.commit({"src/lib.rs": "pub mod m;\n"})
    verdict = gate(repo, head=head)
    assert said(verdict) == "" and "guard-check src/m.rs:1" in said(verdict, "advisory")
    assert "guard-check" in [f.gate for f in strictly(verdict.findings) if f.level == "fail"]


def test_what_tools_read_survives_the_harshest_pass(repo):
    cases = {f"{case['name']}/{case['filename']}": case for case in json.loads(CASES.read_bytes())}
    files = {path: case["source"] for path, case in cases.items()}
    begin(repo, files | {"a.js": SOURCE})
    judge(repo, "regenerable", "")
    assert said(apply(repo, commit=True, skip_unsafe=True)) == ""
    assert PROSE not in text(repo)
    stays = [(path, part) for path, case in cases.items() for part in case["must_stay"]]
    assert [(path, part) for path, part in stays if part not in text(repo, path)] == []
    verdict = gate(repo)
    assert said(verdict) == "" and "guard-check" not in said(verdict, "advisory")
