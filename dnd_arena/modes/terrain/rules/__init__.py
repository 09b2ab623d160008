"""The rules of terrain duels, and what is worked out from them."""
