"""The screens of the heroes mode."""
