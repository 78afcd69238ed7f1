"""Measure commentree on real code, beside real lexers and other tools."""
