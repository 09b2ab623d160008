"""The screens of Tactics."""
