"""Signing in, passwords, single-use links, and who may run campaigns on this server."""
