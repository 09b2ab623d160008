"""The Gauntlet: the arena as one run of fifteen bouts, with a decision in every round."""
