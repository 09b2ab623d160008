"""The rules of an encounter, its odds, and the reading of stat blocks."""
