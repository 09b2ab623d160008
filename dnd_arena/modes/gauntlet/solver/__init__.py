"""Best play of a bout. Every module here but `solutions` imports numpy."""
