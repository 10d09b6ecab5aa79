"""One character's check."""
