"""The first two releases protected every docstring of a file with `__doc__`."""

from tests.passes.support import CLEANED, SOURCE, consolidate, gate, said

MORE = '\ndef f():\n    """Needed no entry."""\n    print(__doc__)\n'


def test_a_docstring_that_was_protected_then_needs_no_entry_and_must_stay(repo):
    baseline = repo.commit({"a.py": SOURCE + MORE})
    consolidate(repo, baseline, {"a.py": CLEANED + MORE})
    assert said(gate(repo)) == ""
    repo.commit({"a.py": CLEANED + MORE.replace('    """Needed no entry."""\n', "")})
    assert "a.py:17" in said(gate(repo))
