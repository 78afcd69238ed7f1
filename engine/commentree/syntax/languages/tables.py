"""What the schemas of all TOML tables share."""

from msgspec import Struct


class Table(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """A TOML table. It hashes by identity, so that what is compiled from it is cheap to cache."""

    __hash__ = object.__hash__


class ForLanguages(Table, frozen=True, kw_only=True):
    """A table that may serve several languages."""

    languages: tuple[str, ...] = ()
    """With none, it serves all."""
    not_languages: tuple[str, ...] = ()

    def serves(self, language: str) -> bool:
        return language not in self.not_languages and language in (self.languages or (language,))
