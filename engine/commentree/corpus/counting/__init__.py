"""Adds up the units, lines and definitions of a scan. Start at `run`."""
