"""Characters, their sheets and their weapons."""
