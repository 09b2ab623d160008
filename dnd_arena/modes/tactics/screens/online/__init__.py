"""The screens of online tactics, from the address to the verified result."""
