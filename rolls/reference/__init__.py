"""Pages to look things up in: the rules and house rules, the party grid and the odds chart."""
