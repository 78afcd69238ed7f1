"""Self-contained pages: the review of a pass, and the ledger's map."""
