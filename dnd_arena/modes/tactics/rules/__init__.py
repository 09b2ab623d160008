"""The rules of tactics, and what is worked out from them."""
