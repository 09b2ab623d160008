"""Drivers, keyboard, renderer, canvas and themes. Nothing here knows the game."""
