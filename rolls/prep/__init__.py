"""Scenes, and the calls, challenges and fights that the GM has ready in them."""
