"""Makes lanes of declarations, and finds all the lanes of a config."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs
from xxhash import xxh3_128_digest

from commentree.checking import lanes
from commentree.checking.lane import Example, Lane
from commentree.config import declarations
from commentree.config.config_file import invalid
from commentree.config.declarations import Choice, LaneDeclaration, Sample, keys_set
from commentree.config.governing import Config
from commentree.corpus.cache.store import Cache
from commentree.corpus.revision import Revision
from commentree.workers.digests import engine_digest

_FOR_ANY_LANE = {"level", "include", "exclude"}
_CONDITIONS = {*Choice.__struct_fields__, "needs_comment"} - {"include", "exclude", "max_doc_words"}
_NOT_FOR_NODES = {"match", "max_words", "max_doc_words", "max_lines", "queries", "fix"}


@lru_cache(maxsize=64)
def available(config: Config) -> dict[str, Lane]:
    """Every lane that can run on the files of a config, by name. A bad declaration is an error."""
    found = dict(lanes.built_in())
    for layer in reversed(config.layers):
        try:
            for name, declaration in layer.lanes.items():
                if name in found or keys_set(declaration).keys() & _CONDITIONS:
                    found[name] = _declared(name, declaration, found.get(name), layer.path)
        except ValueError as error:
            raise invalid(layer.path, error) from error
    for layer in config.layers:
        for name in sorted(set(layer.lanes).union(*layer.values.lanes_by_path.values())):
            if name not in found:
                raise lanes.unknown(f"{layer.path} names an unknown lane, {name!r}", found)
    return found


def unknown_in(tree: Revision, names: set[str]) -> set[str]:
    """The names that are no lane anywhere in a tree. It is listed only if its root lacks one."""
    missing = names.difference(available(tree.config))
    return missing and missing.difference(*map(available, tree.configs()))


def _declared(name: str, own: LaneDeclaration, outer: Lane | None, path: str) -> Lane:
    """A new lane, or `outer` with the keys that a nearer config sets. Raises ValueError."""
    keys = keys_set(own).keys() - _FOR_ANY_LANE
    if outer and not keys:
        return outer
    if outer and not outer.declaration:
        raise ValueError(f"`lanes.{name}.{min(keys)}`: that lane has only a level and paths")
    whole = declarations.overlaid(outer.declaration, own) if outer and outer.declaration else own
    if whole.needs_comment and (misfits := keys_set(whole).keys() & _NOT_FOR_NODES):
        raise ValueError(f"`lanes.{name}.{min(misfits)}` does not go with `needs_comment`")
    if whole.max_doc_words is not None and whole.max_words is None:
        raise ValueError(f"`lanes.{name}.max_doc_words` needs `max_words`")
    _check_queries(f"lanes.{name}", own)
    if name in lanes.built_in():
        assert outer
        lane = structs.replace(outer, declaration=whole)
    else:
        summary = " ".join((whole.message or "A rule of this project.").split())
        lane = Lane.declared(
            whole, name=name, text=f"{summary}\n\nIt is declared in {path}.",
            default_in=("check", "audit"),
        )  # fmt: skip
    return structs.replace(
        lane,
        fix="always" if whole.fix else "never",
        invalid=_examples(whole.invalid or ()) or lane.invalid,
        valid=_examples(whole.valid or ()) or lane.valid,
    )


def _examples(given: Iterable[str | Sample]) -> tuple[Example, ...]:
    samples = (Sample("", each) if isinstance(each, str) else each for each in given)
    return tuple(Example(sample.language, sample.text) for sample in samples)


def _check_queries(place: str, own: LaneDeclaration) -> None:
    """Raises ValueError. The cache remembers a good query, so that no hook waits for a grammar."""
    if not (own.queries or own.needs_comment):
        return
    key = xxh3_128_digest(engine_digest() + ascii((own.queries, own.needs_comment)).encode())
    with Cache() as cache:
        if not cache.get([key]):
            for language, source in (own.queries or {}).items():
                declarations.check_query(language, source, "scope", f"{place}.queries")
            for language, source in (own.needs_comment or {}).items():
                declarations.check_query(language, source, "node", f"{place}.needs_comment")
            cache.put(key, b"good")
