"""The screens of army battles."""
