"""The measures of the Gauntlet's balance."""
