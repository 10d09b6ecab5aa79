"""Stands between the sockets and Django, so that a thread is only ever taken for real work.

Waiting for a slow upload, a slow reader or the next roll happens on the event loop.
"""
