"""Results as lines of text, for the command line and the screens alike."""
