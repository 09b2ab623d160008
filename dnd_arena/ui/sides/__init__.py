"""What heroes, terrain duels and army battles share: sides that players make, save and match."""
