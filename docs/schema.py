"""The JSON Schemas of the config and of the commands' output, made from their types."""

import ast
import inspect
import json
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from commentree import Problem, Unit
from commentree.config.config_file import Values
from commentree.passes.radius import RelatedUnit
from commentree.report.json_bytes import SCHEMA
from commentree.service import (
    audit,
    check,
    comments,
    diffing,
    lanes,
    ledger,
    radius,
    reference,
    verify,
)
from commentree.service.editing import fixing, named, stripping
from commentree.service.integrations import setup
from commentree.service.passes import (
    apply,
    gate,
    intake,
    judging,
    review,
    rework,
    show,
    single_gates,
    skill,
)

# `rework` imports this type only for mypy, to start quickly, but msgspec must resolve it.
vars(rework)["RelatedUnit"] = RelatedUnit

_DRAFT = "https://json-schema.org/draft/2020-12/schema"


class Scanned(Struct):
    """What `scan` streams. With `--format jsonl`, each line is one of `units`."""

    rule: str
    units: list[Unit]
    problems: list[Problem]
    commit: str | None = None
    commits: dict[str, str] | None = None
    date: str | None = None


SERVED_BY = {
    "apply": apply.apply,
    "audit": audit.audit,
    "audit-fix": fixing.fix_audit,
    "challenge-export": rework.export_questions,
    "challenge-import": rework.import_answers,
    "check": check.check,
    "lanes": lanes.lanes,
    "lanes-test": lanes.test_examples,
    "check-fix": fixing.fix_check,
    "count": comments.count,
    "diff": diffing.diff,
    "escalate": intake.escalate,
    "gate": gate.gate,
    "init": setup.init,
    "intake-list": intake.entries,
    "intake-rule": intake.rule_on,
    "judge": judging.judge,
    "languages": reference.languages,
    "ledger": ledger.ledger,
    "radius": radius.radius,
    "reject": rework.reject,
    "remove": named.remove,
    "review": review.summary,
    "reword": named.reword,
    "rules": reference.rules,
    "show": show.show,
    "skill-install": skill.install,
    "split": judging.split,
    "start": judging.start,
    "strip": stripping.strip,
    "suppress": audit.suppress,
    "target-set": single_gates.commands.target_set,
    "verify": verify.verify,
}
"""The function whose result each command prints."""


def _field_docs(struct: type[Struct]) -> dict[str, str]:
    """The docstring below each field of a struct and its bases, by the field's JSON key."""
    docs = {}
    for base in reversed(struct.__mro__[: struct.__mro__.index(Struct)]):
        (definition,) = ast.parse(inspect.getsource(base)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docs[name] = " ".join(text.split())
    fields = msgspec.structs.fields(struct)
    return {field.encode_name: docs[field.name] for field in fields if field.name in docs}


def _structs_in(info: object, found: set[type[Struct]]) -> set[type[Struct]]:
    """Add the structs that a type, as `msgspec.inspect` describes it, is made of."""
    if isinstance(info, msgspec.inspect.StructType):
        if info.cls in found:
            return found
        found.add(info.cls)
    parts = msgspec.structs.astuple(info) if isinstance(info, Struct) else info
    for part in parts if isinstance(parts, tuple) else ():
        _structs_in(part, found)
    return found


def _anything(_: type) -> dict[str, Any]:
    """The schema of a value that is typed `object`."""
    return {"description": "Any value."}


def _described(
    roots: Iterable[type[Struct]],
) -> tuple[dict[type[Struct], dict[str, str]], dict[str, Any]]:
    """The reference to each struct that the roots are made of, and the schemas by name."""
    structs = _structs_in(msgspec.inspect.multi_type_info(roots), set())
    references, types = msgspec.json.schema_components(structs, schema_hook=_anything)
    reference_to = dict(zip(structs, references, strict=True))
    for struct, pointer in reference_to.items():
        schema = types[pointer["$ref"].removeprefix("#/$defs/")]
        if "description" in schema:  # Python 3.13 dedents docstrings, and 3.11 does not.
            schema["description"] = " ".join(schema["description"].split())
        for key, text in _field_docs(struct).items():
            schema["properties"][key]["description"] = text
    return reference_to, types


def of_config() -> str:
    """The schema of a config file, for editors."""
    _, types = _described([Values])
    for schema in types.values():
        schema["additionalProperties"] = False
    top = types.pop("Values") | {"title": "commentree.toml", "description": "commentree's config."}
    return (
        json.dumps({"$schema": _DRAFT, **top, "$defs": dict(sorted(types.items()))}, indent=1)
        + "\n"
    )


def of_results() -> str:
    results = {name: get_type_hints(serve)["return"] for name, serve in SERVED_BY.items()}
    results["scan"] = Scanned
    reference_to, types = _described(results.values())

    def schema_of(struct: type[Struct]) -> Any:
        return types[reference_to[struct]["$ref"].removeprefix("#/$defs/")]

    for struct in results.values():
        # The service names the next step with a word, and the front end prints its command.
        has_step = "next" in struct.__struct_fields__ and struct is not ledger.Ledger
        if has_step or struct is skill.Installed:
            step = {"type": ["string", "null"], "description": "The command to run next."}
            schema_of(struct)["properties"]["next"] = step
    keys = ["key", "reason", "command"]  # The ledger prints the folder's scope as a command too.
    printed = {"properties": {key: {"type": "string"} for key in keys}, "required": keys}
    schema_of(ledger.NextFolder).update(printed)
    version = {"properties": {"schema": {"const": SCHEMA}}, "required": ["schema"]}
    commands = {name: reference_to[struct] | version for name, struct in results.items()}
    document = {
        "$schema": _DRAFT,
        "description": "The output of `commentree COMMAND --format json` is `#/$defs/COMMAND`.",
        "$defs": dict(sorted(commands.items()) + sorted(types.items())),
    }
    return json.dumps(document, indent=1) + "\n"
