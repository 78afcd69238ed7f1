"""The names in comments, and which of them the code has lost, for `dead-reference`."""
