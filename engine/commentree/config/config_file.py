"""A config file, in TOML or JSON: reading one, and checking it."""

import os
import posixpath
import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from commentree.config import confinement, declarations
from commentree.config.declarations import Count, LaneDeclaration, Level, Reader, RuleDeclaration
from commentree.errors import CommentreeError
from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.unit.rules import Rule

FILENAME, JSON_FILENAME = FILENAMES = "commentree.toml", ".consolidation.json"
"""The second is the regex script's name for the same config."""
LANE_GROUPS = ("all", "default")
"""Words that stand for several lanes."""

Days = Annotated[float, Meta(ge=0)]


class Values(Struct, frozen=True):
    """The file's keys. None stands for a key that is not set."""

    unit_rule: str | None = None
    unit_rules: dict[str, RuleDeclaration] = {}
    languages: dict[str, str] = {}
    exclude: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    lanes: dict[str, Level | LaneDeclaration] = {}
    lanes_by_path: dict[str, dict[str, Level]] = {}
    todo_tags: tuple[Annotated[str, Meta(pattern=r"^\w[\w-]*$")], ...] = ()

    removed_line_cap: Count | None = field(default=None, name="REMOVED_LINE_CAP")
    removal_judgement_cap: Count | None = field(default=None, name="REMOVAL_JUDGEMENT_CAP")
    spot_check_rate: Annotated[float, Meta(ge=0, le=1)] | None = field(
        default=None, name="SPOT_CHECK_RATE"
    )
    floor_staleness: Days | None = field(default=None, name="FLOOR_STALENESS_THRESHOLD")
    floor_staleness_days: Days | None = field(default=None, name="FLOOR_STALENESS_THRESHOLD_DAYS")
    functional_diff_threshold: Count | None = field(default=None, name="FUNCTIONAL_DIFF_THRESHOLD")
    added_line_ceiling: Count | None = field(default=None, name="ADDED_LINE_CEILING")
    knowledge_graph: str | tuple[str, ...] | None = None
    intake_path: str | None = None
    adr_dir: str | None = None
    require_challenge: bool = False
    schema: str | None = field(default=None, name="$schema")
    """For editors."""


class Layer(Struct, frozen=True):
    """One config file."""

    folder: str
    """Where it is, from the tree's root: empty, or ending in a slash."""
    path: str
    values: Values
    keys: tuple[str, ...]
    """The fields of `values` that the file sets."""
    rules: dict[str, Rule]
    lanes: dict[str, LaneDeclaration]
    """The entries of `values.lanes`, each as a checked table."""
    warnings: tuple[str, ...]


def disk_reader(root: str) -> Reader:
    def read(path: str) -> bytes | None:
        full = os.path.join(root, path)
        if not os.access(full, os.F_OK):
            return None
        if confinement.is_confined() and not confinement.encloses(root, full):
            raise CommentreeError(
                f"{path} is outside the repository", "A server reads only what is inside it."
            )
        if not os.path.isfile(full):
            return None
        try:
            with open(full, "rb") as file:
                return file.read()
        except OSError as error:
            raise CommentreeError(
                f"cannot read {full}: {error.strerror}", "Check its permissions."
            ) from error

    return read


def load(read: Reader, folder: str) -> Layer | None:
    """The config file of a folder, if it has one."""
    found = {name: data for name in FILENAMES if (data := read(folder + name)) is not None}
    if len(found) > 1:
        raise CommentreeError(
            f"{folder}{FILENAME} and {folder}{JSON_FILENAME} are two configs in one folder",
            "Move the keys of one into the other, and delete it.",
        )
    return next((parse(data, folder, name, read) for name, data in found.items()), None)


def invalid(path: str, cause: object) -> CommentreeError:
    return CommentreeError(f"{path} is invalid: {cause}", "Correct it, or remove that key.")


