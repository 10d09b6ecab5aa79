"""Damage, healing and dying, from which a character's health follows."""
