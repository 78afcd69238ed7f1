"""The values that a scan's options can take. It is quick to import, for help and completion."""

from collections.abc import Iterable
from typing import get_args

from commentree.corpus.discovery import supporting
from commentree.errors import CommentreeError
from commentree.syntax.languages import catalog
from commentree.syntax.languages.language import Kind, Placement
from commentree.workers import limits as limits

KINDS: tuple[str, ...] = get_args(Kind)
PLACEMENTS: tuple[str, ...] = get_args(Placement)
TESTS = supporting.CHOICES
language_names, require_language = catalog.names, catalog.require


def language_title(name: str) -> str:
    return catalog.load(name).title


def rule_names(folder: str = ".") -> Iterable[str]:
    """The unit rules that a folder has, or none if its config is invalid."""
    from commentree.corpus.discovery.locating import config_in

    try:
        return config_in(folder).rules
    except CommentreeError:
        return ()
