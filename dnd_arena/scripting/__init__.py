"""What users' own Python code works with: a Game to step, its result, and their bots."""
