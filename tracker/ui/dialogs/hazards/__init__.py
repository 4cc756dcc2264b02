"""The forms that set up hazards and timers."""
