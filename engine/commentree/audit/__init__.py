"""Evidence about comments: which are worth a look, and why."""
