"""Solves a bout for best play. Every module here but `solutions` imports numpy."""
