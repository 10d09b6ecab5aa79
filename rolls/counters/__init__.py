"""Counters on a sheet, and the rests that refill them."""
