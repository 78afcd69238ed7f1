"""The lane `duplicate`."""
