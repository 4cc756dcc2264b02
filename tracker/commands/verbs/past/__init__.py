"""Answering rolls, undo, and mending the past."""
