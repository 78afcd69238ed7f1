"""Names that a change dropped from the code, and that no grammar gave as definitions.

They are members of enums, keys, flags, variables of the environment, or names of a library's.
"""

from collections.abc import Iterator

from commentree.checking.detector import Notes
from commentree.checking.lanes.dead_reference.defining import may_declare
from commentree.checking.lanes.dead_reference.notes import Reference
from commentree.checking.lanes.dead_reference.past import Gone, PastVersions
from commentree.checking.words.mentions import vocabulary
from commentree.regexes import lazy_regex

_DISTINCT = lazy_regex(r"--[a-z][a-z\d-]{3,}|(?=\w{6})\w*(?:[^\W_]_[^\W_]|[a-z][A-Z])\w*")
_LONGEST_LINE = 400


def _on_lines(lines: set[str], wanted: set[str]) -> Iterator[tuple[str, str]]:
    for line in (line for line in lines if len(line) <= _LONGEST_LINE):
        words = {word.decode().removeprefix("$") for word in vocabulary(line.encode())}
        yield from ((word, line) for word in words & wanted)


def _is_literal(line: str, name: str) -> bool:
    """Whether it is a whole string, or a symbol."""
    return f'"{name}"' in line.replace("'", '"') or f":{name}" in line.replace("::", "")


def places(notes: Notes, past: PastVersions) -> Gone:
    """Where each stood. One that was only used counts if a changed file's comment has it.

    A search of the tree for every name that a change stopped using would read too many files.
    """
    run, gone = notes.run, Gone()
    dropped = (word.removeprefix("$") for word in run.dropped_words)
    wanted = set(filter(_DISTINCT.fullmatch, dropped))
    mentioned = {each.text for _, each in notes.on_units(Reference)}
    for path, file in run.pairing.earlier.items() if wanted else ():
        later = run.pairing.successor(path)
        lost = set(run.code(file).written).difference(run.code(later).written if later else ())
        names = {
            name
            for name, line in _on_lines(lost, wanted)
            if name in mentioned or _is_literal(line, name) or may_declare(line, name)
        }
        for name in names if path in past.at_start else ():
            gone.setdefault(name, []).append(
                past.place(past.at_start[path])._replace(is_guess=True)
            )
    return gone
