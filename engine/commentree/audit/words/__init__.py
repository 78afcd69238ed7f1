"""Reading words: those of identifiers, operations, parameter lists and similar comments."""
