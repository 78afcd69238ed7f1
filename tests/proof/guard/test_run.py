import subprocess
import sys

import pytest

from commentree.corpus.revision import Revision
from commentree.proof.guard.file import guard_file
from commentree.proof.guard.rules import rulebook
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog
from commentree.syntax.rules.patterns import text_regex
from tests.proof.guard.support import INDEX, ask
from tests.syntax.support import assert_well_formed

ITEM = "/// Halves a number.\npub fn half() {}\n"


def guarded(project, path, *arguments, **options):
    return [guard for _, guard in ask(project, [path], *arguments, **options)[path]]


def test_other_files_are_read_at_the_commit_in_the_index_or_on_disk(repo):
    files = {"src/a.rs": ITEM, "src/lib.rs": "#![deny(missing_docs)]\n", "Cargo.toml": ""}
    commit = repo.commit(files)
    repo.write({"src/lib.rs": "", "Cargo.toml": '[lints.rust]\nmissing_docs = "deny"\n'})
    repo.git("add", "--all")
    repo.write({"Cargo.toml": ""})
    assert guarded(repo, "src/a.rs", commit)[0].reason == "src/lib.rs demands documentation"
    assert guarded(repo, "src/a.rs", INDEX)[0].reason == "Cargo.toml demands documentation"
    assert guarded(repo, "src/a.rs", INDEX)[0].rewordable
    assert guarded(repo, "src/a.rs") == [None]


def test_other_files_are_searched_at_the_commit_in_the_index_or_on_disk(repo):
    script = 'text.replace("// more routes", route);\n'
    commit = repo.commit({"a.js": "// more routes\ngo();\n", "one:1.js": script})
    repo.git("mv", "one:1.js", "two é.js")
    (repo.path / "two é.js").rename(repo.path / "three.js")
    for version, path in ((commit, "one:1.js"), (INDEX, "two é.js"), (None, "three.js")):
        assert guarded(repo, "a.js", version)[0].reason == f"{path} quotes it"


def test_a_quoted_banner_or_placeholder_is_guarded_and_its_bare_words_are_not(repo):
    quoted = {
        "a.js": [
            *("// ===== Helpers =====", "// ... existing routes ...", "//---- Types (all) ----"),
            *("/* ── Styles ── */", "// ** imports **", "// ~~~~~~~~~~"),
        ],
        "a.py": ["### Models ###", "# --- Views & forms ---"],
    }
    free = {"a.js": "// Helpers", "a.py": "# Models"}
    script = "".join(f'cut("{marker}")\n' for markers in quoted.values() for marker in markers)
    repo.commit({"tools/build.rb": script})
    for path, markers in quoted.items():
        repo.write({path: "".join(f"{marker}\ngo()\n" for marker in [*markers, free[path]])})
        reasons = [guard and guard.reason for guard in guarded(repo, path)]
        assert reasons == ["tools/build.rb quotes it"] * len(markers) + [None]


def test_a_marker_inside_a_pattern_is_guarded(repo):
    commands = {
        "#": [
            *("sed -i '/# {}/d'", "sed -e '1,/# {}/d'", 'sed "s|# {}|x|"', "sed 's/# {}//'"),
            *("awk '/^ *# {}/{{exit}}1'", r"perl -ne 'print if /#\s*{}/'", "sed '/# {}.*/q'"),
            *("sed '/^[[:space:]]*# {}$/d'", r"sed 's/^\( *\)# {}/\1x/'", 'cut("    # {}")'),
        ],
        "//": [r"sed '/\/\/ {}/d'", "sed 's@// {}@x@'", r"sed '\|// {}|d'", r"grep '^\s*// {}'"],
    }
    for (marker, forms), path in zip(commands.items(), ("a.py", "a.js"), strict=True):
        texts = [f"Save the {path[2:]} order {n}" for n in range(len(forms) + 1)]
        script = "".join(f"{form.format(text)}\n" for form, text in zip(forms, texts, strict=False))
        repo.write({"build.sh": f'{script}echo "a" {marker} {texts[-1]} "b"\n'})
        repo.write({path: "".join(f"{marker} {text}\ngo()\n" for text in texts)})
        reasons = [guard and guard.reason for guard in guarded(repo, path)]
        assert reasons == ["build.sh quotes it"] * len(forms) + [None]


def test_a_demand_ends_at_its_crate(repo):
    repo.write({"src/lib.rs": "#![deny(missing_docs)]\n", "b/Cargo.toml": "", "b/src/a.rs": ITEM})
    assert guarded(repo, "b/src/a.rs") == [None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_guarded_lines_leave_out_the_prose_before_them(repo, encoding, newline):
    source = "go();\n/**\n * Reads a user.\n * @route GET\n *   /user\n */\nfunction a() {}\n"
    repo.write({"a.js": source.replace("\n", newline).encode(encoding)})
    (guard,) = guarded(repo, "a.js")
    assert (guard.reason, guard.lines) == ("it has the tag @route", (4, 5, 6))


def test_only_the_unprotected_units_that_are_asked_about_are_answered(repo):
    repo.write({"a.py": "a = 1  # noqa\nb = 1  # tool:skip\nc = 1  # tool:keep\n"})
    judged = ask(repo, ["a.py"])["a.py"]
    assert [guard is not None for _, guard in judged] == [False, True, True]
    answers = guarded(repo, "a.py", only={judged[2][0].id})
    assert [guard is not None for guard in answers] == [False, False, True]


def test_a_buffer_needs_no_repository():
    analysis = analyse(b"-- +tool Up\nselect 1;\n-- Count them\n", catalog.load("sql"))
    first, second = guard_file("a.sql", analysis, [[each] for each in analysis.comments])
    assert (first.reason, second) == ("it starts with the sign +", None)


def test_every_comment_of_a_degraded_file_is_guarded(repo):
    repo.write({"a.c": "// Count them\nint a; /* never closed\n"})
    assert guarded(repo, "a.c")[0].reason.startswith("the file may be misread")


def test_every_rule_compiles_and_names_real_languages():
    rules = rulebook()
    for table in (*rules.guard, *rules.wrapper, *rules.demand):
        for name in table.languages + table.not_languages:
            assert catalog.load(name).name == name
        for key in ("inert", "pattern", "text"):
            text_regex(getattr(table, key, None) or "")
    for rule in rules.guard:
        assert_well_formed(rule)


def test_a_scan_does_not_import_the_guard(folder):
    folder.write({"a.py": "# tool:skip\n"})
    program = (
        "import sys, commentree; assert len(list(commentree.scan())) == 1;"
        "assert 'commentree.proof.guard' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=folder.path).returncode == 0


def test_a_folder_outside_git_is_searched_too(folder):
    folder.write({"a.py": "print(b.__doc__)\n", "b.py": "x = 1\n"})
    assert Revision.around(str(folder.path)).search("__doc__", ["*.py"]) == [
        ("a.py", "print(b.__doc__)")
    ]
