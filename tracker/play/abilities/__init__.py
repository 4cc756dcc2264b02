"""The GM's own rules in play: abilities, effects, dice, and what follows by itself."""
