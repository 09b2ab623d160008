"""The Gauntlet's commands: `daily`, `review`, `challenge` and `race`."""
