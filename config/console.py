import io
import sys


def escape_unprintable() -> None:
    """Make `print` escape the characters that the output's encoding lacks, instead of failing."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
