"""Hero points and tactics, and the pad of each character."""
