"""The career: creating a gladiator, the shops, the ladder, the fight and the Hall of Fame."""
