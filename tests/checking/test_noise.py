"""What `noise` and `commented-out-code` report, and which lines they let `--fix` delete."""

import json
from pathlib import Path

import pytest

from commentree.checking import lanes
from commentree.checking.parsed import ParsedFile
from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog, detection
from commentree.unit.grouping import group
from commentree.unit.rules import BUILT_IN

CASES = json.loads((Path(__file__).parents[1] / "cases/dead-code.json").read_text("utf-8"))


def examined(lane, language, source, rule="exact"):
    """The file and its marks. `noise` stands for its subset `restates-code` too."""
    analysis = analyse(source.encode(), catalog.load(language))
    file = ParsedFile(analysis, group(analysis, BUILT_IN[rule]))
    assert file.units
    names = [lane, "restates-code"] if lane == "noise" else [lane]
    marks = [mark for name in names for mark in lanes.named(name).load().examine(file, file.units)]
    assert len({mark.index for mark in marks}) == len(marks)
    return file, sorted(marks, key=lambda mark: mark.index)


def marked(lane, language, source):
    return examined(lane, language, source)[1]


def found(lane, language, source, rule="exact"):
    """For the first line of each unit with a finding, the lines that may go."""
    file, marks = examined(lane, language, source, rule)
    return {file.groups[mark.index][0].start_line: mark.removable_lines for mark in marks}


def in_function(body):
    return "def run(users, total):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


@pytest.mark.parametrize(
    "body",
    [
        "# Initialize an empty list to store the results\nresults = []",
        "# Loop through each user\nfor user in users:\n    greet(user)",
        "# Check if the user is active\nif user.active:\n    greet(user)",
        "# Build the query\nquery = start()\nquery.limit(total)",
        "# Step 2: Connect to the database\nconn = db.connect()",
        "# Now we sort the users\nusers.sort()",
        "total += 1  # Increment the total",
        "# ===== Helpers =====\nx = 1",
        "# Updated to use the new client\nx = client.get()",
        "x = 1  # <-- Add this line",
        "x = 6  # Increased from 4",
        "# Added as requested\nx = 1",
        "# Updated to use round() instead of int()\nx = 1",
    ],
)
def test_plain_noise_is_fixable(body):
    assert found("noise", "python", in_function(body)) == {2: (2,)}
    assert found("noise", "python", in_function(body).replace("\n", "\r\n")) == {2: (2,)}


@pytest.mark.parametrize(
    "body",
    [
        "# Filter out the dormant users\nusers = filter(awake, users)",
        "# Save the users if the total is set\nif total:\n    save(users)",
        "# Removed the fallback\nx = 1",
        "# Get the branch from the reflog\nbranch = git(ref)",
        "x = 1  # <-- change this",
        "# Check if the user has any known role\nif user.role in ROLES:\n    greet(user)",
        "# Create an abort controller to end the request\ncontroller = AbortController()",
        "# Removed the fallback\n# Changed the timeout\nx = 1",
    ],
)
def test_less_sure_noise_is_only_reported(body):
    assert found("noise", "python", in_function(body)) == {2: ()}


@pytest.mark.parametrize(
    "body",
    [
        "# Sort the users because the merge needs it\nusers.sort()",
        "# Sort the users for determinism\nusers.sort()",
        "# Sort the users first\nusers.sort()",
        "# Set the total in cents\ntotal = 0",
        "# Save the users if the disk is writable\nsave(users)",
        "# Do not save the users\nsave(users)",
        "# Decrement the total\ntotal += 1",
        "# Wait 5 times\nwait(total)",
        "# TODO: sort the users\nusers.sort()",
        "# Updated to use UTC, since the server does\nx = now()",
        "# Removed users\nremoved = users[total:]\nx = 1",
        "# Added in v2.3\nx = 1",
        "# Read as many bytes as requested\nx = 1",
        "import plugins  # keep this import",
        "key = 'secret'  # change this",
        "# Display names are already sorted\ndisplay(sorted_names)",
        "# Process is running, save the users\nsave(process.running_users)",
        "# Fixed-width line\nx = 1",
        "# Fixed length check\nx = 1",
        "# Modified from lodash\nx = 1",
        "# Create the user copy for determinism\nuser_copy = Copy(user)",
        "# Filter out the dormant users\nusers = filter(awake, users)\nassert users",
        '"""Sort the users."""\nusers.sort()',
        "# User count\nuser_count = 1\n\n# Oldest one\nage = 2",
        "# We have no choice but to\n# sort the users\nusers.sort()",
        "# Sort the users.\n# This keeps the merge linear.\nusers.sort()",
        "# ------\n# The vendor drops idle connections after a minute.\n# ------\nx = 1",
    ],
)
def test_a_comment_that_says_something_is_left_alone(body):
    assert found("noise", "python", in_function(body)) == {}
    assert found("noise", "python", in_function(body), rule="atomic") == {}


