import hashlib


def digest(values: object) -> str:
    """Hash the values' `repr` to sixteen characters."""
    return hashlib.blake2b(repr(values).encode(), digest_size=8).hexdigest()
