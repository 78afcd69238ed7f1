"""The unit rules and the lanes that a config declares, which choose units by the same keys."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, structs

from commentree.config import globs
from commentree.errors import CommentreeError
from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Kind, Placement
from commentree.unit.rules import BUILT_IN, DEFAULT, Rule, Wording

Reader = Callable[[str], bytes | None]
"""The content at a path relative to a tree's root, or None where there is no file."""

Count = Annotated[int, Meta(ge=0)]
Level = Literal["error", "warning", "off"]


class Choice(Struct, frozen=True):
    """The keys that choose units. None stands for a key that is not set."""

    kinds: tuple[Kind, ...] | None = None
    placements: tuple[Placement, ...] | None = None
    languages: tuple[str, ...] | None = None
    include: tuple[str, ...] | None = None
    """Only the files that match one of these globs."""
    exclude: tuple[str, ...] | None = None
    """Not the files that match one of these globs."""
    queries: dict[str, str] | None = None
    """For each language, a query or its file. Only the comments inside a `@scope` count."""
    match: str | None = None
    """Only the units whose words have this Python regex."""
    unless: str | None = None
    """Not the units whose words have this Python regex."""
    max_words: Count | None = None
    """Only the units with more words of prose."""
    max_doc_words: Count | None = None
    """A higher `max_words` for documentation and file headers."""
    max_lines: Count | None = None
    """Only the units with more lines of prose."""


class RuleDeclaration(Choice, frozen=True):
    """A unit rule: which comments count, and which of them form one unit."""

    extends: str = DEFAULT
    """The rule that supplies the keys that are left out."""
    group: Literal["run", "paragraph", "none"] | None = None


class Sample(Struct, frozen=True, forbid_unknown_fields=True):
    """An example that names its language."""

    language: str
    text: str


class LaneDeclaration(Choice, frozen=True):
    """A lane, which reports the units that it chooses."""

    level: Level | None = None
    message: str | None = None
    """What a finding says. `{match}`, `{size}` and `{limit}` are filled in."""
    fix: Literal["remove"] | None = None
    needs_comment: dict[str, str] | None = None
    """For each language, a query or its file. Each `@node` needs a comment that has `unless`."""
    invalid: tuple[str | Sample, ...] | None = None
    """Examples that the lane must report."""
    valid: tuple[str | Sample, ...] | None = None
    """Examples that it must leave alone."""


C = TypeVar("C", bound=Choice)


def keys_set(declaration: Choice) -> dict[str, Any]:
    return {key: value for key, value in structs.asdict(declaration).items() if value is not None}


def overlaid(outer: C, inner: C) -> C:
    """A declaration with the keys of a nearer one."""
    return structs.replace(outer, **keys_set(inner))


def resolved(declaration: C, place: str, read: Reader) -> C:
    """The declaration, checked, with each query's text and each language's own name.

    Raises ValueError, which names the key under `place`.
    """
    changes: dict[str, Any] = {}
    for key, value in keys_set(declaration).items():
        try:
            if key in ("match", "unless"):
                _check_regex(value)
            elif key in ("include", "exclude"):
                globs.matcher(value)
            elif key == "languages":
                changes[key] = tuple(map(catalog.require, value))
            elif key in ("queries", "needs_comment"):
                changes[key] = {catalog.require(name): _query(value[name], read) for name in value}
            elif key in ("valid", "invalid"):
                changes[key] = tuple(map(_example, value))
        except ValueError as error:
            raise ValueError(f"`{place}.{key}`: {error}") from error
        except CommentreeError as error:
            raise CommentreeError(f"`{place}.{key}`: {error.cause}", error.remedy) from error
    return structs.replace(declaration, **changes)


def _example(given: str | Sample) -> str | Sample:
    return given if isinstance(given, str) else Sample(catalog.require(given.language), given.text)


def stray_backspace(pattern: str) -> str | None:
    """What to say about a regex in which TOML or JSON took a word boundary for a backspace."""
    if "\b" not in pattern:
        return None
    return rf"{pattern!r} holds a backspace; in double quotes, write \\b"


def _check_regex(pattern: str) -> None:
    if mistake := stray_backspace(pattern):
        raise ValueError(mistake)
    try:
        compiled(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{pattern!r} is no regex: {error}") from error


def _query(given: str, read: Reader) -> str:
    """The text of a query, which is given as itself or as the name of its file."""
    if re.search(r"[(@]", given) and not given.endswith(".scm"):
        return given
    if (data := read(given)) is None:
        raise ValueError(f"the query {given} does not exist")
    return Source(data).view.decode()


def narrowed(rule: Rule, choice: Choice) -> Rule:
    """A rule with the keys of a `resolved` declaration."""
    given = keys_set(choice)
    wording = {key: given[key] for key in given.keys() & Wording.__struct_fields__}
    own = {key: given[key] for key in given.keys() & Rule.__struct_fields__}
    own["queries"] = tuple(sorted((dict(rule.queries) | (choice.queries or {})).items()))
    return structs.replace(rule, wording=structs.replace(rule.wording, **wording), **own)


def declared_rule(
    name: str, declared: dict[str, RuleDeclaration], read: Reader, seen: tuple[str, ...] = ()
) -> Rule:
    """Raises ValueError if the declaration is unusable."""
    if name in BUILT_IN and name in declared:
        raise ValueError(f"the built-in rule {name!r} cannot be declared again")
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name in seen or name not in declared:
        raise ValueError(f"the rule {seen[-1]!r} extends {name!r}, which is unknown or extends it")
    if name.split() != [name]:
        raise ValueError(f"the rule name {name!r} is not one word")
    own, place = declared[name], f"unit_rules.{name}"
    base = declared_rule(own.extends, declared, read, (*seen, name))
    choice = resolved(own, place, read)
    for language, source in (choice.queries or {}).items():
        check_query(language, source, "scope", f"{place}.queries")
    return structs.replace(narrowed(base, choice), name=name, meaning=_meaning(own))


def _meaning(declaration: RuleDeclaration) -> str:
    parts = [f"Declared: as {declaration.extends}"]
    for key, value in keys_set(declaration).items():
        if key == "queries":
            parts += [f"{language} inside {query}" for language, query in value.items()]
        elif key != "extends":
            parts.append(f"{key} {', '.join(value) if isinstance(value, tuple) else value}")
    return "; ".join(parts)


def check_query(language: str, source: str, capture: str, place: str) -> None:
    """Raises ValueError. This is slow, because it loads the grammar."""
    from commentree.unit.scopes import compile_query

    try:
        compile_query(catalog.load(language), source, capture)
    except ValueError as error:
        raise ValueError(f"the query `{place}.{language}` is unusable: {error}") from error
