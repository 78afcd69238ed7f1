"""A program written against the release's commands or Python API keeps working."""

import builtins
import inspect

import pytest

import commentree
from commentree_cli.main import cli
from tests.promises.reading import RELEASES, parameters, restore, stored, subcommand

COMMANDS = [
    pytest.param(name, flags, id=f"{release.name}: {name}")
    for release in RELEASES
    for name, flags in stored("commands.json", release).items()
]
WITHDRAWN = {"commentree audit": {"--pre-commit"}}
"""Flags that are gone on purpose. The changelog gives the upgrade step for each."""
API = stored("api.json")
"""Both releases have the same names."""


@pytest.mark.parametrize(("name", "released"), COMMANDS)
def test_a_command_keeps_its_flags_and_choices(name, released):
    command = subcommand(cli, name.split()[1:])
    assert command is not None
    today = parameters(command)
    assert not released.keys() - today.keys() - WITHDRAWN.get(name, set())
    for key, now in today.items():
        then = released.get(key, {})
        assert then.get("required") or not now["required"], f"{key} became required"
        if key in released:
            assert now["flag"] == then.get("flag", False), key
            assert now["many"] or not then.get("many"), key
            assert not now["choices"] or set(then.get("choices", ())) <= set(now["choices"]), key


def test_the_public_names_and_their_bases_stay():
    assert set(API["names"]) <= set(commentree.__all__)
    assert all(hasattr(commentree, name) for name in [*API["names"], "__version__"])
    for name, base in API["bases"].items():
        assert issubclass(getattr(commentree, name), getattr(builtins, base))


@pytest.mark.parametrize("name", API["signatures"])
def test_a_callable_keeps_its_arguments(name):
    signature = inspect.signature(getattr(commentree, name))
    released = API["signatures"][name]
    positional = released["positional"]
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(released["keyword"]))
    signature.bind(**dict.fromkeys(positional + released["keyword"]))
    signature.bind(**dict.fromkeys(released["required"]))
    for key, default in released["defaults"].items():
        assert signature.parameters[key].default == default, key


def holds(value, released):
    """Attribute by attribute; `...` stands for wording, which may change."""
    for name, then in released.items():
        now = getattr(value, name)
        if isinstance(then, dict) and isinstance(now, dict):
            assert then.items() <= now.items(), name
        else:
            assert then == "..." or now == then, name


def test_scan_and_count_take_every_option_and_give_the_same_objects(repo):
    restore(repo, "open")
    found = commentree.scan(paths=[repo.path], **API["options"])
    assert isinstance(found, commentree.Scan)
    for unit, released in zip(found, API["Unit"], strict=True):
        assert isinstance(unit, commentree.Unit)
        holds(unit, released)
    assert (found.rule, found.problems) == ("exact", [])
    found.close()

    counted = commentree.count(repo.path, by="file", documented=True, **API["options"])
    assert isinstance(counted, commentree.Count)
    assert (counted.rule, list(counted.problems)) == ("exact", [])
    for tally, released in zip([counted.total, *counted.rows], API["Tally"], strict=True):
        assert isinstance(tally, commentree.Tally)
        holds(tally, released)


def test_units_of_a_text_are_a_scans_and_immutable(repo):
    restore(repo, "open")
    text = repo.read("lib/page.inc")
    released = [unit for unit in API["Unit"] if unit["path"] == "lib/page.inc"]
    for source in (text, text.encode()):
        units = commentree.units(source, "php", "exact", path="lib/page.inc")
        assert [unit.id for unit in units] == [unit["id"] for unit in released]
    with pytest.raises(AttributeError):
        units[0].text = ""


def test_problems_and_errors_keep_their_attributes(folder):
    folder.write({"big.py": "# long\n" * 1000})
    with pytest.warns(commentree.DegradedWarning):
        (problem,) = commentree.count(folder.path, max_size=0.001).problems
    assert isinstance(problem, commentree.Problem)
    holds(problem, API["Problem"])
    with pytest.raises(commentree.CommentreeError) as raised:
        commentree.units("", language="no such language")
    assert raised.value.cause
    assert raised.value.remedy
