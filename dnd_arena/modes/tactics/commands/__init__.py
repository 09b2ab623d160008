"""The commands of online play: `serve`, `join` and `watch`."""
