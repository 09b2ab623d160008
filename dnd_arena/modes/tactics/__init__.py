"""Tactics: three against three with pips, defences and cover."""
