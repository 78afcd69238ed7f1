"""The ledger as JSON and as an HTML map, each with the command that starts the next pass."""

import shlex

from commentree.corpus.paths import ancestors, is_under
from commentree.report.json_bytes import document
from commentree.service.ledger import Ledger, LedgerRow, NextFolder


def _start(ledger: Ledger) -> str:
    return shlex.join(["commentree", "start", *(["--rule", ledger.rule] if ledger.rule else [])])


def start_command(ledger: Ledger, chosen: NextFolder) -> str:
    paths = (f"./{path}" if path.startswith("-") else path for path in chosen.scope)
    only = " --unexamined" if chosen.unexamined else ""
    return f"{_start(ledger)}{only} --scope {shlex.join(paths)}"


def named_rows(ledger: Ledger, rows: list[LedgerRow]) -> list[tuple[str, LedgerRow]]:
    """The most to judge first. As on the page, a bare `src/` always means all that lies below."""
    divided = {".", *(folder for row in rows for folder in ancestors(row.key)[1:])}
    named = set(ledger.paths or [""])

    def name(key: str) -> str:
        place = f"{key}/ (files here)".removeprefix("./ ") if key in divided else f"{key}/"
        return place if is_under(key, named) else f"{place} (part)"

    ordered = sorted(rows, key=lambda row: (-row.to_judge, -row.units, row.key))
    return [(name(row.key), row) for row in ordered]


def json(ledger: Ledger) -> str:
    """The ledger's fields, with the next folder's scope given as a command."""
    if not (chosen := ledger.next):
        return document(ledger).decode()
    step = {"key": chosen.key, "reason": chosen.reason, "command": start_command(ledger, chosen)}
    return document(ledger, next=step).decode()


def html(ledger: Ledger, name: str, by_file: bool) -> str:
    """The page of the repository `name`. `by_file` says whether the rows are files or folders."""
    from commentree.report.page import render

    def path(row: LedgerRow) -> str:
        return row.key if by_file else f"{row.key}/".removeprefix("./")

    leaves = [[path(r), r.units, r.examined, r.stale, r.last_pass] for r in ledger.rows if r.units]
    data = {"name": name, "paths": ledger.paths, "start": _start(ledger), "leaves": leaves}
    command = ledger.next and start_command(ledger, ledger.next)
    return render("ledger", kit="map", ledger=ledger, command=command, data=data)