def test_a_word_of_its_own_tells_what_a_test_tries():
    body = "():\n    # Create a user with a negative balance\n    user = User(balance=-1)\n"
    assert found("noise", "python", f"def demo{body}") == {2: ()}
    assert found("noise", "python", f"def test_debt{body}") == {}


def test_a_whole_sentence_in_a_test_is_not_fixable():
    body = "():\n    # Put the client into the crashed state\n    client.state = CRASHED\n"
    assert found("noise", "python", f"def demo{body}") == {2: (2,)}
    assert found("noise", "python", f"def test_crash{body}") == {2: ()}


def test_a_field_s_remark_a_long_passage_s_heading_and_a_step_s_plain_form_are_not_fixable():
    field = "class A {\n  private boolean applyDefaults = false; // Default to false\n}\n"
    assert found("noise", "java", field) == {2: ()}
    long = in_function("# Save the users\n" + "save(users)\n" * 16)
    assert found("noise", "python", long) == {2: ()}
    step = "void f(vec data) {\n  /* low = data >> 32; */\n  vec low = shuffle(data);\n}\n"
    assert found("commented-out-code", "c", step) == {2: ()}


def test_an_edit_beside_the_data_of_a_test_is_not_fixable():
    body = "():\n    reload(kind='library')  # Changed from executable to library\n"
    assert found("noise", "python", f"def demo{body}") == {2: (2,)}
    assert found("noise", "python", f"def test_reload{body}") == {2: ()}
    script = "it('reloads', () => {\n  reload(['coverage']); // Added coverage\n});\n"
    assert found("noise", "javascript", script) == {2: ()}


@pytest.mark.parametrize(
    "text",
    [
        "... existing code ...",
        "...existing code...",
        "… existing routes …",
        "... (rest of the function)",
        "... rest of the code remains the same ...",
        "Rest of the code unchanged",
        "(rest of file unchanged)",
        "[Previous implementation remains the same]",
        "... keep existing code (handlers)",
        "... validation logic ...",
        "... other methods",
        "==== existing code ====",
        "Existing code here",
        "[rest of file]",
        "(existing validation logic)",
        "<other routes>",
        "Unchanged methods omitted",
        "Checks omitted for brevity",
        "Same as before",
        "No changes needed here",
        "...",
    ],
)
def test_a_placeholder_is_reported_and_never_fixable(text):
    for language, source in [
        ("python", in_function(f"# {text}\nreturn total")),
        ("go", f"package a\n\nfunc f() {{\n\t/* {text} */\n\tg()\n}}\n"),
        ("html", f"<p>\n<!-- {text} -->\n<b></b></p>\n"),
    ]:
        [mark] = marked("noise", language, source)
        assert (mark.details, mark.removable_lines) == ({"kind": "placeholder"}, ())


def test_a_placeholder_holds_the_noise_beside_it_and_keeps_its_claim():
    body = "# ... existing code ...\n# Save the users\nsave(users)"
    assert found("noise", "python", in_function(body)) == {2: ()}
    dead = in_function("# ... existing code ...\n# print(users)\nreturn total")
    assert (found("noise", "python", dead), found("commented-out-code", "python", dead)) == (
        {2: ()},
        {},
    )
    claims = [
        marked("noise", "python", in_function(f"# {text}\nx = 1"))[0].claim
        for text in ("... existing code ...", "Same as before")
    ]
    assert claims == ["the comment is left over from a chat", "the comment narrates an edit"]


