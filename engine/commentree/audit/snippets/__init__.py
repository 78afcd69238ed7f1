"""Telling code in a comment from prose, for `commented-out-code`."""
