"""The campaign's log: its entries, who sees them, and their cards."""
