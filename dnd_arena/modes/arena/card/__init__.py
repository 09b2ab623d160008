"""The living gladiator's status, odds and advice, for the main menu and the arena's screens."""
