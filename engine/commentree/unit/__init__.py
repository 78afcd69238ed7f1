"""Unit rules and the identity of a unit."""
