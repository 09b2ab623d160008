"""The screens of an encounter."""
