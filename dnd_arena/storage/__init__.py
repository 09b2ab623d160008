"""Everything that outlives a run of the game, in one SQLite file."""
