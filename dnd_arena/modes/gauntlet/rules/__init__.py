"""The rules of the Gauntlet, and what is worked out from them."""
