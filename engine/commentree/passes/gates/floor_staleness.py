"""Checks that a pass's list of files was made shortly before its baseline."""

import time
from collections.abc import Iterator
from datetime import date, datetime

from commentree.git import Repository, history
from commentree.passes.gates.verdict import OWN_CHOICE, GateFinding, fail, gate, ok
from commentree.passes.state import Pass
from commentree.passes.targets import SELF_REPORT

_DAY, _CLOCK_SKEW, _EARLIEST_ZONE = 86_400, 300, 14 * 3600
_OBSERVE = "Run `commentree target-set` again, and copy its floor_observed."


def _period(repository: Repository, observed: str) -> tuple[float, float] | None:
    """The earliest and the latest time that it can mean."""
    if oid := history.by_id(repository, observed) or repository.resolve(f"refs/tags/{observed}"):
        moment: float = history.describe(repository, oid).time
        return moment, moment
    try:
        moment = (date.fromisoformat(observed) - date(1970, 1, 1)).total_seconds()
        return moment - _EARLIEST_ZONE, moment + _DAY
    except ValueError:
        pass
    try:
        moment = datetime.fromisoformat(observed).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
    return moment, moment


@gate("floor-staleness-check")
def check(pass_: Pass) -> Iterator[GateFinding]:
    observed, limit = pass_.record.floor_observed, pass_.settings.staleness_days
    if (period := _period(pass_.repository, observed)) is None:
        message = f"floor_observed {observed!r} cannot be resolved to a commit id or an ISO date"
        yield fail(message, _OBSERVE)
        return
    days = (history.describe(pass_.repository, pass_.baseline).time - period[1]) / _DAY
    age = f"{max(days, 0):.1f} days older than the baseline; the threshold is {limit:g}"
    if period[0] > time.time() + _CLOCK_SKEW:
        yield fail(f"floor_observed {observed} lies in the future", _OBSERVE)
    elif days > limit:
        yield fail(f"the list of files is stale: {age}", _OBSERVE)
    elif pass_.record.floor == SELF_REPORT:
        yield OWN_CHOICE
    yield ok(f"the list of files is {age}")
