"""How a pass looks to the one who judges it."""
