"""Bringing edits of a fight's file into the fight."""
