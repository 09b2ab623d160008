"""Skirmish: three recruits against wolves and bandits on a small grid."""
