"""Time, turns, hazards, conditions and dice."""
