"""The journal: Markdown pages that the whole table writes, with cards from the log."""