@pytest.mark.parametrize(
    "body",
    [
        "# ...and then the slow ones...\nx = 1",
        "# The rest of the line is padding\nx = 1",
        "# Other fields remain unchanged\nassert users",
        "# For example:\n#     start()\n#     ... more code ...\nx = 1",
    ],
)
def test_prose_is_no_placeholder(body):
    assert found("noise", "python", in_function(body)) == {}


@pytest.mark.parametrize(
    "body",
    [
        "# Step 1: Wait, since the disk is slow\nwait()\n# Step 2: Sort the users\nusers.sort()",
        "# 1. Sort the users\nusers.sort()\n# 2. Wait, since the disk is slow\nwait()",
        "# a) Sort the users\nusers.sort()\n# 1. Save users\nsave(users)\n# b) Why not\nf()",
        "# Try local first\nlocal()\n\n# Try remote\nremote()",
        "if total:\n    # Try the cache first\n    return hit()\n# Try remote\nremote()",
        "if total:\n    # Save the users\n    save(users)\nelse:\n    # Nobody paid\n    f()",
        "# First, wait for the slow disk\nwait()\n\n# Finally, save the users\nsave(users)",
        "# Start the server\nserver.start()\n# Stop it\nserver.kill()",
        "# Arrange\nx = 1\n# Act\nf()\n# Assert the total\nassert total",
        "# Step 1: Sort the users\nusers.sort()\n# Slower than step 1\nf()",
        "# Read from cache\nx = cache.read()\nif not x:\n    # Read from the slow disk\n    f()",
        "# Start a session\nsession.start()\nif total:\n    # Close the leaky session\n    f()",
        "# Call the method\nf()\n\n# Assertions\nassert total\ndef test_it(): ...",
        "with f():\n    # Check the users\n    check(users)\n# Check the vendor's copy\nf()",
        "if total:\n    # " + "slow " * 9 + "\n    f()\nelse:\n    # Save users\n    save(users)",
        "# Save the users\nsave(users)\n\n# Notify the vendor\nf()",
        "x = 1  # A cold cache means that we must\n# save the users\nsave(users)",
        "# Save the users...\nsave(users)\n# ...and tell the vendor\nf()",
        "# Save the users\nsave(users)\n# Otherwise the vendor is angry\nf()",
        "# Save the state\nsave(state)\nwith f():\n    # Restore the state\n    g()",
        "total = 1  # Added as requested\nx = 1  # unless it is zero",
        "# ==== Helpers ====\nx = 1\n\n# ==== Billing of foreign vendors ====\ny = 1",
        "# Warm up\nf()\n\n# Slow path\ng()\n\n# Save users\nsave(users)\n\n# Cool down\nh()",
    ],
)
def test_a_set_stays_whole_if_one_member_must_stay(body):
    lines = found("noise", "python", in_function(body))
    assert lines
    assert not any(lines.values())


def test_a_set_that_can_go_whole_says_so_and_holds_no_other_comment():
    steps = "# Step 1: Sort the users\nusers.sort()\n# Step 2: Save the users\nsave(users)"
    body = f"{steps}\n# The vendor bans bursts.\nwait()\n# Return the total\nreturn total"
    marks = marked("noise", "python", in_function(body))
    assert [mark.removable_lines for mark in marks] == [(2,), (4,), (8,)]
    assert [mark.part_of and mark.part_of.size for mark in marks] == [2, 2, None]


def test_a_series_may_run_through_several_functions():
    one = "def a():\n    # Step 1: Sort the users\n    users.sort()\n"
    assert found("noise", "python", one) == {2: (2,)}
    assert found("noise", "python", f"{one}def b():\n    # Step 2: why not\n    f()\n") == {2: ()}


@pytest.mark.parametrize(
    "lines",
    [
        "# The first would have set it to 'no' (and the second NOT set\n# Users to total)",
        "# The vendor's client does not really\n# Save the users",
        "# Save the users\n# Django made at start-up.",
        "# Save the users in the\n# Redis of the vendor.",
    ],
)
def test_no_sentence_is_cut(lines):
    assert not any(found("noise", "python", in_function(f"{lines}\nsave(users, total)")).values())


