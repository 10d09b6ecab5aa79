"""The ASGI application in front of Django, which gives a request a thread only while there is work to do.

Waiting for a slow upload, a slow reader or the next roll happens on the event loop.
"""
