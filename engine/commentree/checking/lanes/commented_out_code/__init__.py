"""Telling code in a comment from prose and examples, for `commented-out-code`.

Start with `finding`. `code_or_prose` weighs the text, `fragments` parses it, and `illustrations`
looks at its place.
"""
