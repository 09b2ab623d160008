"""The screens of terrain duels."""
