"""Weapons and spells that force a save or heal."""
