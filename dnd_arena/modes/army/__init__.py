"""Army battles: units that fire on a cooldown clock, with no dice."""
