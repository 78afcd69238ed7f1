"""The version of the JSON that the commands print."""

SCHEMA = 1