def parse(data: bytes, folder: str, name: str, read: Reader) -> Layer:
    def beside(path: str) -> bytes | None:
        return read(posixpath.normpath(folder + path))

    path = folder + name
    try:
        document = (_load_toml if name == FILENAME else _load_json)(Source(data).view.decode())
        lanes = {key: _lane(key, entry, beside) for key, entry in _entries(document, "lanes")}
        for key, entry in _entries(document, "unit_rules"):
            _converted(entry, RuleDeclaration, f"unit_rules.{key}")
        values = msgspec.convert(document, Values)
        for pattern in values.protect:
            _check_protect(pattern)
        languages = {glob: catalog.require(name) for glob, name in values.languages.items()}
        rules = {
            name: declarations.declared_rule(name, values.unit_rules, beside)
            for name in values.unit_rules
        }
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise invalid(path, error) from error
    except CommentreeError as error:
        raise CommentreeError(f"{path} is invalid: {error.cause}", error.remedy) from error
    mistakes = _unknown_keys(document, Values)
    for _, entry in _entries(document, "unit_rules"):
        mistakes += _unknown_keys(entry, RuleDeclaration)
    backspaces = filter(None, map(declarations.stray_backspace, values.protect))
    mistakes += (f"`protect`: {said}" for said in backspaces)
    warnings = tuple(f"{path}: {message}" for message in mistakes)
    names = zip(Values.__struct_fields__, Values.__struct_encode_fields__, strict=True)
    keys = tuple(name for name, key in names if key in document)
    values = msgspec.structs.replace(values, languages=languages)
    return Layer(folder, path, values, keys, rules, lanes, warnings)


def _entries(document: Any, key: str) -> list[tuple[str, Any]]:
    """The entries of a top-level table. Where it is no table, `Values` will say so."""
    table = document.get(key) if isinstance(document, dict) else None
    return list(table.items()) if isinstance(table, dict) else []


def _converted(entry: object, kind: Any, place: str) -> Any:
    """An entry of a table. msgspec's own error would not say which."""
    try:
        return msgspec.convert(entry, kind)
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).partition(" - at `$")
        raise ValueError(f"{cause} - at `$.{place}{inner or '`'}") from error


def _lane(name: str, entry: object, read: Reader) -> LaneDeclaration:
    place = f"lanes.{name}"
    if name in LANE_GROUPS or not re.fullmatch(r"\w[\w./-]*", name):
        raise ValueError(f"{name!r} in `lanes` cannot be a lane's name")
    for message in _unknown_keys(entry, LaneDeclaration) if isinstance(entry, dict) else ():
        raise ValueError(f"`{place}` has an {message}")
    given: Level | LaneDeclaration = _converted(entry, Level | LaneDeclaration, place)
    table = LaneDeclaration(level=given) if isinstance(given, str) else given
    return declarations.resolved(table, place, read)


def _load_toml(text: str) -> Any:
    import tomllib

    def finite(number: str) -> float:
        if number.endswith(("inf", "nan")):
            raise ValueError(f"{number} is no amount")
        return float(number)

    return tomllib.loads(text, parse_float=finite)


def _load_json(text: str) -> Any:
    import json

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = [key for key, _ in pairs]
        if len(set(keys)) < len(keys):
            raise ValueError(f"the key {max(keys, key=keys.count)!r} is given twice")
        return dict(pairs)

    document = json.loads(text, object_pairs_hook=without_repeats)
    json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    return document


def _check_protect(pattern: str) -> None:
    try:
        compiled(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{pattern!r} in `protect` is no regex: {error}") from error


def _unknown_keys(document: dict[str, Any], schema: type[Struct]) -> list[str]:
    known = {key.lower(): key for key in schema.__struct_encode_fields__}
    messages = []
    for key in sorted(document.keys() - known.values()):
        import difflib

        close = difflib.get_close_matches(key.lower(), known, 1)
        messages.append(
            f"unknown key {key!r}" + "".join(f"; did you mean {known[c]!r}?" for c in close)
        )
    return messages
