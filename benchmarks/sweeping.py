"""A pass that judges every unit regenerable, made with the commands that an author would use."""

import json
from pathlib import Path
from typing import Any

from benchmarks.programs import COMMENTREE, run


def environment(repository: Path) -> dict[str, str]:
    """A home beside the repository, so that the user's intake and git settings play no part."""
    identity = {"NAME": "benchmark", "EMAIL": "benchmark@example.invalid"}
    return {"HOME": str(repository.parent)} | {
        f"GIT_{role}_{key}": value
        for role in ("AUTHOR", "COMMITTER")
        for key, value in identity.items()
    }


def commentree(repository: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    env = environment(repository)
    return run([*COMMENTREE, *arguments], cwd=repository, stdin=stdin, env=env).stdout


def start(repository: Path, *scope: str) -> list[dict[str, Any]]:
    """Open a pass, and return its units."""
    commentree(repository, "start", "--scope", *scope)
    units: list[dict[str, Any]] = json.loads(commentree(repository, "show", "--format=json"))[
        "units"
    ]
    return units


def judgements(units: list[dict[str, Any]]) -> bytes:
    lines = (
        {
            "id": unit["id"],
            "disposition": "regenerable",
            "basis": f"the code near line {unit['start_line']} of {unit['path']} says it",
        }
        for unit in units
    )
    return "".join(json.dumps(line) + "\n" for line in lines).encode()
