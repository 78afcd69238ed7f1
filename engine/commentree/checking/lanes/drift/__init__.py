"""The lane `drift`."""
