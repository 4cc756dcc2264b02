"""The scene and its zones."""
