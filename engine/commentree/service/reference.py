"""The unit rules, the languages and the cache: what a user looks up or tidies between scans."""

from typing import Literal

from msgspec import Struct

from commentree.corpus.cache import store
from commentree.corpus.discovery.locating import config_in
from commentree.syntax.languages import catalog


class RuleInfo(Struct):
    name: str
    meaning: str
    digest: str
    default: bool


class RuleList(Struct, omit_defaults=True):
    rules: list[RuleInfo]
    warnings: tuple[str, ...] = ()


class LanguageInfo(Struct):
    """Each field is the `Language` attribute of the same name."""

    name: str
    title: str
    tier: str
    extensions: tuple[str, ...]
    filenames: tuple[str, ...]
    interpreters: tuple[str, ...]
    aliases: tuple[str, ...]
    decided_by: Literal["query", "lexer"]
    why: str


class LanguageList(Struct):
    languages: list[LanguageInfo]


class ClearedCache(Struct):
    path: str
    bytes_freed: int


def rules(folder: str = ".") -> RuleList:
    """The unit rules that are built in, and those that the folder's config declares."""
    config = config_in(folder)
    default = config.rule()
    listed = [RuleInfo(r.name, r.meaning, r.digest, r is default) for r in config.rules.values()]
    return RuleList(listed, config.warnings)


def languages() -> LanguageList:
    """Every language, the verified ones first."""
    names = sorted({*catalog.names(), *catalog.templates()})
    every = sorted(map(catalog.load, names), key=lambda each: each.tier != "verified")
    keys = LanguageInfo.__struct_fields__
    return LanguageList([LanguageInfo(*(getattr(each, key) for key in keys)) for each in every])


def clear_cache() -> ClearedCache:
    return ClearedCache(store.location(), store.clear())
