"""What verbs are made from: actions, which happen once, and hazards, which tick."""
