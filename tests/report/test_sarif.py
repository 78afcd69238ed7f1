from commentree.checking.findings import Finding, Site
from commentree.checking.results import LaneCoverage, Report
from commentree.report import sarif


def finding(number, level="warning", message="Look.", paths=("a.py",)):
    sites = tuple(Site(path, 1, 1, "unit") for path in paths)
    return Finding(f"{number:016x}", "duplicate", "heuristic", "claim", message, sites, level=level)


def run_of(findings):
    return sarif.log(Report("findings", findings, lanes={"duplicate": LaneCoverage()}))["runs"][0]


def test_a_message_stays_text_and_links_its_related_locations():
    (result,) = run_of([finding(1, message="`{0}` [x](1)", paths=("a.py", "[b].py"))])["results"]
    assert result["message"]["text"] == r"`{{0}}` \[x\](1) See also [\[b\].py:1](1)."
    assert [location["id"] for location in result["relatedLocations"]] == [1]


def test_too_many_results_are_cut_openly_and_errors_stay():
    run = run_of([*map(finding, range(25_000)), finding(25_000, "error")])
    assert len(run["results"]) == 24_999 and run["results"][0]["level"] == "error"
    (note,) = run["invocations"][0]["toolExecutionNotifications"]
    assert "2 findings are left out" in note["message"]["text"]
