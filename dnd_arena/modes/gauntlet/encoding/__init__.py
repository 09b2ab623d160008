"""The Gauntlet as numbers, for `dnd_arena.rl`: one bout, or a whole run."""
