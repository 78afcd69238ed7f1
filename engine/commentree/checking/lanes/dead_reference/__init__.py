"""The names and paths in comments, and which of them the code has lost. Start at `vanished`."""
