"""The rules of the arena, and what is worked out from them."""
