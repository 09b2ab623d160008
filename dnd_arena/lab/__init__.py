"""The lab: simulations, sweeps and reports for any mode, played by the game's own rules."""
