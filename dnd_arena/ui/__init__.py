"""Screens, the widgets that they show, and the drivers that put those on a terminal."""
