import gc

from django.urls import get_resolver


def collect_less_often() -> None:
    """Call as the server starts. While the garbage collector runs, every table waits."""
    # Loads every view, so that the collector need never look at the program's own objects again.
    get_resolver().check()
    gc.freeze()
    # Python's default would have it run several times in each request.
    gc.set_threshold(10_000)
