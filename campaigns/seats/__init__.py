"""Joining a campaign, its members, and getting a seat back."""
