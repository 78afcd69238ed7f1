"""What users stored with the release opens whole, and the commands answer as they did."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.promises.reading import (
    FIXTURES,
    RELEASES,
    answer,
    digest,
    open_findings,
    restore,
    stored,
    unit_lines,
)
from tests.support import Project

REPOSITORIES = [
    pytest.param(release, name, head, id=f"{release.name}/{name}")
    for release in RELEASES
    for name, head in stored("repositories.json", release).items()
]
OUTGROWN = {"lanes.commented-out-code.unknown_languages.php"}
"""Keys that counted a language which the lane has since learnt."""


def side_by_side(check, names, folder):
    """Run the check for each name in a folder of its own, and report every failure."""
    with ThreadPoolExecutor(4) as pool:
        runs = {name: pool.submit(check, Project(folder / name), name) for name in names}
    failures = [f"{name}: {error}" for name, run in runs.items() if (error := run.exception())]
    assert not failures, "\n\n".join(failures)


def test_the_fixtures_keep_their_ids_fingerprints_and_symbols(tmp_path):
    side_by_side(keeps_its_identities, ["exact", "paragraph", "atomic", "comment"], tmp_path)


@pytest.mark.parametrize(("release", "name", "head"), REPOSITORIES)
def test_a_stored_repository_gives_the_released_answers(tmp_path, release, name, head):
    repo = Project(tmp_path / name).init()
    restore(repo, name, release)
    assert repo.git("rev-parse", "HEAD") == head
    for step in stored(f"{name}/answers.json", release):
        said = " ".join(step["run"])
        done = repo.run(*step["run"], status=step["status"], input=step.get("input", ""))
        keys, values = answer(done.stdout, step["form"])
        assert not set(step["keys"]) - keys - OUTGROWN, f"`{said}` lost keys"
        for path, released in step["values"].items():
            assert values.get(path, []) == released, f"`{said}` changed {path}"
        for path, released in step.get("includes", {}).items():
            assert set(released) <= set(values.get(path, [])), f"`{said}` lost some of {path}"
        if settled := step.get("settled"):
            reopened = open_findings(done.stdout, "check").intersection(settled)
            assert not reopened, f"`{said}` reports what was suppressed or turned off"
        if levels := step.get("levels"):
            assert set(levels) <= open_findings(done.stdout, "level"), f"`{said}` changed a level"
        if columns := step.get("header"):
            assert values["header"][: len(columns)] == columns, f"`{said}` moved columns"
        for path, text in step.get("files", {}).items():
            assert repo.read(path) == text, f"`{said}` left another {path}"


def keeps_its_identities(folder, rule):
    released = {n: f for n, f in stored("identities.json").items() if rule in f}
    assert released
    for name, fixture in released.items():
        path = FIXTURES / name
        advice = "the release's ids are pinned to it, so put it back and add a new fixture"
        assert path.is_file(), f"tests/fixtures/{name} is gone; {advice}"
        assert digest(path.read_bytes()) == fixture["content"], f"{name} changed; {advice}"
    for name, lines in unit_lines(folder, released, rule).items():
        # The default rule's units are stored in full, and the others' as a digest, for some files.
        today = lines if rule == "exact" else digest("\n".join(lines).encode())
        assert today == released[name][rule], name
