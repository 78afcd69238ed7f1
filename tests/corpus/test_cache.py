import json
import os
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import grimp
import pytest

from commentree.corpus.cache import store
from commentree.corpus.counting import stamping
from commentree.corpus.options import Options
from commentree.corpus.scanner import Scanner
from commentree.service import comments
from commentree.service.scanning import ScanRequest
from commentree.workers.digests import HASHED
from tests.support import COMMAND

FILES = {f"src/m{n}.py": f"# Number {n}.\nx = {n}  # Side.\n" for n in range(40)}
WATCHED = """
import sys
from commentree_cli.main import main
sys.addaudithook(lambda event, args: event == "open" and print("opened", args[0], file=sys.stderr))
main()
"""


def scan(project, **options):
    scanner = Scanner([str(project.path)], Options(**options))
    return [unit for units in scanner.units() for unit in units], scanner.files_parsed


def let_the_clock_tick():
    time.sleep(0.05)


def test_a_warm_count_parses_nothing_and_opens_no_source_file(repo):
    repo.commit(FILES | {"tool": "#!/bin/sh\n", "LICENSE": "Text"})
    let_the_clock_tick()
    command = [sys.executable, "-c", WATCHED, "count", "--verbose"]
    cold, warm = (
        subprocess.run(command, cwd=repo.path, capture_output=True, text=True) for _ in "12"
    )
    assert f"opened {repo.path}/src/m1.py" in cold.stderr
    assert f"opened {repo.path}" not in warm.stderr
    assert "41 files (0 parsed)" in warm.stderr
    assert warm.stdout == cold.stdout


def test_content_is_parsed_once_wherever_it_is(repo):
    repo.commit(FILES | {"copy.py": FILES["src/m1.py"]})
    units, parsed = scan(repo)
    assert parsed == 40
    assert scan(repo, rev="HEAD") == (units, 0)
    repo.git("mv", "src", "lib")
    assert scan(repo) == (scan(repo, cache=False)[0], 0)


def test_an_edit_shows_though_git_and_the_times_hide_it(repo):
    repo.commit({"a.py": "# old\n"})
    repo.git("update-index", "--assume-unchanged", "a.py")
    let_the_clock_tick()
    scan(repo)
    before = os.stat(repo.path / "a.py")
    repo.write({"a.py": "# new\n"})
    os.utime(repo.path / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [unit.text for unit in scan(repo)[0]] == ["# new"]


def test_a_converted_file_is_not_taken_for_its_blob(repo):
    repo.commit({".gitattributes": "*.py eol=crlf\n", "a.py": "x = 1\r\n# a\r\n"})
    assert [scan(repo, rev=rev)[0][0].start_byte for rev in ("HEAD", None, "HEAD")] == [6, 7, 6]


def overwrite(path):
    path.write_bytes(b"no database" * 500)


def truncate(path):
    path.write_bytes(path.read_bytes()[:9000])


def change_a_word(path):
    assert b"Side" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Side", b"Lies"))


def change_the_schema(path):
    with sqlite3.connect(path) as db:
        db.execute("ALTER TABLE entries RENAME TO other")


@pytest.mark.parametrize("damage", [overwrite, truncate, change_a_word, change_the_schema])
def test_a_damaged_cache_costs_only_time_and_heals(repo, damage):
    right, _ = scan(repo.write(FILES))
    damage(Path(store.location()))
    assert [scan(repo)[0] for _ in range(2)] == [right, right]
    assert scan(repo) == (right, 0)


def test_an_impossible_cache_folder_is_a_warning(repo, monkeypatch):
    monkeypatch.setenv("COMMENTREE_CACHE_DIR", str(repo.write(FILES).path / "src/m1.py/cache"))
    done = repo.run("count", "--format", "json")
    assert json.loads(done.stdout)["total"]["units"] == 80
    assert "warning: the cache" in done.stderr


def test_concurrent_runs_agree(repo):
    expected = repo.write(FILES).run("scan", "--no-cache", "--jobs", "1").stdout
    assert not os.path.exists(store.location())
    runs = [
        subprocess.Popen([*COMMAND, "scan"], cwd=repo.path, stdout=subprocess.PIPE, text=True)
        for _ in range(6)
    ]
    assert [run.communicate()[0] for run in runs] == [expected] * 6
    assert scan(repo)[1] == 0


def test_the_cap_holds(repo, monkeypatch):
    monkeypatch.setenv("COMMENTREE_CACHE_MIB", "0.1")
    repo.write({f"{n}.py": f"# {n} {'word ' * 2000}" for n in range(40)})
    assert scan(repo)[0] == scan(repo)[0]
    assert 50_000 < os.path.getsize(store.location()) <= 0.1 * 2**20


def test_clear_deletes_only_the_cache(repo):
    scan(repo.write(FILES))
    neighbour = Path(store.location()).with_name("mine.txt")
    neighbour.write_text("mine")
    repo.run("cache", "clear")
    assert list(neighbour.parent.iterdir()) == [neighbour]


@pytest.mark.parametrize("module", ["examine"])
def test_the_cache_is_keyed_by_all_the_code_behind_an_answer(module):
    graph = grimp.build_graph("commentree", cache_dir=None)
    used = graph.find_upstream_modules(f"commentree.corpus.{module}")
    hashed = {name.removesuffix(".py") for name in HASHED}
    unhashed = {name for name in used if name.split(".")[1] not in hashed}
    only_carry_it = {"errors", "workers.limits", "workers.worker"}
    assert {name.removeprefix("commentree.") for name in unhashed} <= only_carry_it


def test_sums_from_the_cache_follow_every_change(repo, monkeypatch):
    monkeypatch.setattr(stamping, "FEWEST_FOR_A_WORKER", 0)
    repo.commit(
        {f"d{n % 3}/{n}.py": "# A.\n# B.\n" for n in range(250)} | {"a.c": "/* open", "z": ""}
    )
    repo.write({".git/info/exclude": "commentree.toml\n.gitattributes\n"})
    let_the_clock_tick()

    def count(by="directory", **options):
        listed = [0]
        request = ScanRequest(
            [str(repo.path)], ".", lambda _, total: listed.append(total), jobs=1, **options
        )
        counted, log = comments.count(request, by), request.log()
        return (counted, log.left_out, log.files_analysed), listed[-1]

    def agrees(**options):
        return count(**options)[0] == count(cache=False, **options)[0]

    assert count()[1] == 252
    assert count() == (count(cache=False)[0], 1)
    assert agrees(by="kind") and agrees(exclude=["d0"])
    for change in (
        {"d1/1.py": "# A.\n\n#B\n"},
        {"d1/new.py": "# New.\n"},
        {"d1/commentree.toml": 'unit_rule = "atomic"\n'},
        {"d2/.gitattributes": "*.py linguist-language=Ruby linguist-generated\n"},
    ):
        before = count()[0]
        repo.write(change)
        assert count()[0] != before and agrees()
    (repo.path / "d0/0.py").unlink()
    assert agrees() and agrees()
