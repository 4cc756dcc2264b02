"""Fights that come and go in one encounter."""
