"""The subcommands of the regex script, for the front ends."""

from commentree.passes.script import commands

__all__ = ["commands"]
