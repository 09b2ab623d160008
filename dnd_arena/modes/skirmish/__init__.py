"""Skirmish: a small party on a small grid, in one battle or a campaign of them."""
