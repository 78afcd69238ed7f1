"""Shell: the comment nodes of the tree that `shfmt --to-json` prints."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.oracles.spans import Answer, Rejected, Span, trimmed
from benchmarks.programs import run


def lex(files: list[Path]) -> Iterator[Answer]:
    return (_answer(file.read_bytes()) for file in files)


def _answer(source: bytes) -> Answer:
    done = run(["shfmt", "--to-json", "-ln=bash"], stdin=source, accept=(0, 1))
    if done.returncode:
        return Rejected(done.stderr.decode(errors="replace").strip())
    spans: set[Span] = set()

    def visit(node: dict[str, Any]) -> dict[str, Any]:
        if "Hash" in node:
            spans.add((node["Pos"]["Offset"], node["End"]["Offset"]))
        return node

    json.loads(done.stdout, object_hook=visit)
    return trimmed(source, spans)
