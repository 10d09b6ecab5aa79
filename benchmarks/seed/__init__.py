"""Campaigns to measure. These functions run with the ORM on the database of the server under test."""
