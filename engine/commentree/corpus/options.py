"""What a scan can be asked for."""

from typing import Any, Self

from msgspec import Struct

from commentree.corpus.limits import Limits

_LIMITS = Limits()


class Options(Struct, frozen=True, kw_only=True):
    rule: str | None = None
    rev: str | None = None
    since: str | None = None
    languages: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    placements: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    all_files: bool = False
    documented: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    cache: bool = True
    limits: Limits = _LIMITS

    @classmethod
    def of(
        cls,
        max_size: float = _LIMITS.size_mib,
        timeout: float = _LIMITS.seconds,
        max_memory: float = _LIMITS.memory_mib,
        **given: Any,
    ) -> Self:
        """From the keywords of the API, which are also the flags of the commands."""
        for name in given.keys() & {"languages", "kinds", "placements", "exclude"}:
            given[name] = (
                (given[name],) if isinstance(given[name], str) else tuple(given[name] or ())
            )
        return cls(limits=Limits(max_size, timeout, max_memory), **given)

    @property
    def filters_units(self) -> bool:
        return bool(self.languages or self.kinds or self.placements)

    def wants(self, language: str, kind: str, placement: str) -> bool:
        return (
            (not self.languages or language in self.languages)
            and (not self.kinds or kind in self.kinds)
            and (not self.placements or placement in self.placements)
        )
