"""What the rolls add up to, and whether the dice are fair."""
