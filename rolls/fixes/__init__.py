"""What can be done about a roll after it is made."""
