"""Encodes one bout or a whole run as numbers, for `dnd_arena.rl`."""
