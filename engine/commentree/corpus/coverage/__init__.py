"""Which definitions of a revision are public, and which of those are documented.

Start at `public`. Each other module settles what one kind of language spreads over several files.
"""

COMPARED = frozenset(("go", "java", "python", "rust"))
"""The languages in which `benchmarks/documented.py` compares this with the language's own tool."""
