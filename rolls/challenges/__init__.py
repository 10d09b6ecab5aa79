"""Skill challenges."""
