"""The Gauntlet's foes, gear and talents, and the code that reads them."""