@pytest.mark.parametrize(
    ("lane", "language", "source"),
    [
        ("noise", "javascript", "if (a) {\n  // Added as requested\n} else {\n  f();\n}\n"),
        ("noise", "javascript", "if (a &&\n    b) { // Added as requested\n}\n"),
        ("noise", "python", "try:\n    f()\nexcept E:\n    # Added as requested\n    pass\n"),
        ("noise", "html", "<div>\n<!-- Added as requested -->\n</div>\n"),
        ("commented-out-code", "c", "switch (a) {\ncase 1:\n// print(a);\ncase 2:\n  f();\n}\n"),
        ("noise", "yaml", "a:\n  # Added as requested\nb: 1\n"),
        ("noise", "python", "# Added as requested\n"),
        ("commented-out-code", "javascript", "function g(e) {\n  // console.error(e);\n}\n"),
        ("commented-out-code", "ruby", "def f(name)\n# print(name)\nend\n"),
        ("commented-out-code", "go", "switch n {\ncase 1:\n\t// fmt.Println(n)\ncase 2:\n}\n"),
        ("commented-out-code", "c", "void f() {\n" + "  // print(1);\n" * 40 + "}\n"),
    ],
)
def test_no_block_is_emptied(lane, language, source):
    assert list(found(lane, language, source).values()) == [()]


@pytest.mark.parametrize(
    ("language", "own", "printed"),
    [
        ("yaml+jinja", "{# %s #}", "# %s"),
        ("html+erb", "<%%# %s %%>", "<!-- %s -->"),
        ("html+ejs", "<%% /* %s */\nf() %%>", "<script>\n// %s\nf()\n</script>"),
        ("html+razor", "@* %s *@", "<!-- %s -->"),
        ("php", "<?php\n// %s\nf();\n?>", "<!-- %s -->"),
    ],
)
def test_a_comment_that_a_template_prints_stays(language, own, printed):
    def lines(form):
        source = f"a: 1\n{form % 'Added as requested'}\nb: 2\n".replace("*/\n", "*/\n ")
        return [bool(lines) for lines in found("noise", language, source).values()]

    assert lines(printed) == [False]
    assert lines(own) == [True]


def test_only_the_noisy_line_of_a_good_comment_goes():
    good = "# The vendor bans bursts."
    assert found("noise", "python", f"{good}\n# Set the limit\nlimit = 3\n") == {1: (2,)}
    assert found("noise", "python", f"# Set the limit\n{good}\nlimit = 3\n") == {1: (1,)}


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("go", "package a\n\n// Save the user\nfunc SaveUser() {}\n", {}),
        ("c", "/* Free the list. */\nvoid free_list(void) {}\n", {}),
        ("javascript", "// Get the user\nfunction getUser() {}\n", {1: ()}),
        ("tsx", "const a = (\n  <p>\n  {/* Render the logo */}\n  <Logo />\n</p>);\n", {3: (3,)}),
        ("shell", "# Create the output directory\nmkdir -p $output\n", {1: (1,)}),
        ("html", "<p>\n<!-- ... existing code ... -->\n</p>\n", {2: ()}),
        ("yaml", "# Set the port\nport: 80\n", {}),
    ],
)
def test_noise_follows_each_languages_conventions(language, source, expected):
    assert found("noise", language, source) == expected


