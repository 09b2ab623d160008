"""The rules of army battles, and what is worked out from them."""
