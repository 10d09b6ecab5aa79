"""Puts the features' panels together for one viewer."""
