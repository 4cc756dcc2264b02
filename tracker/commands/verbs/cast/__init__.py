"""Who is on the list, and what they have."""
