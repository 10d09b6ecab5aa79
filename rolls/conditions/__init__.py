"""Conditions on characters, and how long they last."""
