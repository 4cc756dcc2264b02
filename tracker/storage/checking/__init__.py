"""Checking a hand-written file: all of its faults at once, and a schema for editors."""
