"""The lane `lost-comment`."""
