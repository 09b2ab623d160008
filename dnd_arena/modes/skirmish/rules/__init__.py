"""The rules of the skirmish, and what is worked out from them."""