def test_a_comment_gets_one_finding_from_the_three_lanes(repo):
    body = "# Increment the total\ntotal += 1\n# return total + 1\n\n# users.sort()\nreturn total"
    repo.commit({"a.py": in_function(body)})
    done = repo.run("audit", "--lanes", "all", "--format", "json", status=1)
    findings = json.loads(done.stdout)["findings"]
    assert sorted((each["sites"][0]["start_line"], each["check"]) for each in findings) == [
        (2, "restates-code"),
        (4, "commented-out-code"),
        (6, "commented-out-code"),
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_dead_code_cases(case):
    language = detection.by_name(case["filename"])
    assert list(found("commented-out-code", language, case["source"])) == case["lines"]


@pytest.mark.parametrize(
    ("language", "around", "code", "prose"),
    [
        ("php", "<?php\nfunction f($n) {\n// %s\nreturn $n;\n}\n", "$m = g($n);", "see above;"),
        ("ruby", "def f(n)\n  x = 1\n  # %s\n  n\nend\n", "m = g(n, 2)", "puts things right"),
        ("kotlin", "fun f(n: Int) {\n  g()\n  // %s\n  h()\n}\n", "val m = g(n)", "low to high"),
        ("swift", "func f(n: Int) {\n  g()\n  // %s\n  h()\n}\n", "let m = g(n)", "self.name"),
        ("scala", "def f(n: Int) = {\n  g()\n  // %s\n  n\n}\n", "println(n)", "low to high"),
    ],
)
def test_dead_code_in_more_languages(language, around, code, prose):
    assert list(found("commented-out-code", language, around % code)) == [3]
    assert found("commented-out-code", language, around % prose) == {}


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "if a:\n    f(x)\nelse:\n    # isinstance(x, Request)\n    g(x)\n"),
        ("c", "void f(int v) {\n  v = v * 10; // v = v * 2561;\n}\n"),
        ("c", "void f() {\n  /* connection error; */\n  error = 1;\n}\n"),
        ("c", "/* #define SMALL_TABLES */\nint a;\n"),
        ("cpp", "void f() {\n  // g(n);  // This does not compile.\n  h(n);\n}\n"),
        ("javascript", "function f(n) {\n  if (n) {\n    // export const a = 1\n    g(n)\n}}\n"),
        ("ruby", "# Raises for a missing translation.\n# config.strict = true\n\nrun\n"),
    ],
)
def test_code_that_illustrates_is_left_alone(language, source):
    assert found("commented-out-code", language, source) == {}


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("# print(users)\nreturn total", (2,)),
        ("# for user in users:\n#     greet(user)\nreturn total", (2, 3)),
        ("# users.sort()\n# Return the total\nreturn total", (2,)),
        ("# This was too slow.\n# users.sort()\nreturn total", ()),
        ("# users.sort()  # for the old merge\nreturn total", ()),
        ("# other.thing(1)\nreturn total", ()),
        ("# users.sort()\n# Filter out the dormant users\nusers = filter(awake, users)", (2,)),
        ("# Filter out the dormant users\n# users.sort()\nusers = filter(awake, users)", ()),
        ("# Some are missing, e.g. in tests.\n# users.sort()\nreturn total", ()),
    ],
)
def test_only_plain_dead_code_is_fixable(body, lines):
    assert found("commented-out-code", "python", in_function(body)) == {2: lines}


def test_the_paragraphs_of_a_dead_block_go_together_or_stay():
    def lines(body):
        return found("commented-out-code", "python", in_function(f"{body}\n\nreturn total"))

    assert lines("# old = len(users)\n\n# if old > 9:\n#     old = 9") == {2: (2,), 4: (4, 5)}
    assert lines("# old = len(users)\n\n# users.sort()  # for the old merge") == {2: (), 4: ()}
    assert lines("# The vendor needs this again in May.\n\n# users.sort()") == {4: ()}
    assert lines("# old = len(users)\nf()\n# use(old)  # too slow") == {2: (), 4: ()}
    assert lines("# total = 5\ntotal = 9") == {2: ()}
    assert lines("# old = sorted(users)\n\n#     old, total,\n# )") == {2: ()}
    unopened = "void f(int count) {\n  // send(count);\n\n  // });\n  g();\n}\n"
    assert found("commented-out-code", "c", unopened) == {2: ()}


def test_a_switched_off_field_is_code_and_a_description_is_not():
    fields = "class A:\n    name: str\n    # %s\n    city: str\n"
    assert found("commented-out-code", "python", fields % "street: str") == {3: ()}
    assert found("commented-out-code", "python", fields % "city: str") == {}
    assert found("commented-out-code", "python", fields % "unit: metres") == {}
