"""Heroes: a class and a race, five trials, and the duel."""
