"""Running a rule once for each way that it goes, and recalling it from then on."""
