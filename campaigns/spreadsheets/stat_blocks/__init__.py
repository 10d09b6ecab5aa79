"""Reads fifth-edition stat blocks as the rows of a table, and reads the cells of such a table.

Every repetition in the patterns has an upper bound, so that no text can take long to read.
"""

from .actions import Actions, read_actions
from .blocks import RULESET, first_line, read_blocks
from .text import MAX_BLOCK, plain_text
from .totals import read_totals

__all__ = [
    "MAX_BLOCK",
    "RULESET",
    "Actions",
    "first_line",
    "plain_text",
    "read_actions",
    "read_blocks",
    "read_totals",
]
