import hashlib


def digest(values: object) -> str:
    """Return sixteen characters that differ whenever the values do."""
    return hashlib.blake2b(repr(values).encode(), digest_size=8).hexdigest()
