"""The lane `signature-mismatch`."""
