"""The Gauntlet's screens: one for each phase of a run, the reviews and the Hall of Fame."""
