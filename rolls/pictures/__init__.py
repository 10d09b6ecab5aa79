"""A scene's picture: reading an upload, storing it, and serving it to those who may see it."""
