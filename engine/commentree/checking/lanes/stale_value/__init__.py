"""The values that comments state, and those that code has. Start at `amounts`."""
