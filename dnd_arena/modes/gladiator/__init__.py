"""The scores, gear and names of gladiators, for every rule set that has them."""
