"""A move for many does only so many a tap, since other tables may be waiting to write."""

MOST_AT_ONCE = 20


def still_to_go(left: int) -> str:
    """Tell the GM that a tap has left some undone, or nothing if it has not."""
    return f"One tap does {MOST_AT_ONCE} at most. Tap again for the other {left}." if left > 0 else ""
