"""The bout of the first rules: two dice and a move. It is frozen, and only plays stored runs."""
