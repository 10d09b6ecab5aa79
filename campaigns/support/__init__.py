"""What the features share: one-time keys, edits, locks, limits and form layout."""
