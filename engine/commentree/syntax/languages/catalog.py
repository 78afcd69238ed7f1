"""The languages in `grammars/` and their queries in `queries/`."""

import os
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from commentree.errors import CommentreeError
from commentree.syntax.languages.language import Common, Language
from commentree.syntax.languages.template_tables import TemplateNaming, TemplateSigns

NAMING_KEYS = ("extensions", "filenames", "interpreters", "aliases")
TEXT = "text"
"""The host of a template that prints no language."""
_OUTER, _RELEASED = " outer", " released"
_STAND_IN = "embeddedtemplate"
"""The grammar of a language that has none. It takes any text for one token."""


@cache
def data_root() -> str:
    """The folder with `grammars/`: the package in a wheel, and the top level in a checkout."""
    package = os.path.normpath(os.path.join(os.path.abspath(__file__), "..", "..", ".."))
    if os.path.isdir(os.path.join(package, "grammars")):
        return package
    return os.path.dirname(os.path.dirname(package))


def read(*parts: str) -> str:
    with open(os.path.join(data_root(), *parts), encoding="utf-8") as file:
        return file.read()


def _table(name: str) -> dict[str, Any]:
    return msgspec.toml.decode(read("grammars", f"{name}.toml"), type=dict[str, Any])


@cache
def names() -> tuple[str, ...]:
    files = os.listdir(os.path.join(data_root(), "grammars"))
    return tuple(sorted(f[:-5] for f in files if f.endswith(".toml") and f[0].isalpha()))


@cache
def naming() -> dict[str, dict[str, str]]:
    """For each of NAMING_KEYS, the language that each of its values stands for.

    Every run needs this, and parsing all the TOML files would double the start-up time, so a test
    keeps a copy in `_names.json`.
    """
    return msgspec.json.decode(read("grammars", "_names.json"), type=dict[str, dict[str, str]])


@cache
def templates() -> dict[str, TemplateNaming]:
    """The template languages and notebooks. Most are in `grammars/templates/`, with no grammar."""
    index = read("grammars", "templates", "_names.json")
    return msgspec.json.decode(index, type=dict[str, TemplateNaming])


@cache
def template_signs() -> TemplateSigns:
    return msgspec.convert(_table("templates/_signs"), TemplateSigns)


def outer(name: str) -> str:
    """The name under which a language, such as PHP or SQL, is read without the code inside."""
    return f"{name.rpartition('+')[2]}{_OUTER}"


def released(name: str) -> str:
    """The name under which a language is read as it was by releases that made stored passes.

    They knew no interpolation in comments, and only one `%%` magic at the top of a cell.
    """
    return f"{name}{_RELEASED}"


def resolve(word: str) -> str | None:
    """The language that a name, an alias or an extension stands for."""
    word = word.strip().lower()
    if word in names() or word in templates():
        return word
    host, _, engine = word.rpartition("+")
    if engine in templates() and host in (TEXT, *names()) and load(engine).template:
        return word
    return naming()["aliases"].get(word) or naming()["extensions"].get(f".{word}")


def require(word: str) -> str:
    if name := resolve(word):
        return name
    import difflib

    hint = "".join(f"Did you mean {n!r}? " for n in difflib.get_close_matches(word, names(), 1))
    raise CommentreeError(f"unknown language {word!r}", f"{hint}`commentree languages` lists them.")


def _settings(name: str) -> dict[str, Any]:
    if name not in names() and name in templates():
        naming, own = templates()[name], _table(f"templates/{name}")
        own.get("template", {})["host"] = naming.host
        given = {"grammar": _STAND_IN, "layout": {"spacing": "markup"}}
        return given | own | {"extensions": naming.suffixes}
    own = _table(name)
    if like := own.get("outline", {}).pop("like", None):
        model, added = _table(like)["outline"], own["outline"].get("spares", [])
        own["outline"] = model | own["outline"] | {"spares": model.get("spares", []) + added}
    if own.get("lexer", {}).get("decides_for") == "no grammar":
        own = {"grammar": _STAND_IN, "layout": {}} | own
    if "inherits" not in own:
        return {"grammar": name} | own
    parent = _settings(own["inherits"])
    for key in (*NAMING_KEYS, "ambiguous", "lookalikes", "tier", "outline", "template"):
        parent.pop(key, None)
    return parent | own | {"protect": parent.get("protect", []) + own.get("protect", [])}


@cache
def load(name: str) -> Language:
    if name.endswith(_OUTER):
        language = load(name.removesuffix(_OUTER))
        if language.lexer and language.lexer.outer:
            return replace(language, lexer=replace(language.lexer, module=language.lexer.outer))
        return replace(language, template=None)
    if name.endswith(_RELEASED):
        language = load(name.removesuffix(_RELEASED))
        kernels = language.notebook and replace(language.notebook, nests=False, switches={})
        layout = replace(language.layout, interpolation=None)
        return replace(language, layout=layout, notebook=kernels)
    if "+" in name:
        return _hosted(name)
    try:
        return msgspec.convert({"name": name} | _settings(name), Language)
    except msgspec.MsgspecError as error:
        raise CommentreeError(
            f"grammars/{name}.toml is invalid: {error}",
            "Correct that key, or reinstall commentree.",
        ) from error


def _hosted(name: str) -> Language:
    host, _, engine = name.rpartition("+")
    language, printed = load(engine), None if host == TEXT else load(host)
    assert language.template is not None
    return replace(
        language,
        name=name,
        title=f"{language.title} in {printed.title if printed else TEXT}",
        template=replace(language.template, host=printed.name if printed else None),
        encoding_line=printed.encoding_line if printed else None,
    )


@cache
def common() -> Common:
    return msgspec.convert(_table("_any"), Common)


@cache
def query_source(language: Language, purpose: str) -> str:
    """`queries/<language>/<purpose>.scm`, or else that of the language it inherits.

    A file whose first line is `; extends NAME` adds to the file in `queries/NAME/`.
    """
    if not language.has_grammar:
        return ""
    return _query(language.name, purpose) or (
        query_source(load(language.inherits), purpose) if language.inherits else ""
    )


def _query(folder: str, purpose: str) -> str:
    try:
        own = read("queries", folder, f"{purpose}.scm")
    except FileNotFoundError:
        return ""
    if own.startswith("; extends "):
        return f"{_query(own.split()[2], purpose)}\n{own}"
    return own
