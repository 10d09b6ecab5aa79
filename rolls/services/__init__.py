"""Every change to a table. Each service is one transaction, and raises `Refused` for an illegal move."""
