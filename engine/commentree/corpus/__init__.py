"""Runs the engine over many files: lists them, parses them in workers, and counts or compares.

Start at `revision`, a version of the repository, and `reader`, which gives its `files` with their
units. `change` compares two revisions, `scanner` streams whole trees, and `examine` is the work on
one file.
"""
