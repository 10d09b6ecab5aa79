"""A read-only view of the table for a TV, opened by a link of its own."""
