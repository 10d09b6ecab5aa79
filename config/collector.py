import gc

from django.urls import get_resolver


def collect_less_often() -> None:
    """Make the garbage collector run less often, since it pauses every request. Call this at start-up."""
    # Import every view first, so that `gc.freeze` exempts all of the program's own objects from collection.
    get_resolver().check()
    gc.freeze()
    # With Python's default threshold, the collector would run several times in each request.
    gc.set_threshold(10_000)
