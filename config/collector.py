import gc

from django.urls import get_resolver


def collect_less_often() -> None:
    """Make the garbage collector run less, since every table waits for it. Call as the server starts."""
    # Loads every view, so that the collector need never look at the program's own objects again.
    get_resolver().check()
    gc.freeze()
    # Python's default would have it run several times in each request.
    gc.set_threshold(10_000)
