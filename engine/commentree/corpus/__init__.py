"""Trees of files: finding them, git, the cache, workers and counts."""
