"""A campaign's attributes, skills and groups of related skills."""
