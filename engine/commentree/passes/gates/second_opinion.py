"""Checks that no removal was rejected, and if the config asks, that each was confirmed."""

from collections import Counter
from collections.abc import Iterable, Iterator

from commentree.passes import challenge
from commentree.passes.gates.verdict import GateFinding, advise, fail, gate, note
from commentree.passes.record import one_line
from commentree.passes.state import Pass

CAVEAT = "the tool cannot tell who answered"


def tally(statuses: Iterable[str]) -> str:
    counts = Counter(statuses)
    states = ("reviewed", "rejected", "unvalidated")
    return ", ".join(f"{counts[state]:,} {state}" for state in states) + f"; {CAVEAT}"


@gate("challenge")
def check(pass_: Pass, rewritten: bool) -> Iterator[GateFinding]:
    """Check the answers. Before the rewrite, one that is lacking is only an advisory."""
    committed, further = challenge.stored_answers(pass_)
    required = pass_.settings.require_challenge
    if not (committed or further or required):
        return
    opinions = challenge.opinions(pass_, committed + further)
    for opinion in opinions:
        place = (opinion.unit.path, opinion.unit.start_line)
        if opinion.status == "rejected":
            last = opinion.answers[-1]
            message = f"the removal was rejected ({last.verdict}): {one_line(str(last.evidence))}"
            yield fail(message, f"Run `commentree reject {last.id} --reason TEXT`.", *place)
        elif opinion.status == "unvalidated" and required:
            why = "its answer has a stale digest" if opinion.has_stale else "it has no answer"
            remedy = "require_challenge is set: use `commentree challenge export` and `import`."
            report = fail if rewritten else advise
            yield report(f"no second reader has confirmed the removal: {why}", remedy, *place)
        elif any(answer.verdict != "holds" for answer in opinion.answers):
            yield note("an earlier answer was against this removal", *place)
    yield note(tally(opinion.status for opinion in opinions))
    if further and rewritten:
        yield note("some answers are not committed; `commentree apply --commit` commits them")
