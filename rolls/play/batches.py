"""Limits how many characters one tap acts on, since other tables may be waiting for the write lock."""

MOST_AT_ONCE = 20


def still_to_go(left: int) -> str:
    """Tell the GM how many are left for another tap. Return an empty string if none are."""
    return f"One tap does {MOST_AT_ONCE} at most. Tap again for the other {left}." if left > 0 else ""
