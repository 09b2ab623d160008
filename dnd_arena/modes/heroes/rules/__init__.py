"""The rules of the heroes mode, and what is worked out from them."""
