"""Notes in the log."""
