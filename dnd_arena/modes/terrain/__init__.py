"""Terrain duels: six attributes, two terrains, three ways to settle it."""
