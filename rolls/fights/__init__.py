"""Rounds, initiative and damage."""
