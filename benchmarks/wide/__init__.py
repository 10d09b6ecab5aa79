"""Every view and command, in a small campaign and a large one, on both databases."""
