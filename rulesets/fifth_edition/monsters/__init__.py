"""The ready-made creatures, spells and traps, and what is needed to play them."""
