"""The order of the round that is on: who is in it, and the steps that change it."""
