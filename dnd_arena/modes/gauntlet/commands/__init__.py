"""The Gauntlet's commands: `daily` and `review`."""
