"""Verbs that only the full-screen app carries out."""
