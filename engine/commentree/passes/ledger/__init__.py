"""How much of a repository has been judged, by the records in its history. Start at `credit`."""
