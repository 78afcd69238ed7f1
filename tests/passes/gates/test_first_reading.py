"""Passes over files that the first release read differently, or not at all.

Each JSON file here has a pass that a release made and gated: 923b9a4 the first, 94d3d94 the second.
"""

import json
import re
from pathlib import Path

from tests.passes.support import (
    apply,
    assert_finished,
    begin,
    consolidate,
    gate,
    record_path,
    said,
    typed,
)

MADE = json.loads(Path(__file__).with_name("first_reading.json").read_text("utf-8"))
LANGUAGES = json.loads(Path(__file__).with_name("first_languages.json").read_text("utf-8"))
SECOND = json.loads(Path(__file__).with_name("second_reading.json").read_text("utf-8"))


def restore(repo, edit=lambda text: text, made=MADE):
    """The released pass, on commits of this repository."""
    first, baseline = repo.commit(), repo.commit(made["before"])

    def moved(text):
        text = text.replace(made["first"], first).replace(made["baseline"], baseline)
        return edit(text.replace(made["baseline"][:7], baseline[:7]))

    repo.commit({moved(path): moved(text) for path, text in made["after"].items()}, made["message"])


def test_a_released_pass_still_gates(repo):
    restore(repo)
    assert said(gate(repo)) == ""


def test_a_released_pass_may_not_remove_a_comment_that_it_never_saw(repo):
    restore(repo, lambda text: text.replace("{# same #}\n", ""))
    assert "page.html" in said(gate(repo))


def test_a_record_of_today_is_held_to_todays_reading(repo):
    restore(repo, lambda text: text.replace("format: 1\n", "format: 1\nreading: 2\n"))
    failures = said(gate(repo))
    assert "the unit at page.html:1 has no entry" in failures
    assert re.search("a.ipynb.* narrower", failures)


def test_a_new_pass_removes_from_each_layer(repo):
    baseline = begin(repo, MADE["before"], unguard="prose", regenerable="note")
    assert '"a.ipynb": "notebook"' in repo.read(record_path(baseline))
    apply(repo, commit=True)
    assert_finished(repo)
    assert not [path for path in MADE["before"] if "note" in repo.read(path)]


def test_a_pass_gates_in_its_stored_languages_when_detection_has_changed(repo):
    first = repo.commit()
    baseline = repo.commit({"a.js": "// Gone.\nrun()\n", "b.sh": "# Unknown then.\nrun\n"})
    header = {"floor": "git", "floor_since": first, "file_languages": '{"a.js": "c", "b.sh": null}'}
    entries = [("a.js", "1", "regenerable", "the name")]
    consolidate(repo, baseline, {"a.js": "run()\n"}, entries, **header)
    verdict = gate(repo)
    assert said(verdict) == ""
    assert "judged as c, and is now read as javascript" in said(verdict, "advisory")
    assert "b.sh:None the record says that this file was in no" in said(verdict, "advisory")


def test_a_typed_language_does_not_turn_code_into_a_comment(repo):
    baseline = repo.commit({"a.c": "#define LIMIT 3\nint x;\n"})
    entries, stated = [("a.c", "1", "regenerable", "the name")], '{"a.c": "shell"}'
    repo.write({record_path(baseline): typed(baseline, entries, file_languages=stated)})
    assert "now read in another language" in said(apply(repo))
    consolidate(repo, baseline, {"a.c": "int x;\n"}, entries, file_languages=stated)
    assert "code changed" in said(gate(repo))
    consolidate(repo, baseline, {}, entries, file_languages='{"a.c": "klingon"}')
    assert "'klingon' is unknown" in said(gate(repo))


def test_a_released_pass_gates_though_languages_and_function_bodies_were_added(repo):
    restore(repo, made=LANGUAGES)
    assert said(gate(repo)) == ""


def test_a_released_pass_may_not_remove_a_comment_from_a_function_body(repo):
    restore(repo, lambda text: text.replace("  -- same\n", ""), LANGUAGES)
    assert "f.sql" in said(gate(repo))


def test_a_new_pass_reads_the_added_languages_and_the_stated_one(repo):
    stated = {".gitattributes": "*.inc linguist-language=Lua\n", "a.inc": "-- same\nx = 1\n"}
    files = {name: LANGUAGES["before"][name] for name in ("f.sql", "a.vb")} | stated
    begin(repo, files, unguard="prose", regenerable=["same", "note", "unread"])
    apply(repo, commit=True)
    assert_finished(repo)
    assert [repo.read(name) for name in ("a.vb", "a.inc")] == ["Module A\nEnd Module\n", "x = 1\n"]
    assert "--" not in repo.read("f.sql")


def test_a_released_pass_gates_though_magics_and_interpolation_are_now_code(repo):
    restore(repo, made=SECOND)
    assert said(gate(repo)) == ""
