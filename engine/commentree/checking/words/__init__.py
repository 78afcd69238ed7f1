"""Reads the words of identifiers, parameter lists and comments. Start at `vocabulary`."""
