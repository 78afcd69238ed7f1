"""The lanes that look beyond one file."""

import random

from commentree.checking.words import similarity
from commentree.checking.words.similarity import clusters, words_of
from tests.support import audited

SENTENCE = "The lock must be held while the queue of pending writes is drained"


def findings(project, lane, *flags):
    return project.json("audit", "--lanes", lane, "--jobs=1", *flags, status=1)["findings"]


def test_duplicates_cluster_across_files_and_languages(folder):
    folder.write(
        {
            "a.py": f"# {SENTENCE}.\nx = 1\n# Twice, but in only one file.\ny = 1\n\n"
            "# Twice, but in only one file.\n",
            "b.go": f"package p\n\n/* {SENTENCE.lower()} */\n",
            "c.py": f"# {SENTENCE.replace('drained', 'emptied')}\n",
            "d.py": f"# {SENTENCE.replace('must', 'must not')}\n",
        }
    )
    (finding,) = findings(folder, "duplicate")
    assert [site["path"] for site in finding["sites"]] == ["a.py", "b.go", "c.py"]


def test_clustering_finds_near_copies_in_few_comparisons(monkeypatch):
    chance = random.Random(1)
    words = [f"w{number}" for number in range(2000)]
    weights = [1 / rank for rank in range(1, 2001)]
    texts = [tuple(chance.choices(words, weights, k=12)) for _ in range(1500)]
    copies = {text: (*text[:5], "other", *text[6:]) for text in texts[:200]}
    compared, compare = [], similarity.similarity
    monkeypatch.setattr(similarity, "similarity", lambda *a: compared.append(a) or compare(*a))
    found = clusters(sorted([*texts, *copies.values()]))
    assert sorted(text for cluster in found for text in cluster) == sorted(
        [*texts, *copies.values()]
    )
    assert sum(sorted(pair) in found for pair in copies.items()) >= 198
    assert len(compared) < 10 * len(texts)


def test_words_ignore_case_punctuation_and_contractions():
    assert words_of("Don't  sort,\nEVER.") == words_of("do not sort ever")
    assert words_of("先排序") == ("先", "排", "序")


def test_a_todo_has_the_age_of_its_line(repo, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2020-01-02T12:00:00Z")
    repo.commit({"a.py": "# Slow.\n# TODO(ana): sort, PROJ-12\nx = 1\n"})
    monkeypatch.delenv("GIT_AUTHOR_DATE")
    repo.commit({"a.py": "import os\n# Very slow.\n# TODO(ana): sort, PROJ-12\nx = 1\n"})
    repo.write({"b.py": "# FIXME\n"})
    old, untracked = findings(repo, "todo")
    assert old["message"].startswith("TODO: owner ana, ticket PROJ-12, ")
    assert old["details"]["date"] == "2020-01-02"
    assert old["details"]["age_days"] > 1000
    assert "age_days" not in untracked["details"]


def test_a_todo_shows_its_words_and_the_config_adds_tags(repo):
    source = "# TODO(ana): sort them\nx = 1\n# PERF: slow here\ny = 1\n# NOTE: fine\n"
    repo.write({"a.py": source})
    (finding,) = audited(repo, "todo").findings
    assert finding.message == 'TODO: owner ana: "sort them"'
    repo.write({".consolidation.json": '{"todo_tags": ["perf"]}'})
    shown = [finding.details for finding in audited(repo, "todo").findings]
    assert shown[1:] == [{"tag": "PERF", "line": 3, "text": "slow here"}]


def test_undocumented_lists_what_count_counts_and_check_is_a_ratchet(repo):
    source = 'def old():\n    pass\ndef _own():\n    pass\ndef told():\n    """Why."""\n'
    repo.commit({"a.py": source, "b.go": "package p\n\nfunc Bare() {}\n"})
    sites = [finding.sites[0] for finding in audited(repo, "undocumented").findings]
    assert [(site.symbol, site.start_line) for site in sites] == [("old", 1), ("Bare", 3)]
    assert "--lanes undocumented" in repo.run("count", "--documented").stderr
    repo.write({"a.py": f"def new():\n    pass\n{source}"})
    (finding,) = repo.json("check", "--lanes=undocumented")["findings"]
    assert finding["claim"] == "`new` has no documentation"


def test_a_shallow_clone_admits_that_it_knows_no_age(repo, folder):
    repo.commit({"a.py": "# TODO: sort\n"})
    repo.commit({"b.py": "x = 1\n"})
    folder.git("clone", "--quiet", "--depth=1", repo.path.as_uri(), ".")
    report = folder.json("audit", "--lanes=todo", "--jobs=1", status=1)
    assert "age_days" not in report["findings"][0]["details"]
    assert "no age for 1" in str(report["lanes"])
