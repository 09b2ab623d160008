"""The parts of the lab that only the arena has: careers, gear's worth and the fast duel loop."""
