"""Characters improve: the GM's grants of skill levels and attribute points, and spending them."""
