"""The screens that belong to no mode, such as the main menu, and the code that starts the game."""
