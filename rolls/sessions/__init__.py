"""Play sessions: starting, naming and ending them, and their recaps."""
