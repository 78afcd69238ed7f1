"""What `stale-value` finds, and what it leaves alone."""

import pytest

from commentree.service.check import check
from tests.checking.test_lanes import marks
from tests.support import audited


def claims(language, source):
    found = marks("stale-value", language, source)
    return [mark.claim for mark in found]


def python(parameters, doc):
    return f'def f({parameters}):\n    """Connect.\n\n    {doc}\n    """\n    g()\n'


@pytest.mark.parametrize(
    ("language", "source", "right", "wrong"),
    [
        ("python", python("a=1, b: dict[str, int] = VALUE", ":param b: Defaults to 5."), "5", "7"),
        ("python", python("b=VALUE", "Args:\n        b (bool): On. (default: ``1``)"), "1", "2"),
        ("python", python("b=VALUE", "b : str, default='x'\n        The mode."), '"x"', "'y'"),
        ("python", python("b=VALUE", ":param b: A.\n      Defaults to None."), "None", "'a'"),
        ("python", 'class A:\n """:param b: Default is 2 seconds."""\n'
                   " def __init__(self, b=VALUE): ...", "2000", "3"),
        ("javascript", "/** @param {number} [b=5] x */\nfunction f(b = VALUE) {}", "5", "6"),
        ("typescript", "class A {\n/** @default true */\nb: boolean = VALUE;\n}", "true", "false"),
        ("go", "package p\n// Defaults to 5s.\nconst defaultAge = VALUE * time.Second", "5", "9"),
        ("python", "# Wait 5 seconds\ntime.sleep(VALUE)\n", "5", "10"),
        ("javascript", "const A = VALUE * 60 * 1000; // 5 minutes\n", "5", "15"),
        ("rust", "const A: D = Duration::from_millis(VALUE); // 2 seconds\n", "2_000", "200"),
        ("c", "#define A (VALUE * 1024) /* 16 KB */\n", "16", "32"),
        ("java", "class A {\n// Retry 3 times\nint maxRetries = VALUE;\n}", "3", "5"),
        ("c", "/* Flags.\n * extra: 10 bits */\nstruct a {\n  int extra : VALUE;\n};", "10", "9"),
    ],
)  # fmt: skip
def test_a_stated_value_must_be_the_code_s(language, source, right, wrong):
    assert claims(language, source.replace("VALUE", right)) == []
    assert len(claims(language, source.replace("VALUE", wrong))) == 1


@pytest.mark.parametrize(
    "source",
    [
        python("b=None", ":param b: Defaults to 5."),
        python("b=-1", ":param b: Defaults to 5."),
        python("b=7", ":param b: Defaults to 5 on Windows."),
        python("b=7, c=5", ":param b: The size.\n    :param c: Defaults to 5."),
        python("b=SIZE", ":param b: Defaults to 5."),
        "# Default: 5\nWORKERS = 8\n",
        "# Longer than the 5 second timeout\nsleep(8)\n",
        "# 8 bytes\nwords = 2\n",
        "# 5 seconds\nsleep(base + 2)\n",
    ],
)
def test_a_value_that_may_be_right_is_left_alone(source):
    assert claims("python", source) == []


def checked(repo):
    findings = check((), str(repo.path), jobs=1).findings
    return [(f.sites[0].path, f.check, f.tier) for f in findings]


def test_a_change_that_breaks_an_agreement_is_found(repo):
    source = "# Keep the newest 20 rows.\nrows = 20\n# Version 7 needs this.\nsize = 30\n"
    repo.commit({"a.py": source})
    repo.write({"a.py": source.replace("= 20", "= 25").replace("30", "40")})
    assert checked(repo) == [("a.py", "stale-value", "derived")]
    repo.commit()
    assert audited(repo, "stale-value").findings == []


def test_a_default_is_compared_with_its_own_table_in_another_file(repo):
    field = "export interface %sOptions {\n  /** @default 80 */\n  port?: number\n}\n"
    table = "export const defaults = {\n  server: {\n    port: 80,\n  },\n}\n"
    repo.commit({"a.ts": field % "Server", "b.ts": field % "Proxy", "lib/c.ts": table})
    assert audited(repo, "stale-value").findings == []
    repo.write({"lib/c.ts": table.replace("80", "8080")})
    assert checked(repo) == [("a.ts", "stale-value", "heuristic")]
    repo.commit()
    (finding,) = audited(repo, "stale-value").findings
    assert finding.details == {"stated": "80", "value": "8080", "path": "lib/c.ts"}
    repo.write({"a.ts": "import 'x'\n" + field % "Server"})
    assert checked(repo) == []


def test_tables_of_defaults_in_go_and_rust(repo):
    go = (
        "package p\ntype Config struct {\n\t// Defaults to 5s.\n\tWait time.Duration\n}\n"
        "func DefaultConfig() *Config {\n\treturn &Config{\n\t\tWait: 9 * time.Second,\n\t}\n}\n"
    )
    rust = (
        "impl Builder {\n  pub fn new() -> Builder {\n    Builder {\n      size: 64,\n    }\n  }\n"
        "  /// The default value is 32.\n  pub fn size(&mut self, size: u8) {}\n}\n"
    )
    repo.write({"a.go": go, "b.rs": rust})
    assert [f.details["stated"] for f in audited(repo, "stale-value").findings] == ["5s", "32"]


def test_a_table_that_a_nested_config_calls_test_code_is_not_compared(repo):
    field = "export interface ServerOptions {\n  /** @default 80 */\n  port?: number\n}\n"
    repo.write({"a.ts": field, "lib/c.ts": "export const serverDefaults = {\n  port: 81,\n}\n"})
    assert audited(repo, "stale-value").findings
    repo.write({"lib/commentree.toml": 'tests = ["c.ts"]'})
    assert audited(repo, "stale-value").findings == []
