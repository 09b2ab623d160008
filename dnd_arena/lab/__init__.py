"""The lab: simulations, sweeps and whole careers, played by the game's own rules."""
