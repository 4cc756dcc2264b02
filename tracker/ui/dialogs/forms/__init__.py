"""A form for any verb, made from its keys."""
