"""Which template language a file is in, and which language it prints.

A template's name is `HOST+ENGINE`, as in `yaml+jinja`, or the engine's alone with its usual host.
"""

import re
from collections.abc import Callable
from functools import cache

from commentree.regexes import compiled
from commentree.syntax.decoding import Source
from commentree.syntax.languages import catalog

HOSTS = ("html", "yaml", "sql", "shell")
"""The languages whose files are often templates under their plain names."""
_WINDOW = 1 << 18
_BRACES = rb"\{(?:%%|#[-+\s]|\{(?<!\$\{\{)[-~ ]*+(?:[/.!#]|(?:%b)))"
_KEYWORDS = rb"(?:if|range|with|define|template|include|block|end)\b"
_PLAIN_TEXT = (".txt", ".text", ".md", ".markdown", ".rst", ".csv")
_MARKUP = re.compile(rb"^[ \t]*+<(?i:!doctype html|html|head|body|div|p|ul|table|form|h\d)\b", re.M)


def _named(host: str | None, engine: str) -> str:
    return (
        engine if host is None or host == catalog.templates()[engine].host else f"{host}+{engine}"
    )


@cache
def suffixes() -> dict[str, list[tuple[str, str]]]:
    """For a last extension, the suffixes that end with it and the engine of each."""
    table: dict[str, list[tuple[str, str]]] = {}
    for engine, naming in catalog.templates().items():
        for suffix in naming.suffixes:
            table.setdefault(suffix[suffix.rfind(".") :], []).append((suffix, engine))
    return table


def by_suffix(filename: str, extension: str, by_name: Callable[[str], str | None]) -> str | None:
    """The template language that a suffix implies. `by_name` finds the host in the rest."""
    for suffix, engine in suffixes()[extension]:
        if filename.lower().endswith(suffix):
            rest = filename[: -len(suffix)]
            host = by_name(rest) if "." in rest or not catalog.templates()[engine].host else None
            if host in catalog.names():
                return _named(host, engine)
            if not catalog.templates()[engine].needs_host:
                return _named(catalog.TEXT if rest.lower().endswith(_PLAIN_TEXT) else None, engine)
    return None


def by_content(name: str, extension: str, data: bytes, shebang: str | None) -> str | None:
    """Settle a template's host or its engine, where its name left them open."""
    host, _, engine = name.rpartition("+")
    naming = catalog.templates()[engine]
    if extension in naming.shared:
        if not (shown := _engines_shown(host or catalog.TEXT, data)):
            return None
        engine = shown[0]
    if not host and (template := catalog.load(engine).template) and not template.host:
        host = shebang or ("html" if _MARKUP.search(data, 0, _WINDOW) else "")
    return _named(host or None, engine)


def sniff(host: str, data: bytes) -> str:
    """The name of the template that a file named like plain HTML, YAML or the like really is."""
    shown = _engines_shown(host, data)
    # Go shares its braces with the others, and no tag says which engine runs first.
    is_mixed = "go-template" in shown and len(set(shown)) > 1
    return _named(host, shown[0]) if shown and not is_mixed else host


@cache
def _hints(host: str) -> tuple[re.Pattern[bytes], ...]:
    """Every sign holds one of these. They are quick to look for, and most files hold none."""
    braces = compiled(_BRACES % (b"[a-z]" if host == "sql" else _KEYWORDS))
    return braces, compiled(b"%(?<=<%)" + (b"" if host == "yaml" else b"(?:#|--)"))


@cache
def _signs(host: str) -> tuple[re.Pattern[bytes], list[str]]:
    table = catalog.template_signs()
    signs = [sign for sign in table.sign if not sign.hosts or host in sign.hosts]
    wanted = "|".join(f"(?:{sign.match})(?P<_{index}>)" for index, sign in enumerate(signs))
    regex = f"{wanted}|{table.quoted.get(host, '(?!)')}"
    return compiled(regex.encode(), re.MULTILINE | re.VERBOSE), [sign.engine for sign in signs]


def _engines_shown(host: str, data: bytes) -> list[str]:
    """The engines whose signs stand outside the host's strings, the most telling sign first."""
    if b"\0" in data[:4]:
        data = Source(data[:_WINDOW]).view
    if not any(hint.search(data, 0, _WINDOW) for hint in _hints(host)):
        return []
    regex, engines = _signs(host)
    groups = {match.lastgroup or "" for match in regex.finditer(Source(data[:_WINDOW]).view)}
    return [engines[index] for index in sorted(int(g[1:]) for g in groups if g.startswith("_"))]
