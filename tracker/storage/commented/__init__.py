"""Saving over a file that has comments to keep."""
