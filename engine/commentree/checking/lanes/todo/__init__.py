"""The lane `todo`."""
