"""`.consolidation.json`: reading one, and checking it."""

import os
import posixpath
import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from commentree.config import confinement
from commentree.config.declared_rules import Declaration, Reader, declared_rule
from commentree.errors import CommentreeError
from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.unit.rules import Rule

FILENAME = ".consolidation.json"

Count = Annotated[int, Meta(ge=0)]
Level = Literal["error", "warning", "off"]
Days = Annotated[float, Meta(ge=0)]


class Values(Struct, frozen=True):
    """The file's keys. None stands for a key that is not set."""

    unit_rule: str | None = None
    unit_rules: dict[str, Declaration] = {}
    languages: dict[str, str] = {}
    exclude: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    lanes: dict[str, Level] = {}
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


class Layer(Struct, frozen=True):
    """One config file."""

    folder: str
    """Where it is, from the tree's root: empty, or ending in a slash."""
    path: str
    values: Values
    keys: tuple[str, ...]
    """The fields of `values` that the file sets."""
    rules: dict[str, Rule]
    warnings: tuple[str, ...]


def disk_reader(root: str) -> Reader:
    def read(path: str) -> bytes | None:
        full = os.path.join(root, path)
        if not os.path.lexists(full):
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
    data = read(folder + FILENAME)
    return None if data is None else parse(data, folder, read)


def parse(data: bytes, folder: str, read: Reader) -> Layer:
    path = folder + FILENAME
    try:
        document = _load_json(Source(data).view.decode())
        values = msgspec.convert(document, Values)
        for pattern in values.protect:
            _check_regex(pattern)
        languages = {glob: catalog.require(name) for glob, name in values.languages.items()}
        rules = {
            name: declared_rule(
                name, values.unit_rules, lambda p: read(posixpath.normpath(folder + p))
            )
            for name in values.unit_rules
        }
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise CommentreeError(
            f"{path} is invalid: {error}", "Correct it, or remove that key."
        ) from error
    except CommentreeError as error:
        raise CommentreeError(f"{path} is invalid: {error.cause}", error.remedy) from error
    unknown = _unknown_keys(document, Values)
    for declaration in document.get("unit_rules", {}).values():
        unknown += _unknown_keys(declaration, Declaration)
    warnings = tuple(f"{path}: {message}" for message in unknown)
    names = zip(Values.__struct_fields__, Values.__struct_encode_fields__, strict=True)
    keys = tuple(name for name, key in names if key in document)
    values = msgspec.structs.replace(values, languages=languages)
    return Layer(folder, path, values, keys, rules, warnings)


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


def _check_regex(pattern: str) -> None:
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
