import io
import sys


def escape_unprintable() -> None:
    """Have print escape what the output's encoding lacks, as cp1252 does most letters, and not fail."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
