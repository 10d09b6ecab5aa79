"""Hero points, conditions and tactics, and the pad of each character."""
