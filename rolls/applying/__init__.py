"""Applying a damage roll or a free roll to characters."""
