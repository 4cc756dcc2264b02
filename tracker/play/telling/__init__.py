"""Putting play into words, for the GM and for the players."""
