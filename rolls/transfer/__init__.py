"""Exports and imports campaigns and adventures as JSON files."""
