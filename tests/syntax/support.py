from commentree.syntax.rules.patterns import code_regex, text_regex

ON_TEXT = ("until", "directive", "path", "pattern", "line", "unless", "following")
ON_CODE = ("code", "alias", "preamble", "before", "after", "passing", "attribute")


def assert_well_formed(rule):
    """Each regex of a rule that protects or guards compiles."""
    for pattern in (*rule.starts, *(getattr(rule, key) for key in ON_TEXT)):
        text_regex(pattern or "")
    files = [rule.file] if isinstance(rule.file, str) else rule.file
    for pattern in (*files, *(getattr(rule, key) for key in ON_CODE)):
        code_regex(pattern or "")
    assert all(word == word.lower() for word in rule.contains)
