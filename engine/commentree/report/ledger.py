"""The ledger as JSON and as an HTML map, each with the command that starts the next pass."""

import shlex

from commentree.corpus.paths import ancestors
from commentree.report.json_bytes import document
from commentree.report.text import plain
from commentree.service.ledger import Ledger, LedgerRow, NextFolder


def start_command(chosen: NextFolder) -> str:
    paths = (f"./{path}" if path.startswith("-") else path for path in chosen.scope)
    return shlex.join(["commentree", "start", "--scope", *paths])


def named_rows(rows: list[LedgerRow]) -> list[tuple[str, LedgerRow]]:
    """The most to judge first. As on the page, `src/` always means all that lies below it."""
    divided = {".", *(folder for row in rows for folder in ancestors(row.key)[1:])}

    def name(key: str) -> str:
        return f"{key}/ (files here)".removeprefix("./ ") if key in divided else f"{key}/"

    ordered = sorted(rows, key=lambda row: (-row.to_judge, -row.units, row.key))
    return [(name(row.key), row) for row in ordered]


def json(ledger: Ledger) -> str:
    """The ledger's fields, with the next folder's scope given as a command."""
    if not (chosen := ledger.next):
        return document(ledger).decode()
    step = {"key": chosen.key, "reason": chosen.reason, "command": start_command(chosen)}
    return document(ledger, next=step).decode()


def html(ledger: Ledger, name: str, by_file: bool) -> str:
    """The page of the repository `name`. `by_file` says whether the rows are files or folders."""
    from commentree.report.page import render

    rows = [row for row in ledger.rows if row.units]
    leaves = [[plain(row.key), row.units, row.examined, row.stale, row.last_pass] for row in rows]
    command = ledger.next and start_command(ledger.next)
    return render("ledger", name=name, ledger=ledger, command=command, files=by_file, leaves=leaves)
