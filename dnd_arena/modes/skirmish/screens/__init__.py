"""The skirmish screens: recruiting, the shop and the battle."""
