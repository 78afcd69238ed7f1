"""A result as the rows of a table, for pandas, DuckDB and their like."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct, structs

Row = dict[str, Any]


def flat(value: Struct | Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that is no list, by name. A nested one has its parents' names before its own."""
    for name, each in (structs.asdict(value) if isinstance(value, Struct) else value).items():
        if isinstance(each, Struct | Mapping):
            yield from flat(each, f"{prefix}{name}_")
        elif not isinstance(each, list | tuple):
            yield f"{prefix}{name}", each


def table(rows: Iterable[Iterable[tuple[str, Any]]]) -> list[Row]:
    """The rows, each with every column. A None gives way to the columns of what it stands for."""
    listed = [dict(row) for row in rows]
    names = dict.fromkeys(name for row in listed for name in row)
    filled = {name for row in listed for name, value in row.items() if value is not None}
    columns = [n for n in names if n in filled or not any(o.startswith(f"{n}_") for o in names)]
    return [{name: row.get(name) for name in columns} for row in listed]
