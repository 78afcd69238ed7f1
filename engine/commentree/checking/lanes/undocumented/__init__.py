"""The lane `undocumented`."""
