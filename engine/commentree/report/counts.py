"""A count as JSON and as the rows of a CSV file. Both leave out what was not counted."""

from typing import Any

from msgspec import Struct, structs

from commentree.report.json_bytes import indented
from commentree.service.comments import Count, Point, Tally

_BARS = "▁▂▃▄▅▆▇█"


def _keys(result: Struct) -> dict[str, Any]:
    """A result's keys that have a value, and likewise those of its tallies and points."""

    def plain(value: object) -> object:
        if isinstance(value, list):
            return list(map(plain, value))
        return _keys(value) if isinstance(value, Tally | Point) else value

    return {key: plain(value) for key, value in structs.asdict(result).items() if value is not None}


def as_json(counted: Count) -> bytes:
    return indented({"schema": counted.schema, **_keys(counted)})


def _flat(tally: Tally) -> dict[str, Any]:
    """A tally's columns: also one for each `--by`, each kind, each placement and each change."""
    keys = {key: value for key, value in structs.asdict(tally).items() if value is not None}
    for nested in ("kinds", "placements", "keys"):
        keys |= keys.pop(nested, {})
    if change := keys.pop("change", None):
        keys |= {f"change_{key}": value for key, value in _flat(change).items()}
    return keys


def as_rows(counted: Count, by: tuple[str, ...] = ()) -> list[list[Any]]:
    """The header, then the rows. A history has each point's total, or with `by` its rows."""
    if counted.history is None:
        names, records = [], list(map(_flat, counted.rows))
        total = counted.total
    else:
        names = ["commit", "date", *["tag"] * any(point.tag for point in counted.history)]
        records = [
            {"commit": point.commit_of(tally), "date": point.date, "tag": point.tag} | _flat(tally)
            for point in counted.history
            for tally in (point.rows if by else [point.total])
        ]
        total = structs.replace(counted.total, change=None)
    if by or counted.history is None:
        names += ["key", *(by if len(by) > 1 else ())]
    header = [*names, *_flat(total)]
    return [header, *([record.get(name) for name in header] for record in records)]


def documented_share(tally: Tally) -> str:
    """The percentage of definitions that are documented, rounded down so that 100% means all."""
    permille = documented_permille(tally)
    return "-" if permille is None else f"{permille / 10:.1f}%"


def shortfall(total: Tally, percent: float) -> str:
    return f"{documented_share(total)} of public definitions are documented, under {percent:g}%"


def documented_permille(tally: Tally) -> int | None:
    return 1000 * (tally.documented or 0) // tally.definitions if tally.definitions else None


def share_change(now: Tally) -> str:
    """By how many points the share that is documented has grown since the merge base."""
    change = now.change or Tally()
    before = Tally(
        definitions=(now.definitions or 0) - (change.definitions or 0),
        documented=(now.documented or 0) - (change.documented or 0),
    )
    new, old = documented_permille(now), documented_permille(before)
    return "" if new is None or old is None or new == old else f"{(new - old) / 10:+.1f}"


def sparkline(values: list[int | None]) -> str:
    """A bar for each value, from the least to the greatest, and a gap where there is none."""
    known = [value for value in values if value is not None]
    least, span = min(known, default=0), max(known, default=0) - min(known, default=0)

    def bar(value: int) -> str:
        return _BARS[round((value - least) * (len(_BARS) - 1) / span) if span else 3]

    return "".join(" " if value is None else bar(value) for value in values)
