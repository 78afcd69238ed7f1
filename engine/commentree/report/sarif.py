"""An audit's report as SARIF 2.1.0."""

import os
from typing import Any
from urllib.parse import quote

from commentree import __version__
from commentree.report.audit import limits
from commentree.report.text import plain
from commentree.service.check import Finding, Report, Site
from commentree.service.lanes import explain_lane

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
Object = dict[str, Any]


_MOST_RESULTS, _MOST_RELATED, _MOST_LINKS = 24_999, 999, 10
"""GitHub refuses a run with over 25,000 results, and a result with over 1,000 locations."""
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def _escaped(text: str) -> str:
    """In a SARIF message, square brackets would make a link, and braces a placeholder."""
    return plain(text).translate(_ESCAPES)


def _message(text: str) -> Object:
    return {"text": _escaped(text)}


def _rule(name: str, report: Report) -> Object:
    explanation = (
        (report.lanes[name].text or explain_lane(name)).replace("{", "{{").replace("}", "}}")
    )
    return {
        "id": name,
        "shortDescription": {"text": explanation.partition("\n")[0]},
        "fullDescription": {"text": " ".join(explanation.split())},
        "help": {"text": explanation},
    }


def _location(site: Site) -> Object:
    path = f"{site.root}/{site.path}" if site.root else site.path
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(os.fsencode(path))},
            "region": {"startLine": site.start_line, "endLine": site.end_line},
        }
    }


def _result(finding: Finding, rules: list[str]) -> Object:
    first, *others = finding.sites[: _MOST_RELATED + 1]
    links = [
        f"[{_escaped(site.path)}:{site.span}]({number})"
        for number, site in enumerate(others[:_MOST_LINKS], 1)
    ]
    result = {
        "ruleId": finding.check,
        "ruleIndex": rules.index(finding.check),
        "level": finding.level or "warning",
        "message": {
            "text": _escaped(finding.said) + (f" See also {', '.join(links)}." if links else "")
        },
        "locations": [_location(first)],
        "partialFingerprints": {"commentreeFinding/v1": finding.id},
        "properties": {"tier": finding.tier},
    }
    if others:
        result["relatedLocations"] = [{"id": n, **_location(s)} for n, s in enumerate(others, 1)]
    return result


def log(report: Report) -> Object:
    """Suppressed findings are left out, because GitHub would show them as open."""
    rules, findings, notes = list(report.lanes), report.findings, limits(report)
    if (excess := len(findings) - _MOST_RESULTS) > 0:
        findings = sorted(findings, key=lambda finding: finding.level != "error")[:_MOST_RESULTS]
        notes.append((f"{excess:,} findings are left out; the JSON format has all", "truncated"))
    invocation = {
        "executionSuccessful": report.verdict != "indeterminate",
        "toolExecutionNotifications": [
            {"level": "warning", "message": _message(f"{label}: {text}")} for text, label in notes
        ],
    }
    described = [_rule(name, report) for name in rules]
    driver = {"name": "commentree", "version": __version__, "rules": described}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "results": [_result(finding, rules) for finding in findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
