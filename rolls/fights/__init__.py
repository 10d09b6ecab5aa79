"""Fights: who is in them, their rounds and order, attacks, damage and health."""
