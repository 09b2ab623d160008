"""Codes that hand a finished run, or one position of a bout, to another player."""
