"""The main game: a gladiator's duels and career."""
