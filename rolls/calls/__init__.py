"""What the GM asks the table to roll."""
